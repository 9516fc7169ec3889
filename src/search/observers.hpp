#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "search/goal_set.hpp"
#include "search/node_table.hpp"
#include "support/stopwatch.hpp"

namespace gridpath {

/// The record of a search, which overlays and pictures are drawn from.
struct Trace {
  struct Scores {
    float g;
    float h;
  };
  struct Opening {
    Cell cell;
    /// How many nodes had been expanded by then.
    uint32_t step;
    Scores scores;
  };

  std::vector<Cell> expanded;

  /// A replay needs these too: the scores of each expansion, and each time that a node went onto the open list.
  bool detailed = false;
  std::vector<Scores> scores;
  std::vector<Opening> openings;

  void add_opening(Cell cell, Scores at) {
    if (detailed) openings.push_back({cell, static_cast<uint32_t>(expanded.size()), at});
  }
  void add_expansion(Cell cell, Scores at) {
    expanded.push_back(cell);
    if (detailed) scores.push_back(at);
  }
};

/// The observer of an ordinary search. The compiler removes every trace of it.
struct Unwatched {
  static constexpr bool kWatches = false;
};

/// Records a search, holds it to a budget, or both.
class Watcher {
 public:
  static constexpr bool kWatches = true;

  /// `unit` is the true cost of one unit of the search's own arithmetic.
  Watcher(const Query& query, Trace* trace, double unit)
      : budget_(query.budget), goals_(query), trace_(trace), unit_(unit) {}

  void opened(Cell cell, double g, double h) {
    if (trace_ != nullptr) trace_->add_opening(cell, scores(g, h));
  }

  /// False once the budget is spent.
  bool may_expand(Node node, Cell cell, double g, double h) {
    if (budget_.limited()) {
      const uint64_t distance = goals_.squared_distance(cell);
      if (distance < closest_distance_ && tracks_closest_) {
        closest_distance_ = distance;
        closest_ = node;
      }
      if (spent()) return false;
      ++expanded_;
    }
    if (trace_ != nullptr) trace_->add_expansion(cell, scores(g, h));
    return true;
  }

  /// The settled node nearest to a goal in a straight line: where a route ends when the budget does.
  [[nodiscard]] Node closest() const { return closest_; }

  /// Off while a search runs backward, as its nodes are not joined to the start.
  void track_closest(bool on) { tracks_closest_ = on; }

 private:
  [[nodiscard]] Trace::Scores scores(double g, double h) const {
    constexpr double kLargest = std::numeric_limits<float>::max();
    return {static_cast<float>(std::min(g * unit_, kLargest)), static_cast<float>(std::min(h * unit_, kLargest))};
  }

  [[nodiscard]] bool spent() const {
    constexpr uint64_t kExpansionsPerClockReading = 16;
    if (budget_.max_expanded && expanded_ >= *budget_.max_expanded) return true;
    return budget_.timeout_ms && expanded_ % kExpansionsPerClockReading == 0 &&
           clock_.microseconds() >= *budget_.timeout_ms * 1e3;
  }

  Budget budget_;
  GoalSet goals_;
  Trace* trace_;
  double unit_;
  Stopwatch clock_;
  uint64_t expanded_ = 0;
  Node closest_ = 0;
  uint64_t closest_distance_ = std::numeric_limits<uint64_t>::max();
  bool tracks_closest_ = true;
};

/// Calls `run` with the cheapest observer that does the job. Everything that it calls is compiled into one piece, so
/// that the state of the search can stay in registers.
template <class Run>
[[gnu::flatten, gnu::noinline]] void with_observer(const Query& query, Trace* trace, double unit, Run run) {
  if (trace != nullptr || query.budget.limited()) {
    Watcher watcher(query, trace, unit);
    run(watcher);
  } else {
    Unwatched unwatched;
    run(unwatched);
  }
}

}  // namespace gridpath
