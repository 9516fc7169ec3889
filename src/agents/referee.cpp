#include "agents/referee.hpp"

#include "support/interruption.hpp"

namespace gridpath::agents {

bool Referee::is_over() {
  constexpr double kSecondsBetweenCalls = 0.01;
  Interruption::poll();
  const double seconds = clock_.seconds();
  if (time_limit_ > 0 && seconds >= time_limit_) stop(Cause::kTime);
  if (cause_ == Cause::kNone && progress_ && std::this_thread::get_id() == caller_ && seconds >= next_call_s_) {
    next_call_s_ = seconds + kSecondsBetweenCalls;
    const int64_t cost = sum_of_costs_;
    if (!progress_(cost < 0 ? std::nullopt : std::optional(cost), lower_bound_)) stop(Cause::kCaller);
  }
  return cause_ != Cause::kNone;
}

bool Referee::is_over_after(uint64_t work, size_t bytes) {
  constexpr uint64_t kMostWork = 1'000'000'000;
  constexpr uint64_t kWorkBetweenLooks = 10'000;
  work_ += work;
  if (bytes > kMostSearchBytes) stop(Cause::kMemory);
  if (time_limit_ == 0 && work_ > kMostWork) stop(Cause::kWork);
  if (work_ > turn_ends_) return true;
  if (work_ < next_look_) return cause_ != Cause::kNone;
  next_look_ = work_ + kWorkBetweenLooks;
  return is_over();
}

void Referee::stop(Cause cause) {
  Cause none = Cause::kNone;
  cause_.compare_exchange_strong(none, cause);
}

}  // namespace gridpath::agents
