#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "grid/grid.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// Which open cells are joined by a route. Works on runs of open cells, so that open maps take little time and memory.
class Components {
 public:
  struct Run {
    uint16_t row;
    uint16_t first;
    uint16_t last;
    uint32_t component;
  };

  Components(const Grid& grid, const Rules& rules);

  /// Nothing for a wall.
  [[nodiscard]] std::optional<uint32_t> of(Cell cell) const;
  [[nodiscard]] bool joined(Cell from, Cell to) const { return of(from) && of(from) == of(to); }

  /// How many groups of walls can be walked all the way round.
  [[nodiscard]] size_t islands() const { return islands_; }

  /// Row by row, from left to right.
  [[nodiscard]] std::span<const Run> runs() const { return runs_; }

  /// The runs of the component with the most cells.
  [[nodiscard]] std::vector<Run> largest() const;

 private:
  uint32_t root(uint32_t run);

  std::vector<Run> runs_;
  std::vector<uint32_t> first_run_of_row_;
  size_t islands_ = 0;
};

/// The components of a grid, found when some thread first asks.
class LazyComponents {
 public:
  LazyComponents(const Grid& grid, const Rules& rules) : grid_(&grid), rules_(rules) {}

  /// After the grid has changed or been replaced, while no thread asks.
  void reset(const Grid& grid) {
    grid_ = &grid;
    found_.reset();
  }

  [[nodiscard]] const Components& get() const {
    const std::lock_guard lock(mutex_);
    return found_ ? *found_ : found_.emplace(*grid_, rules_);
  }

 private:
  const Grid* grid_;
  Rules rules_;
  mutable std::mutex mutex_;
  mutable std::optional<Components> found_;
};

}  // namespace gridpath
