#pragma once

#include <functional>
#include <map>

#include "search/trace.hpp"

namespace gridpath {

/// The open list as a detailed trace implies it, in the order in which it is served.
class OpenListView {
 public:
  OpenListView(const Trace& trace, const Answer& answer);

  /// Goes on to just after the next expansion, if there is one, and tells of each round that begins before it.
  bool advance(const std::function<void(const Trace::Round&)>& on_round = {});

  [[nodiscard]] size_t size() const { return served_.size(); }
  [[nodiscard]] std::vector<const Trace::Opening*> first(size_t most = SIZE_MAX) const;

 private:
  using Rank = std::array<double, 4>;

  void open_so_far();
  void open(size_t number);
  void take(Cell cell, Trace::Scores scores);

  const Trace& trace_;
  /// How many of each have been played.
  size_t steps_ = 0;
  size_t openings_ = 0;
  size_t rounds_ = 0;
  /// Sorted: the cell, the facet and the step.
  std::vector<std::tuple<Cell, uint8_t, size_t>> expansions_;
  std::map<Rank, size_t> served_;
  std::map<std::pair<Cell, uint8_t>, Rank> by_node_;
};

/// For `Answer::trace`.
std::vector<TraceStep> steps_of(const Trace& trace, const Answer& answer);

}  // namespace gridpath
