// Builds the hierarchy by taking nodes out of the graph, least important first, and adding a shortcut wherever that
// would lengthen a shortest path. Each round takes the nodes that are less important than all their neighbours, so
// the rounds can be shared among threads, and the result does not depend on how many there are.

#include <numeric>

#include "search/astar.hpp"
#include "solvers/ch/hierarchy.hpp"
#include "support/random.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

constexpr int kMostSettled = 31;

struct Arc {
  uint64_t length;
  uint32_t to;
  /// The node that a shortcut passes over.
  uint32_t middle;
  /// Masks of the directions that it can begin with, from either end.
  uint8_t first_steps;
  uint8_t steps_back;
};

Arc reversed(const Arc& arc, uint32_t from) { return {arc.length, from, arc.middle, arc.steps_back, arc.first_steps}; }

struct Shortcut {
  uint32_t from;
  Arc arc;
};

struct ShrinkingGraph {
  std::vector<std::vector<Arc>> arcs;
  /// `kAbsent` until a node's round comes.
  std::vector<uint32_t> rank;
  const Subgoals& subgoals;

  [[nodiscard]] unsigned wasteful_after(uint32_t node, const Arc& way_back) const {
    return subgoals.wasteful_steps(subgoals.corners()[node], way_back.first_steps);
  }
};

/// Looks for ways between a node's neighbours that avoid it and are no longer. Missing one costs only a needless
/// shortcut, so the search gives up early. It is a graph for `astar`, whose goal is to have no target left.
class WitnessSearch {
 public:
  using Cost = uint64_t;

  explicit WitnessSearch(const ShrinkingGraph& graph) : graph_(graph), nodes_(graph.arcs.size()) {}

  /// Adds the shortcuts needed between the neighbour at `source` and those before it, which are no further away.
  void find_shortcuts(uint32_t node, size_t source, std::vector<Shortcut>& shortcuts) {
    const std::vector<Arc>& around = graph_.arcs[node];
    const Arc& first = around[source];
    const unsigned wasteful = graph_.wasteful_after(node, first);
    unwitnessed_.clear();
    for (const Arc& target : std::span(around).first(source)) {
      if ((target.first_steps & wasteful) == 0) unwitnessed_.push_back(target);
    }
    if (unwitnessed_.empty()) return;
    least_rank_ = graph_.rank[node];
    first_length_ = first.length;
    limit_ = first.length + unwitnessed_.back().length;
    settled_ = 0;
    nodes_.reset();
    open_.reset(Ties::kFifo);
    astar(*this, std::array{Root<Cost>{Node{first.to}}}, nodes_, open_);
    strike_by_last_hop();
    for (const Arc& target : unwitnessed_)
      shortcuts.push_back(
          {first.to, {first.length + target.length, target.to, node, first.steps_back, target.steps_back}});
  }

  /// How many pairs of neighbours have no arc as short as the way through the node.
  size_t count_unjoined_pairs(uint32_t node) {
    const std::vector<Arc>& around = graph_.arcs[node];
    size_t pairs = 0;
    for (size_t source = 1; source < around.size(); ++source) {
      nodes_.reset();
      const unsigned wasteful = graph_.wasteful_after(node, around[source]);
      for (const Arc& arc : graph_.arcs[around[source].to]) nodes_.reach(Node{arc.to}, arc.length, kNoNode);
      for (size_t at = 0; at < source; ++at)
        pairs +=
            (around[at].first_steps & wasteful) != 0 || within(around[at].to, around[source].length + around[at].length)
                ? 0
                : 1;
    }
    return pairs;
  }

  template <class Visit>
  void for_each_successor(Node node, Visit visit) const {
    const Cost here = nodes_.g(node);
    for (const Arc& arc : graph_.arcs[number_of(node)]) {
      if (here + arc.length > limit_) break;
      // Nodes that leave the graph earlier in this round may be counting on the node being contracted.
      if (!within(arc.to, here + arc.length) && graph_.rank[arc.to] > least_rank_) visit(Node{arc.to}, arc.length);
    }
  }

  static Cost estimate(Node /*node*/) { return 0; }

