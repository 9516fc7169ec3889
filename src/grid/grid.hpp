#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "grid/direction.hpp"
#include "support/zeroed_array.hpp"

namespace gridpath {

inline constexpr int kMaxSide = 65535;
inline constexpr int64_t kMaxCells = int64_t{1} << 28;

/// Low enough that the cost of the longest route is finite.
inline constexpr double kMaxCost = 1e290;
/// High enough that the searches' fractions of a cost keep all their digits.
inline constexpr double kMinCost = 1e-290;

/// Throws an error that names the limit, unless a map may have this size.
void check_map_size(int64_t rows, int64_t cols);

constexpr bool is_valid_cost(double cost) { return cost >= kMinCost && cost <= kMaxCost; }

/// Walls and costs, in two bytes a cell: which entry of a palette of costs the cell is (its kind), and which of its
/// neighbours are open. A border of walls surrounds the map, so that nothing needs a bounds test.
class Grid {
 public:
  using Kind = uint8_t;
  static constexpr Kind kWallKind = 0;
  /// For a cost that found no room in the palette. Once there is one, every cell has its cost in `costs` too.
  static constexpr Kind kIrregularKind = 255;

  /// In grid_builder.hpp.
  class Builder;

  /// A grid with the cost `cost_of(row, col)` in each cell. Defined beside the builder.
  template <class CostOf>
  static Grid from_costs(int64_t rows, int64_t cols, CostOf cost_of);

  [[nodiscard]] Grid copy() const;

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int cols() const { return cols_; }
  [[nodiscard]] size_t cells() const { return static_cast<size_t>(rows_) * cols_; }
  [[nodiscard]] bool contains(int64_t row, int64_t col) const {
    return row >= 0 && row < rows_ && col >= 0 && col < cols_;
  }

  [[nodiscard]] bool contains(Cell cell) const { return contains(cell.row(), cell.col()); }

  /// Positions in arrays that include the border, so a row or column may be one off the map.
  [[nodiscard]] size_t index(int row, int col) const { return (row + 1) * stride_ + col + 1; }
  /// The same for any grid of this width.
  static size_t index(int row, int col, size_t cols) { return (row + 1) * (cols + 2) + col + 1; }
  [[nodiscard]] size_t index(Cell cell) const { return index(cell.row(), cell.col()); }
  [[nodiscard]] Cell cell_at(size_t index) const {
    return {static_cast<int>(index / stride_) - 1, static_cast<int>(index % stride_) - 1};
  }
  [[nodiscard]] size_t index_count() const { return (rows_ + 2) * stride_; }
  [[nodiscard]] ptrdiff_t offset(Direction direction) const { return offsets_[direction]; }

  [[nodiscard]] bool open(int row, int col) const { return kinds_[index(row, col)] != kWallKind; }
  [[nodiscard]] bool open(Cell cell) const { return open(cell.row(), cell.col()); }
  [[nodiscard]] double cost(Cell cell) const { return cost_at(index(cell)); }
  [[nodiscard]] double cost_at(size_t index) const { return costs_.empty() ? palette_[kinds_[index]] : costs_[index]; }

  /// A mask of `bit(direction)`.
  [[nodiscard]] unsigned open_neighbours(Cell cell) const { return neighbours_[index(cell)]; }

  [[nodiscard]] const Kind* kinds() const { return kinds_.data(); }
  [[nodiscard]] const uint8_t* neighbours() const { return neighbours_.data(); }
  [[nodiscard]] std::span<const double> palette() const { return palette_; }
  /// Null unless there have been irregular cells.
  [[nodiscard]] const double* costs() const { return costs_.data(); }
  [[nodiscard]] size_t count(Kind kind) const { return counts_[kind]; }
  [[nodiscard]] bool uses(Kind kind) const { return counts_[kind] > 0; }

  [[nodiscard]] size_t open_cells() const { return cells() - counts_[kWallKind]; }
  [[nodiscard]] double cheapest() const { return cheapest_; }
  [[nodiscard]] double dearest() const { return dearest_; }
  /// The harmonic mean, which a few cheap cells or many very dear ones do not sway.
  [[nodiscard]] double usual_cost() const;
  [[nodiscard]] bool uniform() const { return cheapest_ == dearest_; }

  /// Changes one cell, in constant time.
  void set(Cell cell, double cost);

  /// Whether they have the same cells, stored alike.
  [[nodiscard]] bool is_copy_of(const Grid& other) const;

  /// A hash of the size and every cell, whichever of them found room in a full palette.
  [[nodiscard]] uint64_t fingerprint() const;

 private:
  Grid(int64_t rows, int64_t cols);
  Kind kind_for(double cost);
  Kind kind_for_edit(double cost);
  void make_room_for_costs();
  void store(size_t index, Kind kind, double cost);
  void find_neighbours(size_t first, size_t count);
  void find_cost_range();
  void spell_out_costs(size_t first, size_t count);

  int rows_;
  int cols_;
  size_t stride_;
  std::array<ptrdiff_t, 8> offsets_{};
  ZeroedArray<Kind> kinds_;
  ZeroedArray<uint8_t> neighbours_;
  std::vector<double> palette_{kWall};
  std::unordered_map<double, Kind> kind_of_cost_{{kWall, kWallKind}};
  std::array<size_t, 256> counts_{};
  ZeroedArray<double> costs_;
  /// The sum of 1 / cost over the irregular cells.
  double irregular_ease_ = 0;
  // Edits only widen this range, which leaves heuristics admissible.
  double cheapest_irregular_ = kMaxCost;
  double dearest_irregular_ = 0;
  double cheapest_ = 1;
  double dearest_ = 1;
};

}  // namespace gridpath
