#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "search/sweep/sweep.hpp"
#include "solvers/path_solver.hpp"
#include "solvers/table.hpp"

namespace gridpath {

/// The cost between every cell and a few landmarks on the rim of the map, for the ALT heuristic (Goldberg and
/// Harrelson, 2005). A step pays for the cell that it enters, so the way there and the way back are both stored.
class Landmarks {
 public:
  static constexpr size_t kCount = 8;

  /// For each landmark, the cost from the cell to it; then, negated, the cost from it to the cell. By the triangle
  /// inequality, any entry at a cell minus the same entry at the goal is a lower bound. One cache line.
  struct alignas(64) Bounds {
    /// The best of the bounds on the cost from here to the goal.
    [[nodiscard]] int32_t above(const Bounds& goal) const {
      int32_t best = 0;
      for (size_t entry = 0; entry < entries.size(); ++entry)
        best = std::max(best, wrapped(int64_t{entries[entry]} - goal.entries[entry]));
      return best;
    }

    /// Makes these the bounds of a set of goals that has one more in it.
    void raise_to(const Bounds& goal, int32_t offset) {
      for (size_t entry = 0; entry < entries.size(); ++entry)
        entries[entry] = std::max(entries[entry], wrapped(int64_t{goal.entries[entry]} + offset));
    }

    static int32_t wrapped(int64_t number) { return static_cast<int32_t>(number); }

    std::array<int32_t, 2 * kCount> entries;
  };

  struct Tables {
    Table<Bounds> bounds;
    /// One number, the bits of a double: how many units of the search make one of `Bounds`.
    Table<uint64_t> unit;
    void each(auto visit) { visit(bounds), visit(unit); }
  };

  /// With nothing measured yet.
  explicit Landmarks(const World& world) : world_(world) {}
  /// With everything measured, or read from the index.
  Landmarks(const SolverSetup& setup, const Preparation& preparation);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Bounds* bounds() const { return tables_.bounds.data(); }
  /// The entries of `Bounds` that hold, as a mask.
  [[nodiscard]] unsigned measured() const { return measured_; }
  [[nodiscard]] bool is_complete() const { return measured_ == (1U << 2 * kCount) - 1; }

  /// The true cost of one unit of `Bounds`.
  [[nodiscard]] double unit() const { return unit_; }
  /// Whether costs had to be rounded down to fit.
  [[nodiscard]] bool rounded() const { return rounded_; }
  /// After an edit, all that is known is that an entry falls along a step by no more than its cost and one unit.
  [[nodiscard]] bool is_edited() const { return is_edited_; }

  /// Measures the entries that are missing: all of them, or until the pause.
  void measure(const Preparation& preparation);
  void measure(const Sweep::Pause& pause);
  /// A cost that rises leaves the bounds true. One that falls is carried to the cells that it bears on, and where those
  /// are many the entry is left to be measured again.
  void follow_edit(Cell cell);

 private:
  /// One entry on its way into the table.
  struct Measurement {
    size_t entry;
    Sweep sweep;
    uint32_t tiles_written = 0;
    /// Those that came after the writing began.
    std::vector<Cell> edits{};
  };

  Bounds* writable_bounds();
  void choose_cells();
  void choose_unit(const TileStore& outward);
  void set_unit(double search_units);
  [[nodiscard]] std::unique_ptr<Measurement> begin_measuring(size_t entry) const;
  bool write(Measurement& measurement, const Sweep::Pause& pause);
  void repair(Cell edited, unsigned entries);
  bool lower_from(Cell edited, size_t entry);

  const World& world_;
  std::optional<std::array<Cell, kCount>> cells_;
  Tables tables_;
  /// The same as those of `tables_`, unless they are an index file's.
  Bounds* own_bounds_ = nullptr;
  double unit_ = 0;
  bool rounded_ = true;
  bool is_edited_ = false;
  unsigned measured_ = 0;
  std::unique_ptr<Measurement> under_way_;
};

/// In the largest component, the cells nearest to the corners and the middles of the sides of its bounding box.
/// A landmark helps most when it lies behind the start or the goal.
std::array<Cell, Landmarks::kCount> choose_landmarks(std::span<const Components::Run> runs);

/// The best of the landmarks' bounds on the cost to a goal.
template <class Cost>
class LandmarkBound {
 public:
  /// `unit` is the true cost of one unit of the search.
  LandmarkBound(const Landmarks& landmarks, const GoalSet& goals, double unit)
      : grid_(&landmarks.world().grid()), bounds_(landmarks.bounds()), unit_(landmarks.unit() / unit) {
    int32_t rounding = landmarks.rounded() ? 1 : 0;
    if (landmarks.is_edited()) {
      // Each step of a route may be out by a unit.
      unit_ /= 1 + 2 * landmarks.unit() / landmarks.world().cheapest_paid_step();
      rounding = 1 + static_cast<int32_t>(landmarks.world().links().all().size());
    } else if (std::is_integral_v<Cost>) {
      unit_ = std::round(unit_);
    }
    // Taking the worst goal in each entry bounds the cost to whichever is nearest.
    at_goal_.entries.fill(std::numeric_limits<int32_t>::min());
    goals.for_each_open_cell([&](Cell goal) { at_goal_.raise_to(bounds_[grid_->index(goal)], rounding); });
    for (const size_t entry : BitsIn(static_cast<uint16_t>(~landmarks.measured())))
      at_goal_.entries[entry] = entry < Landmarks::kCount ? std::numeric_limits<int32_t>::max() : 0;
  }

  void prefetch(Cell cell) const { __builtin_prefetch(&bounds_[grid_->index(cell)]); }
  Cost operator()(Cell cell) const { return static_cast<Cost>(bounds_[grid_->index(cell)].above(at_goal_) * unit_); }

 private:
  Landmarks::Bounds at_goal_{};
  const Grid* grid_;
  const Landmarks::Bounds* bounds_;
  double unit_;
};

}  // namespace gridpath
