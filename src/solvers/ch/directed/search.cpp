#include "solvers/ch/directed/search.hpp"

namespace gridpath {

DirectedSearch::DirectedSearch(const DirectedHierarchy& hierarchy)
    : core_(hierarchy),
      hierarchy_(hierarchy),
      first_of_core_(hierarchy.first_of_core()),
      sides_{Side(hierarchy.node_of_rank.size()), Side(hierarchy.node_of_rank.size())} {}

std::span<const uint32_t> DirectedSearch::find(uint32_t from, uint32_t to, Counts& counts,
                                               const ExpansionWatch& watch) {
  const std::array ends{hierarchy_.rank_of_node[from], hierarchy_.rank_of_node[to]};
  for (const Way way : {kOut, kIn}) {
    Side& side = sides_[way];
    side.nodes.reset();
    side.open.reset(Ties::kFifo);
    side.accesses.clear();
    reach(side, ends[way], 0, kNoNode, counts);
  }
  best_ = kNoWay;
  // The two take turns, so that each works while the other's memory is on its way.
  for (bool outward = true, inward = true; outward || inward;) {
    counts.max_open = std::max(counts.max_open, counts.generated - counts.expanded);
    outward = outward && climb_one<kOut>(counts, watch);
    inward = inward && climb_one<kIn>(counts, watch);
  }
  for (Side& side : sides_) {
    for (auto& [node, distance] : side.accesses) distance = side.nodes.g(Node{first_of_core_ + node});
  }

  const auto exit = core_.cross(sides_[kOut].accesses, sides_[kIn].accesses, best_, counts, watch);
  way_.clear();
  if (!exit && best_ == kNoWay) return way_;
  list_hops(exit);
  unpack(ends[kOut]);
  way_.push_back(from);
  for (const Hop hop : hops_) way_.push_back(hierarchy_.node_of_rank[hop.to]);
  return way_;
}

inline void DirectedSearch::reach(Side& side, uint32_t rank, double g, Node parent, Counts& counts) const {
  const bool is_new = side.nodes.g(Node{rank}) == NodeTable<double>::kEndless;
  side.nodes.reach(Node{rank}, g, parent);
  if (rank < first_of_core_) {
    counts.generated += is_new ? 1 : 0;
    side.open.push(Node{rank}, g, 0.0);
    __builtin_prefetch(hierarchy_.upward_of(rank).data());
  } else if (is_new) {
    side.accesses.push_back({rank - first_of_core_, g});
  }
}

/// False when this side has nothing left that could beat the best way.
template <Way kWay>
bool DirectedSearch::climb_one(Counts& counts, const ExpansionWatch& watch) {
  Side& side = sides_[kWay];
  NodeTable<double>& nodes = side.nodes;
  Node node{};
  do {
    if (!side.open.pop(node)) return false;
  } while (nodes.is_closed(node));
  const double g = nodes.g(node);
  if (g >= best_) return false;
  nodes.close(node);
  ++counts.expanded;
  if (watch) watch(number_of(node), g);
  const double rest = sides_[1 - kWay].nodes.g(node);
  if (rest != NodeTable<double>::kEndless && g + rest < best_) std::tie(best_, summit_) = std::pair(g + rest, node);

  // If coming down from a higher node is shorter, by more than any rounding, no shortest way climbs through this one.
  const std::span arcs = hierarchy_.upward_of(number_of(node));
  const auto is_shorter = [&, shorter = g * (1 - 1e-10)](const auto& arc) {
    return nodes.g(Node{arc.to}) + arc.lengths[1 - kWay].value() < shorter;
  };
  if (std::ranges::any_of(arcs, is_shorter)) return true;
  for (const auto& arc : arcs) {
    const double offered = g + arc.lengths[kWay].value();
    if (offered < nodes.g(Node{arc.to})) reach(side, arc.to, offered, node, counts);
  }
  return true;
}

/// `kAbsent` for an arc that is no shortcut.
uint32_t DirectedSearch::middle_of(uint32_t lower, uint32_t upper, Way way) const {
  for (const auto& arc : hierarchy_.upward_of(lower)) {
    if (arc.to == upper) return arc.middles[way];
  }
  return kAbsent;
}

void DirectedSearch::list_hops(std::optional<uint32_t> exit) {
  hops_.clear();
  Node top = summit_;
  if (exit) {
    uint32_t node = *exit;
    for (; core_.parent(node) != kAbsent; node = core_.parent(node)) {
      const std::span arcs = hierarchy_.core_arcs_of(core_.parent(node));
      hops_.push_back({first_of_core_ + node, std::ranges::find(arcs, node, &DirectedHierarchy::CoreArc::to)->middle});
    }
    top = Node{first_of_core_ + node};
  }
  const std::vector<Node> up = sides_[kOut].nodes.way_to(top);
  for (size_t at = up.size() - 1; at > 0; --at) {
    hops_.push_back({number_of(up[at]), middle_of(number_of(up[at - 1]), number_of(up[at]), kOut)});
  }
  std::ranges::reverse(hops_);
  const std::vector<Node> down = sides_[kIn].nodes.way_to(exit ? Node{first_of_core_ + *exit} : summit_);
  for (size_t at = down.size() - 1; at > 0; --at) {
    hops_.push_back({number_of(down[at - 1]), middle_of(number_of(down[at - 1]), number_of(down[at]), kIn)});
  }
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
        finer_hops_.push_back({hop.middle, middle_of(hop.middle, from, kIn)});
        finer_hops_.push_back({hop.to, middle_of(hop.middle, hop.to, kOut)});
      }
      from = hop.to;
    }
  }
}

}  // namespace gridpath
