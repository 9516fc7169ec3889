#include "search/observers.hpp"

namespace gridpath {

SearchObserver::SearchObserver(const Leg& leg, Trace* trace, double unit, const Geometry& geometry)
    : budget_(leg.budget), limited_(leg.budget.is_limited()), trace_(trace), unit_(unit) {
  if (limited_) goals_.emplace(leg.goals, geometry);
}

bool SearchObserver::spend_on(Node node, Cell cell) {
  goals_->for_each_near(cell, cell, closest_distance_, [&](Cell /*cell*/, double distance) {
    if (distance == closest_distance_ || facet_ == Trace::kFromGoal) return;
    closest_distance_ = distance;
    closest_ = node;
  });
  if (spent()) return false;
  ++expanded_;
  return true;
}

bool SearchObserver::spent() const {
  constexpr uint64_t kExpansionsPerClockReading = 16;
  if (budget_.max_expanded && expanded_ >= *budget_.max_expanded) return true;
  return budget_.timeout && expanded_ % kExpansionsPerClockReading == 0 && budget_.is_late(clock_.microseconds());
}

}  // namespace gridpath
