#include "solvers/ch/directed/hierarchy.hpp"

#include "solvers/ch/contraction.hpp"

namespace gridpath {
namespace {

/// Lists that lie end to end. Room that is never written costs nothing, so there can be enough that they seldom move.
template <class T>
class Lists {
 public:
  explicit Lists(size_t room) { make_room(room); }

  void add(const T& item) {
    if (size_ == room_) make_room(2 * room_);
    (*items_)[size_++] = item;
  }
  void end_list() { starts_.push_back(size_); }

  [[nodiscard]] std::span<T> items() { return {items_->data(), size_}; }
  [[nodiscard]] Table<T> table() { return {items(), items_}; }
  [[nodiscard]] Table<uint32_t> take_starts() { return Table(std::move(starts_)); }

 private:
  void make_room(size_t room) {
    if (size_ == kAbsent) throw std::bad_alloc();
    room_ = std::clamp<size_t>(room, 1, kAbsent);
    const auto old = std::exchange(items_, std::make_shared<ZeroedArray<T>>(room_));
    items_->expect_dense_use();
    if (old) std::copy_n(old->data(), size_, items_->data());
  }

  size_t room_ = 0;
  std::shared_ptr<ZeroedArray<T>> items_;
  uint32_t size_ = 0;
  std::vector<uint32_t> starts_{0};
};

DirectedHierarchy contract_to_core(const DirectedGraph& graph, const Preparation& preparation) {
  // Past the greater of these degrees, contraction slows down faster than queries speed up. Past the lesser, a core
  // that is a small share of the graph is quicker to cross, with landmarks, than to climb blindly.
  constexpr size_t kDensest = 56;
  constexpr size_t kDense = 16;
  constexpr size_t kSmallShare = 14;
  Lists<DirectedHierarchy::UpwardArc> upward(kDense * graph.nodes);
  std::vector<uint32_t> nodes;
  nodes.reserve(graph.nodes);
  const auto keep = [&](uint32_t node, std::span<const DirectedArc> arcs) {
    for (const DirectedArc& arc : arcs)
      upward.add({arc.to, {ShortLength(arc.out()), ShortLength(arc.in())}, arc.middles});
    upward.end_list();
    nodes.push_back(node);
  };
  size_t arcs_left = 0;
  const auto is_too_dense = [&](size_t left, size_t arcs) {
    arcs_left = arcs;
    return arcs > (left * kSmallShare < graph.nodes ? kDense : kDensest) * left;
  };
  Contraction contraction(graph, preparation);
  const std::span core = contraction.run(is_too_dense, keep);
  const auto first_of_core = static_cast<uint32_t>(nodes.size());
  nodes.insert(nodes.end(), core.begin(), core.end());
  std::vector<uint32_t> ranks(graph.nodes);
  for (uint32_t rank = 0; rank < graph.nodes; ++rank) ranks[nodes[rank]] = rank;
  const auto rank_of = [&](uint32_t node) { return node == kAbsent ? kAbsent : ranks[node]; };

  for (auto& arc : upward.items())
    arc = {ranks[arc.to], arc.lengths, {rank_of(arc.middles[kOut]), rank_of(arc.middles[kIn])}};
  Lists<DirectedHierarchy::CoreArc> core_arcs(arcs_left);
  Lists<uint32_t> core_middles(arcs_left);
  for (const uint32_t node : core) {
    for (const DirectedArc& arc : contraction.arcs(node)) {
      if (arc.out() == kNoWay) continue;
      core_arcs.add({arc.lengths[kOut], ranks[arc.to] - first_of_core});
      core_middles.add(rank_of(arc.middles[kOut]));
    }
    core_arcs.end_list();
  }
  return {Table(std::move(ranks)), Table(std::move(nodes)), upward.take_starts(), upward.table(),
          core_arcs.take_starts(), core_arcs.table(),       core_middles.table()};
}

}  // namespace

DirectedHierarchy contract(const DirectedGraph& graph, const Preparation& preparation) {
  DirectedHierarchy hierarchy = contract_to_core(graph, preparation);
  measure_core(hierarchy, preparation);
  return hierarchy;
}

bool DirectedHierarchy::fits(size_t nodes) const {
  const auto is_node = [&](uint32_t number) { return number < nodes; };
  if (rank_of_node.size() != nodes || node_of_rank.size() != nodes || bounds.size() > nodes ||
      !is_partition(first_upward, nodes - bounds.size(), upward.size()) ||
      !is_partition(first_core_arc, bounds.size(), core_arcs.size()) || core_middles.size() != core_arcs.size() ||
      scale.size() != 2 || !std::isnormal(unit()) || unit() < 0 || !std::ranges::all_of(rank_of_node, is_node) ||
      !std::ranges::all_of(node_of_rank, is_node)) {
    return false;
  }
  const auto lies_below = [](uint32_t middle, uint32_t rank) { return middle == kAbsent || middle < rank; };
  bool sound = true;
  for (uint32_t rank = 0; rank < first_of_core(); ++rank) {
    for (const UpwardArc& arc : upward_of(rank)) {
      sound &= arc.to > rank && arc.to < nodes;
      for (const Way way : {kOut, kIn}) sound &= arc.lengths[way].value() >= 0 && lies_below(arc.middles[way], rank);
    }
  }
  for (const CoreArc& arc : core_arcs) sound &= arc.to < bounds.size() && arc.length() >= 0;
  for (const uint32_t middle : core_middles) sound &= lies_below(middle, first_of_core());
  for (const Bounds& node : bounds) {
    for (const int32_t entry : node.entries) sound &= entry >= -kFarthest && entry <= kFarthest;
  }
  return sound;
}

}  // namespace gridpath
