#include "experiment/timing.hpp"

#include <cmath>
#include <ctime>

#include "planning/asks/asks.hpp"
#include "planning/inside.hpp"

namespace gridpath {
namespace {

double processor_us() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

}  // namespace

double Samples::error() const {
  constexpr double kErrorPerQuartileRange = 1.2533 / 1.349;
  const double range = times_[count() - 1 - count() / 4] - times_[count() / 4];
  return kErrorPerQuartileRange * range / std::sqrt(static_cast<double>(count()));
}

size_t repeats_for(double microseconds) {
  constexpr double kLongEnough = 20'000;
  constexpr double kMostRepeats = 31;
  return static_cast<size_t>(std::clamp(kLongEnough / std::max(microseconds, 1.0), 1.0, kMostRepeats));
}

void route_on_processor_time(const Pathfinder& finder, const Query& query, Answer& answer) {
  // Reading that clock is a system call, and a shorter gap than this is not worth telling from it.
  constexpr double kLeastGap = 20;
  const double began = processor_us();
  const Stopwatch wall;
  finder.route(query, answer);
  const double elapsed = wall.microseconds();
  const double running = processor_us() - began;
  if (answer.prepare_us == 0 && elapsed - running > kLeastGap) answer.search_us *= running / elapsed;
}

void retime_if_short(const Pathfinder& finder, const Query& query, Answer& answer) {
  constexpr double kShort = 10'000;
  constexpr double kEnough = 2'000;
  constexpr size_t kMostRepeats = 15;
  // A timeout would strike elsewhere.
  if (answer.search_us > kShort || (query.timeout && answer.status == Status::kBudget)) return;
  Query bare = query;
  bare.explain = bare.trace = bare.keep_expanded = false;
  Samples samples;
  Answer again;
  for (const Stopwatch clock; samples.count() < kMostRepeats && clock.microseconds() < kEnough;) {
    // These are not queries that auto should prepare for.
    ask_route({Inside::of(finder), bare, Need::kSolver}, bare, again, nullptr);
    if (again.algo != answer.algo) return;
    samples.add(again.search_us);
  }
  if (samples.count() > 0) answer.search_us = std::min(answer.search_us, samples.median());
}

}  // namespace gridpath