  bool is_goal(Node node) {
    // The first to settle is the root.
    if (++settled_ == 1) return false;
    if (settled_ == 2) strike_by_last_hop();
    std::erase_if(unwitnessed_, [&](const Arc& target) { return within(target.to, first_length_ + target.length); });
    if (unwitnessed_.empty()) return true;
    limit_ = first_length_ + unwitnessed_.back().length;
    return settled_ > kMostSettled || nodes_.g(node) >= limit_;
  }

 private:
  [[nodiscard]] bool within(uint32_t node, uint64_t distance) const { return nodes_.g(Node{node}) <= distance; }

  /// Looks one arc back from each target, which finds witnesses a hop longer than the search has gone.
  void strike_by_last_hop() {
    std::erase_if(unwitnessed_, [&](const Arc& target) {
      const uint64_t through = first_length_ + target.length;
      if (within(target.to, through)) return true;
      for (const Arc& arc : graph_.arcs[target.to]) {
        if (arc.length > through) break;
        if (within(arc.to, through - arc.length)) return true;
      }
      return false;
    });
  }

  const ShrinkingGraph& graph_;
  NodeTable<Cost> nodes_;
  std::vector<Arc> unwitnessed_;
  HeapQueue open_;
  int settled_ = 0;
  uint64_t first_length_ = 0;
  uint32_t least_rank_ = 0;
  uint64_t limit_ = 0;
};

class Contraction {
 public:
  Contraction(const Subgoals& subgoals, unsigned threads)
      : corners_(subgoals.corners()),
        graph_{std::vector<std::vector<Arc>>(corners_.size()), std::vector<uint32_t>(corners_.size(), kAbsent),
               subgoals},
        depth_(corners_.size()),
        importance_(corners_.size()),
        changed_(corners_.size(), true),
        pool_(threads) {
    for (unsigned worker = 0; worker < threads; ++worker) searches_.push_back(std::make_unique<WitnessSearch>(graph_));
    in_blocks(corners_.size(), [&](size_t node, WitnessSearch& /*search*/) {
      const Cell cell = corners_[node];
      subgoals.for_each_neighbour(cell, [&](Cell other) {
        graph_.arcs[node].push_back({subgoals.lengths().between(cell, other), corners_.number(other), kAbsent,
                                     Subgoals::first_steps(cell, other), Subgoals::first_steps(other, cell)});
      });
    });
  }

  Hierarchy run(const std::function<void(double)>& progress) {
    std::vector<uint32_t> remaining(corners_.size());
    std::iota(remaining.begin(), remaining.end(), 0);

    while (!remaining.empty()) {
      // The last few nodes have most of the arcs, so the share of nodes alone would run far ahead.
      progress(1 -
               std::log(static_cast<double>(remaining.size())) / std::log(static_cast<double>(corners_.size() + 1)));
      refresh(remaining);
      const size_t first = by_rank_.size();
      for (const uint32_t node : remaining) {
        if (!is_least_important(node)) continue;
        graph_.rank[node] = static_cast<uint32_t>(by_rank_.size());
        by_rank_.push_back(node);
      }
      remove(std::span(by_rank_).subspan(first));
      std::erase_if(remaining, [&](uint32_t node) { return graph_.rank[node] != kAbsent; });
    }
    return assemble();
  }

 private:
  template <class Work>
  void in_blocks(size_t count, Work work) {
    const size_t block = 1 + count / (size_t{16} * pool_.workers());
    pool_.for_each((count + block - 1) / block, [&](size_t number, unsigned worker) {
      for (size_t at = number * block; at < std::min(count, (number + 1) * block); ++at) work(at, *searches_[worker]);
    });
  }

  /// Sorts and weighs the nodes whose arcs have changed.
  void refresh(std::span<const uint32_t> remaining) {
    std::vector<uint32_t> nodes;
    for (const uint32_t node : remaining) {
      if (changed_[node]) nodes.push_back(node);
      changed_[node] = false;
    }
    in_blocks(nodes.size(), [&](size_t at, WitnessSearch& /*search*/) {
      std::vector<Arc>& arcs = graph_.arcs[nodes[at]];
      std::erase_if(arcs, [&](const Arc& arc) { return graph_.rank[arc.to] != kAbsent; });
      std::ranges::sort(arcs, {}, [](const Arc& arc) { return std::pair(arc.length, arc.to); });
    });
    in_blocks(nodes.size(), [&](size_t at, WitnessSearch& search) {
      const uint32_t node = nodes[at];
      const auto degree = static_cast<double>(graph_.arcs[node].size());
      // Counting pairs takes the square of the degree, and among crowded nodes the degree alone orders as well.
      constexpr double kCrowded = 64;
      const double growth =
          degree > kCrowded ? degree / 8 : static_cast<double>(search.count_unjoined_pairs(node)) / (degree + 1);
      const auto score = static_cast<float>(growth + depth_[node]);
      importance_[node] = uint64_t{std::bit_cast<uint32_t>(score)} << 32 | uint32_t{node * 0x9E3779B1};
    });
  }

