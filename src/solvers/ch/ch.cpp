// A query joins the start and the goal to the subgoal graph, climbs the hierarchy from both with A*, and unpacks the
// shortcuts of the best meeting.

#include "search/best_first.hpp"
#include "search/bucket_queue.hpp"
#include "search/graph_nodes.hpp"
#include "solvers/ch/hierarchy.hpp"
#include "solvers/factories.hpp"
#include "solvers/index_file.hpp"

namespace gridpath {
namespace {

/// Every number is in range, edges climb, and shortcuts unpack into earlier edges, so that every loop ends.
bool fits(const Hierarchy& hierarchy, const Subgoals& subgoals) {
  const size_t nodes = subgoals.corners().size();
  if (hierarchy.rank_of_corner.size() != nodes || hierarchy.halves.size() != hierarchy.edges.size() ||
      !is_partition(hierarchy.first_edge, nodes, hierarchy.edges.size())) {
    return false;
  }
  const auto on_map = [&](Cell cell) { return subgoals.grid().contains(cell.row(), cell.col()); };
  bool sound = true;
  for (uint32_t node = 0; node < nodes; ++node) {
    sound &= hierarchy.rank_of_corner[node] < nodes;
    for (uint32_t at = hierarchy.first_edge[node]; at < hierarchy.first_edge[node + 1]; ++at) {
      const auto& [length, upper, upper_cell] = hierarchy.edges[at];
      const auto& [to_lower, to_upper, middle] = hierarchy.halves[at];
      sound &= upper > node && upper < nodes && on_map(upper_cell) && length < uint64_t{1} << 62;
      sound &= to_lower == Hierarchy::kNone || (to_lower < at && to_upper < at && on_map(middle));
    }
  }
  return sound;
}

struct Ch {
  Ch(const Problem& problem, const Preparation& preparation) : lengths(problem.rules), subgoals(problem.grid) {
    hierarchy = load_or_build<Hierarchy>(
        "ch", problem, preparation.index, [&](const Hierarchy& stored) { return fits(stored, subgoals); },
        [&] { return contract(subgoals, lengths, preparation); });
  }

  WholeLengths lengths;
  Subgoals subgoals;
  Hierarchy hierarchy;
};

class UpwardExpander : public GraphExpander<uint64_t> {
 public:
  UpwardExpander(const Hierarchy& hierarchy, GraphNodes<uint64_t>& nodes)
      : GraphExpander(nodes), hierarchy_(hierarchy) {}

  template <class Visit>
  void expand(Node node, Visit visit) {
    const State here = nodes()[node];
    const uint32_t first = hierarchy_.first_edge[here.key];
    for (const Hierarchy::Edge& edge : hierarchy_.edges.subspan(first, hierarchy_.first_edge[here.key + 1] - first)) {
      offer({here.g + edge.length, edge.upper_cell, node, edge.upper, kNoDirection, false}, visit);
    }
  }

 private:
  const Hierarchy& hierarchy_;
};

class ChSearcher final : public Searcher {
 public:
  explicit ChSearcher(const Ch& ch) : ch_(ch), sides_{Side(ch), Side(ch)} {}

  void warm() override {
    for (Side& side : sides_) side.nodes.warm();
  }

  void solve(const Query& query, Solution& solution, Trace* trace) override {
    const Cell goal = query.goals.front();
    waypoints_.clear();
    if (!ch_.subgoals.in_plain_reach(query.start, goal)) {
      const double unit = ch_.subgoals.grid().cheapest() / static_cast<double>(ch_.lengths.straight);
      std::optional<uint32_t> top;
      with_observer(query, trace, unit,
                    [&](auto& observer) { top = climb(query.start, goal, observer, solution.counts); });
      if (!top) return;
      unpack_climb(sides_[0].nodes, *top);
      const auto climbed = static_cast<ptrdiff_t>(waypoints_.size());
      unpack_climb(sides_[1].nodes, *top);
      waypoints_.pop_back();
      std::reverse(waypoints_.begin() + climbed, waypoints_.end());
    }
    waypoints_.push_back(goal);
    solution.ending = Ending::kFound;
    RouteWriter writer(solution.route, query.start);
    for (const Cell waypoint : waypoints_) writer.add(Runs::diagonal_first(writer.end(), waypoint));
  }

