#include "solvers/ch/directed/core_search.hpp"

#include <cstring>

namespace gridpath {
namespace {

// Older processors can take the larger of two floats in one step, but not of two integers. Read as floats, positive
// integers keep their order, and negative ones never win. The lift keeps them clear of the denormal floats.
using Integers = int32_t __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));
constexpr int32_t kLift = 1 << 23;

template <class Four>
Four larger(Four offered, Four best) {
  return offered > best ? offered : best;
}

Integers four_at(const DirectedHierarchy::Bounds& bounds, size_t at) {
  Integers four;
  std::memcpy(&four, &bounds.entries[at], sizeof four);
  return four;
}

constexpr size_t kLinesOfBounds = sizeof(DirectedHierarchy::Bounds) / 64;

template <size_t kLines>
void prefetch_lines(const void* first) {
  for (size_t line = 0; line < kLines; ++line) __builtin_prefetch(static_cast<const char*>(first) + 64 * line);
}

}  // namespace

CoreSearch::CoreSearch(const DirectedHierarchy& hierarchy)
    : hierarchy_(hierarchy), g_(hierarchy.bounds.size(), kNoWay), states_(g_.size()) {
  constexpr double kBandsPerArc = 16;
  const std::span arcs = hierarchy.core_arcs;
  // A sample's harmonic mean.
  double ease = 0;
  double samples = 0;
  for (size_t at = 0; at < arcs.size(); at += arcs.size() / 256 + 1, ++samples) ease += 1 / arcs[at].length();
  band_width_ = ease > 0 ? samples / ease / kBandsPerArc : 1;
}

size_t CoreSearch::arrival(uint32_t node) const {
  const std::span arcs = hierarchy_.core_arcs_of(parent(node));
  return std::to_address(std::ranges::find(arcs, node, &DirectedHierarchy::CoreArc::to)) - hierarchy_.core_arcs.data();
}

/// Taking the worst exit in each entry bounds the way through whichever is best.
void CoreSearch::aim_at(std::span<const Access> exits) {
  goal_.entries.fill(-2 * DirectedHierarchy::kFarthest);
  for (const Access& exit : exits) prefetch_lines<kLinesOfBounds>(&hierarchy_.bounds[exit.node]);
  for (const auto& [node, distance] : exits) {
    const int32_t rest =
        static_cast<int32_t>(std::min<double>(distance / hierarchy_.unit(), DirectedHierarchy::kFarthest)) -
        (hierarchy_.is_rounded() ? 1 : 0);
    for (size_t at = 0; at < goal_.entries.size(); at += 4) {
      const Integers worst = larger(four_at(hierarchy_.bounds[node], at) - rest, four_at(goal_, at));
      std::memcpy(&goal_.entries[at], &worst, sizeof worst);
    }
  }
  for (int32_t& entry : goal_.entries) entry -= kLift;
}

int32_t CoreSearch::estimate(uint32_t node) const {
  const auto least = std::bit_cast<Floats>(Integers{} + kLift);
  std::array best{least, least};
#pragma GCC unroll 16
  for (size_t at = 0; at < goal_.entries.size(); at += 4) {
    best[at / 4 % 2] =
        larger(std::bit_cast<Floats>(four_at(hierarchy_.bounds[node], at) - four_at(goal_, at)), best[at / 4 % 2]);
  }
  const auto four = std::bit_cast<Integers>(larger(best[0], best[1]));
  return std::max({four[0], four[1], four[2], four[3]}) - kLift;
}

inline void CoreSearch::reach(uint32_t node, double g, uint32_t parent, Counts& counts) {
  State& state = states_[node];
  if (std::exchange(g_[node], g) >= kNoWay) {
    reached_.push_back(node);
    state.h = estimate(node);
    state.closed = true;
  }
  counts.generated += std::exchange(state.closed, false) ? 1 : 0;
  state.parent = parent;
  open_.push(Node{node}, g, state.h * hierarchy_.unit());
}

/// Few arcs lead to a cheaper way. They are picked out without a branch, and their bounds are fetched side by side.
[[gnu::flatten]] void CoreSearch::expand(uint32_t node, Counts& counts) {
  const std::span arcs = hierarchy_.core_arcs_of(node);
  if (taken_.size() < arcs.size()) taken_.resize(arcs.size());
  const double g = g_[node];
  const double* const known = g_.data();
  const auto** end = taken_.data();
  // Sums of equal steps in another order differ in their last digits, which is no reason to reopen a node.
  const double generous_g = g * (1 + 1e-14);
#pragma GCC unroll 2
  for (const auto& arc : arcs) {
    *end = &arc;
    end += generous_g + arc.length() < known[arc.to] ? 1 : 0;
  }
  const std::span taken(taken_.data(), end);
  for (const auto* arc : taken) {
    prefetch_lines<kLinesOfBounds>(&hierarchy_.bounds[known[arc->to] >= kNoWay ? arc->to : 0]);
  }
  for (const auto* arc : taken) reach(arc->to, g + arc->length(), node, counts);
}

std::optional<uint32_t> CoreSearch::cross(std::span<const Access> entries, std::span<const Access> exits,
                                          double to_beat, Counts& counts, const ExpansionObserver& observer) {
  if (entries.empty() || exits.empty()) return std::nullopt;
  for (const uint32_t node : reached_) g_[node] = kNoWay;
  reached_.clear();
  open_.reset(Ties::kDeep, band_width_);
  aim_at(exits);
  for (const Access& exit : exits) states_[exit.node].is_exit = true;
  for (const auto& [node, distance] : entries) reach(node, distance, kAbsent, counts);
  std::optional<uint32_t> best;
  const auto sieve = [&](Node node) {
    prefetch_lines<8>(hierarchy_.core_arcs_of(number_of(node)).data());
    return !states_[number_of(node)].closed;
  };
  for (Node next{}; open_.pop(next, sieve);) {
    const uint32_t node = number_of(next);
    State& state = states_[node];
    if (std::exchange(state.closed, true)) continue;

    const double whole = state.is_exit ? g_[node] + std::ranges::find(exits, node, &Access::node)->distance : kNoWay;
    if (whole < to_beat) {
      to_beat = whole;
      best = node;
    }
    if (g_[node] + state.h * hierarchy_.unit() >= to_beat) break;
    counts.max_open = std::max(counts.max_open, counts.generated - counts.expanded++);
    if (observer) observer(hierarchy_.first_of_core() + node, g_[node]);
    expand(node, counts);
  }
  for (const Access& exit : exits) states_[exit.node].is_exit = false;
  return best;
}

}  // namespace gridpath