  [[nodiscard]] bool is_least_important(uint32_t node) const {
    return std::ranges::all_of(graph_.arcs[node],
                               [&](const Arc& arc) { return importance_[node] < importance_[arc.to]; });
  }

  void remove(std::span<const uint32_t> nodes) {
    std::vector<std::pair<uint32_t, uint32_t>> sources;
    for (const uint32_t node : nodes) {
      for (uint32_t source = 1; source < graph_.arcs[node].size(); ++source) sources.emplace_back(node, source);
    }
    std::vector<std::vector<Shortcut>> found(sources.size());
    in_blocks(sources.size(), [&](size_t at, WitnessSearch& search) {
      search.find_shortcuts(sources[at].first, sources[at].second, found[at]);
    });
    for (const auto& shortcuts : found) {
      for (const auto& [from, arc] : shortcuts) {
        add_arc(from, arc);
        add_arc(arc.to, reversed(arc, from));
      }
    }
    for (const uint32_t node : nodes) {
      for (const Arc& arc : graph_.arcs[node]) {
        depth_[arc.to] = std::max(depth_[arc.to], depth_[node] + 1);
        changed_[arc.to] = true;
      }
    }
  }

  void add_arc(uint32_t from, const Arc& arc) {
    std::vector<Arc>& arcs = graph_.arcs[from];
    const auto known = std::ranges::find(arcs, arc.to, &Arc::to);
    if (known == arcs.end()) {
      arcs.push_back(arc);
    } else if (arc.length < known->length) {
      *known = arc;
    }
  }

  /// A node's arcs stay as they were when it left the graph, and so all lead upward.
  Hierarchy assemble() {
    std::vector<Cell> cells;
    std::vector<uint32_t> first_edge{0};
    std::vector<Hierarchy::Edge> edges;
    std::vector<Hierarchy::Halves> halves;
    const auto edge_between = [&](uint32_t lower, uint32_t upper) {
      const std::vector<Arc>& arcs = graph_.arcs[lower];
      return first_edge[graph_.rank[lower]] +
             static_cast<uint32_t>(std::ranges::find(arcs, upper, &Arc::to) - arcs.begin());
    };
    for (const uint32_t node : by_rank_) {
      for (const Arc& arc : graph_.arcs[node]) {
        edges.push_back({arc.length, graph_.rank[arc.to], arc.first_steps,
                         graph_.subgoals.wasteful_steps(corners_[arc.to], arc.steps_back)});
        halves.push_back(arc.middle == kAbsent
                             ? Hierarchy::Halves{kAbsent, kAbsent, {0, 0}}
                             : Hierarchy::Halves{edge_between(arc.middle, node), edge_between(arc.middle, arc.to),
                                                 corners_[arc.middle]});
      }
      cells.push_back(corners_[node]);
      first_edge.push_back(static_cast<uint32_t>(edges.size()));
    }

    return {Table(std::move(graph_.rank)), Table(std::move(cells)), Table(std::move(first_edge)),
            Table(std::move(edges)), Table(std::move(halves))};
  }

  const CornerCells& corners_;
  ShrinkingGraph graph_;
  std::vector<uint32_t> depth_;
  /// No two are equal: the low half is the node's number, scrambled.
  std::vector<uint64_t> importance_;
  std::vector<bool> changed_;
  std::vector<uint32_t> by_rank_;
  ThreadPool pool_;
  std::vector<std::unique_ptr<WitnessSearch>> searches_;
};

}  // namespace

Hierarchy contract(const Subgoals& subgoals, const Preparation& preparation) {
  return Contraction(subgoals, preparation.threads).run(preparation.progress);
}

}  // namespace gridpath
