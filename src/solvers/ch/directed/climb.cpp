#include "solvers/ch/directed/climb.hpp"

namespace gridpath {

DirectedClimb::DirectedClimb(const DirectedHierarchy& hierarchy, Way way)
    : hierarchy_(hierarchy), way_(way), distances_(hierarchy.node_of_rank.size()) {}

void DirectedClimb::warm() { distances_.warm(); }

void DirectedClimb::start_at(uint32_t rank, Counts& counts) {
  for (const Visit& visit : visits_) distances_[visit.rank] = 0;
  visits_.clear();
  accesses_.clear();
  open_.reset(Ties::kFifo);
  reach({rank, kAbsent, kAbsent, 0}, counts);
}

inline void DirectedClimb::reach(const Visit& visit, Counts& counts) {
  const bool is_new = std::exchange(distances_[visit.rank], std::bit_cast<uint64_t>(visit.distance) ^ kNoWayBits) == 0;
  if (visit.rank < hierarchy_.first_of_core()) {
    counts.generated += is_new ? 1 : 0;
    open_.push(Node{static_cast<uint32_t>(visits_.size())}, visit.distance, 0.0);
    __builtin_prefetch(hierarchy_.upward_of(visit.rank).data());
  } else if (is_new) {
    append(accesses_, {visit.rank - hierarchy_.first_of_core(), 0});
  }
  append(visits_, visit);
}

std::optional<uint32_t> DirectedClimb::take_next(double limit) {
  for (Node next{}; open_.pop(next);) {
    const Visit& visit = visits_[number_of(next)];
    if (visit.distance >= limit) break;
    if (visit.distance == distance(visit.rank)) return visit.rank;
  }
  return std::nullopt;
}

/// Which arcs lead to a cheaper way is as good as random, so they are picked out without a branch.
[[gnu::flatten]] void DirectedClimb::expand(uint32_t rank, Counts& counts) {
  const std::span arcs = hierarchy_.upward_of(rank);
  if (taken_.size() < arcs.size()) taken_.resize(arcs.size());
  const Way way = way_;
  const double g = distance(rank);
  double from_above = kNoWay;
  const auto** end = taken_.data();
  for (const auto& arc : arcs) {
    const double known = distance(arc.to);
    from_above = std::min(from_above, known + arc.lengths[1 - way].value());
    *end = &arc;
    end += g + arc.lengths[way].value() < known ? 1 : 0;
  }
  // If coming down from a higher node is shorter, by more than any rounding, no shortest way climbs through this one.
  if (from_above < g * (1 - 1e-10)) return;
  for (const auto* arc : std::span(taken_.data(), end))
    reach({arc->to, rank, arc->middles[way], g + arc->lengths[way].value()}, counts);
}

std::span<const CoreSearch::Access> DirectedClimb::accesses() {
  for (auto& access : accesses_) access.distance = distance(hierarchy_.first_of_core() + access.node);
  return accesses_;
}

}  // namespace gridpath
