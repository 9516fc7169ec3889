#pragma once

#include <atomic>

#include "grid/world.hpp"
#include "search/sweep/tile.hpp"

namespace gridpath {

/// The g beyond a step. It is greater even where the cost is too small to be added, so parents never form a ring.
inline double after_step(double g, double cost) { return std::max(g + cost, g * (1 + 0x1p-52)); }

/// Routes that differ by less than this share of their cost differ only in the order of their sums.
inline constexpr double kRoundingError = 0x1p-48;

/// Finds the least costs inside one tile, by the steps between its cells. Each way of doing that comes to the same
/// numbers to the last bit, as they are the one fixed point of `after_step`. Threads may share it.
class TileRelaxer {
 public:
  /// Which cell a step pays for, as the search sees it; or any rule at all, which is slower.
  enum class Payment : uint8_t { kEntered, kLeft, kMean, kGeneral };

  struct Relaxed {
    /// The cells whose g has fallen.
    TileLines changed;
    uint32_t expanded;
  };

  /// For the tests: whether to keep to the instructions that every processor of this kind has.
  static inline std::atomic<bool> keeps_to_baseline = false;

  /// Good until the world is edited. `highest_root` is the most that a route has cost when it begins.
  TileRelaxer(const World& world, Flow flow, double highest_root = 0);

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] Flow flow() const { return flow_; }
  [[nodiscard]] Payment payment() const { return payment_; }
  /// Of what a step pays for the ground, how much is for the cell that the search enters.
  [[nodiscard]] double share_of_entered() const {
    return world_->rules().mean_cost ? 0.5 : flow_ == Flow::kForward ? 1 : 0;
  }

  // The cells of `fallen` have got cheaper since the tile was last relaxed.

  /// Row after row in vector lanes. Expands every cell that has a cost. `origin` is a cell of `fallen`, to sweep away
  /// from first.
  Relaxed sweep(Tile& tile, const Window& window, TileLines fallen, TileLines origin, bool finds_parents) const;
  /// Cell after cell, which is quicker where most cells are in corridors, or many have links. Appends to `expanded`
  /// unless it is null.
  Relaxed walk(Plane& g, const Window& window, TileLines fallen, std::vector<Cell>* expanded) const;
  [[nodiscard]] bool is_for_walking(const Window& window) const;

  /// Begins to fetch the costs of a tile that comes next. Each of its rows lies in another page.
  void prefetch(const Window& window) const {
    const Grid& grid = world_->grid();
    for (int row = 0; row < window.rows && grid.costs() != nullptr; ++row) {
      const double* const first = grid.costs() + grid.index(window.cell(row, 0));
      for (const int col : {0, 8, kLastLine}) __builtin_prefetch(first + col, 0, 2);
    }
  }

  void find_parents(Tile& tile, const Window& window) const { sweep(tile, window, {}, {}, true); }

 private:
  const World* world_;
  Flow flow_;
  Payment payment_;
};

}  // namespace gridpath
