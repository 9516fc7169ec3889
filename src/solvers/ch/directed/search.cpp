#include "solvers/ch/directed/search.hpp"

namespace gridpath {

DirectedSearch::DirectedSearch(const DirectedHierarchy& hierarchy)
    : core_(hierarchy), hierarchy_(hierarchy), climbs_{DirectedClimb(hierarchy, kOut), DirectedClimb(hierarchy, kIn)} {}

std::span<const uint32_t> DirectedSearch::find(uint32_t from, uint32_t to, Counts& counts,
                                               const ExpansionObserver& observer) {
  const std::array ends{hierarchy_.rank_of_node[from], hierarchy_.rank_of_node[to]};
  for (const Way way : {kOut, kIn}) climbs_[way].start_at(ends[way], counts);
  best_ = kNoWay;
  // The two take turns, so that each works while the other's memory is on its way.
  for (bool outward = true, inward = true; outward || inward;) {
    counts.max_open = std::max(counts.max_open, counts.generated - counts.expanded);
    outward = outward && climb_one(kOut, counts, observer);
    inward = inward && climb_one(kIn, counts, observer);
  }
  const auto exit = core_.cross(climbs_[kOut].accesses(), climbs_[kIn].accesses(), best_, counts, observer);
  way_.clear();
  if (!exit && best_ == kNoWay) return way_;
  list_hops(exit);
  unpack(ends[kOut]);
  way_.push_back(from);
  for (const Hop hop : hops_) way_.push_back(hierarchy_.node_of_rank[hop.to]);
  return way_;
}

/// False when this side has nothing left that could beat the best way.
bool DirectedSearch::climb_one(Way way, Counts& counts, const ExpansionObserver& observer) {
  const std::optional rank = climbs_[way].take_next(best_);
  if (!rank) return false;
  ++counts.expanded;
  if (observer) observer(*rank, climbs_[way].distance(*rank));
  const double whole = climbs_[kOut].distance(*rank) + climbs_[kIn].distance(*rank);
  if (whole < best_) {
    best_ = whole;
    summit_ = *rank;
  }
  climbs_[way].expand(*rank, counts);
  return true;
}

void DirectedSearch::list_hops(std::optional<uint32_t> exit) {
  hops_.clear();
  const uint32_t first_of_core = hierarchy_.first_of_core();
  uint32_t top = summit_;
  if (exit) {
    uint32_t node = *exit;
    for (; core_.parent(node) != kAbsent; node = core_.parent(node))
      hops_.push_back({first_of_core + node, hierarchy_.core_middles[core_.arrival(node)]});
    top = first_of_core + node;
  }
  climbs_[kOut].descend_from(top, [&](uint32_t upper, uint32_t /*lower*/, uint32_t middle) {
    hops_.push_back({upper, middle});
  });
  std::ranges::reverse(hops_);
  climbs_[kIn].descend_from(exit ? first_of_core + *exit : summit_,
                            [&](uint32_t /*upper*/, uint32_t lower, uint32_t middle) {
                              hops_.push_back({lower, middle});
                            });
}

/// Halves all the shortcuts side by side, so that their arcs are fetched from memory at the same time.
void DirectedSearch::unpack(uint32_t start) {
  // Only a forged index has a way so long.
  const size_t most = 2 * hierarchy_.node_of_rank.size();
  for (size_t before = 0; hops_.size() > before && hops_.size() <= most; hops_.swap(finer_hops_)) {
    before = hops_.size();
    for (const Hop hop : hops_) {
      if (hop.middle == kAbsent) continue;
      const auto bytes = std::as_bytes(hierarchy_.upward_of(hop.middle));
      for (size_t line = 0; line < 4; ++line) __builtin_prefetch(bytes.data() + 64 * line);
    }
    finer_hops_.clear();
    uint32_t from = start;
    for (const Hop hop : hops_) {
      if (hop.middle == kAbsent) {
        finer_hops_.push_back(hop);
      } else {
        uint32_t first = kAbsent;
        uint32_t second = kAbsent;
        for (const auto& arc : hierarchy_.upward_of(hop.middle)) {
          const auto [outward, inward] = arc.middles;
          first = arc.to == from ? inward : first;
          second = arc.to == hop.to ? outward : second;
        }
        append(finer_hops_, {hop.middle, first});
        append(finer_hops_, {hop.to, second});
      }
      from = hop.to;
    }
  }
}

}  // namespace gridpath