 private:
  struct Side {
    explicit Side(const Ch& ch) : nodes(ch.subgoals.corners().size()) {}
    GraphNodes<uint64_t> nodes;
    BucketQueue open;
  };

  /// Returns the highest node of the shortest path.
  template <class Observer>
  [[gnu::flatten]] std::optional<uint32_t> climb(Cell start, Cell goal, Observer& observer, Counts& counts) {
    const WholeLengths& lengths = ch_.lengths;
    const std::array ends{start, goal};
    std::array expanders{UpwardExpander(ch_.hierarchy, sides_[0].nodes),
                         UpwardExpander(ch_.hierarchy, sides_[1].nodes)};
    const auto toward = [&](Cell end) {
      return LinearEstimate(lengths.straight, lengths.diagonal - lengths.straight, end);
    };
    std::array searches{BestFirst(expanders[0], sides_[0].open, toward(goal), observer),
                        BestFirst(expanders[1], sides_[1].open, toward(start), observer)};
    constexpr uint64_t kNever = std::numeric_limits<uint64_t>::max();
    std::array<uint64_t, 2> keys{};
    const auto advance = [&](size_t side) {
      keys[side] = kNever;
      if (!searches[side].take_next()) return;
      const auto& state = sides_[side].nodes[searches[side].current()];
      keys[side] = state.g + lengths.between(state.cell, ends[1 - side]);
    };
    for (size_t side = 0; side < 2; ++side) {
      sides_[side].nodes.reset(false);
      sides_[side].open.reset(Ties::kDeep, 2000 * lengths.straight);
      const auto seed = [&](Cell subgoal) {
        const uint32_t rank = ch_.hierarchy.rank_of_corner[ch_.subgoals.corners().number(subgoal)];
        searches[side].seed(expanders[side].plant(rank, subgoal, lengths.between(ends[side], subgoal)));
      };
      if (is_corner(ch_.subgoals.grid().open_neighbours(ends[side]))) {
        seed(ends[side]);
      } else {
        ch_.subgoals.for_each_joined(ends[side], seed);
      }
      advance(side);
    }
    uint64_t best = kNever;
    std::optional<uint32_t> top;
    while (std::min(keys[0], keys[1]) < best) {
      const size_t side = keys[1] < keys[0] ? 1 : 0;
      const auto& state = sides_[side].nodes[searches[side].current()];
      const auto* other = sides_[1 - side].nodes.find(state.key);
      if (other != nullptr && state.g + other->g < best) {
        best = state.g + other->g;
        top = state.key;
      }
      searches[side].expand_current();
      advance(side);
    }
    counts = searches[0].counts();
    counts.add(searches[1].counts());
    counts.max_open = searches[0].counts().max_open + searches[1].counts().max_open;
    return top;
  }

  /// Adds the subgoals from one end up to the top.
  void unpack_climb(GraphNodes<uint64_t>& nodes, uint32_t top) {
    const Hierarchy& hierarchy = ch_.hierarchy;
    uint32_t below = Hierarchy::kNone;
    for (const Node node : nodes.chain_to(static_cast<Node>(nodes.find(top) - &nodes[0]))) {
      if (below != Hierarchy::kNone) {
        uint32_t edge = hierarchy.first_edge[below];
        while (hierarchy.edges[edge].upper != nodes[node].key) ++edge;
        unpack(edge, true);
      }
      waypoints_.push_back(nodes[node].cell);
      below = nodes[node].key;
    }
  }

  /// Adds the subgoals strictly between the ends of an edge.
  void unpack(uint32_t edge, bool upward) {
    const Hierarchy::Halves& halves = ch_.hierarchy.halves[edge];
    if (halves.to_lower == Hierarchy::kNone) return;
    unpack(upward ? halves.to_lower : halves.to_upper, false);
    waypoints_.push_back(halves.middle);
    unpack(upward ? halves.to_upper : halves.to_lower, true);
  }

  const Ch& ch_;
  std::array<Side, 2> sides_;
  std::vector<Cell> waypoints_;
};

}  // namespace

std::unique_ptr<PathSolver> make_ch(const Problem& problem, const Preparation& preparation) {
  return std::make_unique<SolverOf<Ch, ChSearcher>>(problem, preparation);
}

}  // namespace gridpath
