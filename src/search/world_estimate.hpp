#pragma once

#include <vector>

#include "grid/world.hpp"
#include "search/heuristics.hpp"

namespace gridpath {

/// A consistent estimate for any world: the cost of the cheapest route if there were no walls, arrows or slopes, and
/// all ground were the cheapest.
///
/// Such a route goes straight to a goal, or straight to a link from which the rest costs a known amount. Both are
/// **aims**, and h is the least, over the aims, of the distance to one plus its rest. It is worked out a tile of the
/// map at a time, when a search first comes there, from the few aims that can be the least in that tile.
class WorldEstimate {
 public:
  explicit WorldEstimate(const World& world);

  /// Starts a search. The heuristic gives the distance.
  void aim(const GoalSet& goals, Heuristic heuristic, Rounding rounding);

  /// Infinite on a floor from which no link leads toward a goal.
  double operator()(Cell cell) {
    const uint32_t row = geometry_.row_of(cell);
    const uint32_t col = cell.col();
    const size_t floor = geometry_.floor_of(cell);
    Tile& tile = tiles_[(floor * tile_rows_ + row / kSide) * tile_cols_ + col / kSide];
    if (tile.search != search_) [[unlikely]] {
      tile = {search_, work_out_tile(cell)};
    }
    return values_[tile.number][row % kSide * kSide + col % kSide];
  }

  /// For the 16 cells from `first` on toward the east or the south, of which those off the map get any number.
  void along(Cell first, Direction direction, std::array<double, 16>& values) const;

 private:
  static constexpr uint32_t kSide = 8;
  using Values = std::array<double, size_t{kSide} * kSide>;

  struct Aim {
    Spot spot;
    int floor;
    /// Below 0 for an aim that stands for the cells around it.
    double rest;
  };

  /// One of `values_`, unless it was written for an earlier search.
  struct Tile {
    uint32_t search;
    uint32_t number;
  };

  /// The distance between spots. It has no branch, so that a loop over a tile vectorises.
  struct PlaneMetric {
    template <bool kEuclidean>
    [[nodiscard]] double measure(double across, double down) const {
      const double x = std::min(std::abs(across), period[0] - std::abs(across));
      const double y = std::min(std::abs(down), period[1] - std::abs(down));
      return kEuclidean ? pace * std::sqrt(weights[0] * x * x + weights[1] * y * y)
                        : std::max(slopes[0] * x + slopes[1] * y, slopes[2] * x + slopes[3] * y);
    }

    std::array<double, 2> period;
    std::array<double, 2> weights;
    /// What a straight step costs at the least.
    double pace = 0;
    /// Two planes, of which a distance that is not Euclidean is the higher.
    std::array<double, 4> slopes{};
  };

  [[nodiscard]] double distance(Spot from, Spot to) const {
    return euclidean_ ? metric_.measure<true>(to.x - from.x, to.y - from.y)
                      : metric_.measure<false>(to.x - from.x, to.y - from.y);
  }

  /// Cells that are not square all count as the narrowest.
  [[nodiscard]] double narrowest() const { return geometry_.widths ? geometry_.widths->least : 1; }
  void set_pace(double pace, Heuristic heuristic, Rounding rounding);
  [[nodiscard]] Aim aim_at(Cell cell, double rest) const;
  [[nodiscard]] double cost_by(const Aim& aim, const Aim& from) const;
  std::vector<Links::Arc> choose_links(Heuristic heuristic, Rounding rounding);
  void aim_at_goals(const GoalSet& goals);
  void aim_at_links(std::span<const Links::Arc> arcs, Rounding rounding);
  template <size_t kCount>
  void work_out(Cell first, int rows, int cols, const std::array<std::array<double, kCount>, 2>& offsets,
                std::array<double, kCount>& values) const;
  uint32_t work_out_tile(Cell cell);

  const World& world_;
  Geometry geometry_;
  PlaneMetric metric_;
  /// How far across and down each cell of a tile is from its first.
  std::array<Values, 2> in_tile_{};
  /// The same along a row and down a column, from a cell that is not shifted and from one that is.
  std::array<std::array<std::array<std::array<double, 16>, 2>, 2>, 2> in_line_{};
  size_t tile_rows_;
  size_t tile_cols_;
  ZeroedArray<Tile> tiles_;
  uint32_t search_ = 0;

  bool euclidean_ = false;
  /// False where there are too many links to aim at, and the floors count as one.
  bool floors_apart_ = true;
  std::vector<Aim> aims_;
  std::vector<Values> values_;
};

}  // namespace gridpath
