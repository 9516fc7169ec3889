#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include "grid/world.hpp"

namespace gridpath {

/// The groups of open cells that have routes both ways between them, and which groups lead on to which.
/// Works on runs of open cells, so that open maps take little time and memory.
class Components {
 public:
  struct Run {
    uint16_t row;
    uint16_t first;
    uint16_t last;
    uint32_t component;
  };

  /// The components that routes from one of them lead to.
  class Reach {
   public:
    /// Having met `most` components, it gives up, and takes all for reachable that it cannot rule out.
    Reach(const Components& components, uint32_t home, size_t most = SIZE_MAX)
        : components_(&components), home_(home), most_(most) {}

    bool has(uint32_t component);

   private:
    const Components* components_;
    uint32_t home_;
    size_t most_;
    /// Empty until it is needed.
    std::unordered_set<uint32_t> met_;
  };

  Components(const Grid& grid, const Rules& rules) { join_runs(grid, rules); }
  explicit Components(const World& world);

  /// Nothing for a wall.
  [[nodiscard]] std::optional<uint32_t> of(Cell cell) const;
  /// Whether a route leads from one to the other.
  [[nodiscard]] bool joined(Cell from, Cell to) const {
    return of(from) && of(to) && Reach(*this, *of(from)).has(*of(to));
  }

  /// False only where no route leads from one component to the other.
  [[nodiscard]] bool may_lead(uint32_t from, uint32_t to) const {
    return from == to || (from > to && !onward_.targets.empty());
  }

  /// On a grid alone, how many groups of walls can be walked all the way round.
  [[nodiscard]] size_t islands() const { return islands_; }

  /// Row by row, from left to right.
  [[nodiscard]] std::span<const Run> runs() const { return runs_; }

  /// The runs of the component with the most cells.
  [[nodiscard]] std::vector<Run> largest() const;

 private:
  /// For each run or component, those that one step leads to.
  struct Successors {
    [[nodiscard]] std::span<const uint32_t> of(uint32_t node) const {
      return std::span(targets).subspan(first[node], first[node + 1] - first[node]);
    }
    std::vector<size_t> first{0};
    std::vector<uint32_t> targets;
  };

  void join_runs(const Grid& grid, const Rules& rules);
  uint32_t root(uint32_t run);
  Successors find_runs(const World& world);
  void condense(const Successors& of_runs);
  void close_component(std::span<const uint32_t> members, const Successors& of_runs);

  std::vector<Run> runs_;
  std::vector<uint32_t> first_run_of_row_;
  size_t islands_ = 0;
  /// Of the components. Steps lead only to lower numbers. Empty where every step has a way back.
  Successors onward_;
};

/// The components of a world, found when some thread first asks.
class LazyComponents {
 public:
  explicit LazyComponents(const World& world) : world_(world) {}

  /// After the world has changed, while no thread asks.
  void reset() {
    is_found_ = false;
    found_.reset();
  }

  [[nodiscard]] bool is_found() const { return is_found_; }

  [[nodiscard]] const Components& get() const {
    if (is_found_) return *found_;
    const std::lock_guard lock(mutex_);
    if (!found_) found_.emplace(world_);
    is_found_ = true;
    return *found_;
  }

 private:
  const World& world_;
  mutable std::mutex mutex_;
  mutable std::optional<Components> found_;
  mutable std::atomic<bool> is_found_ = false;
};

}  // namespace gridpath
