// A query joins the start and the goal to the gates of their clusters, runs A* over the gates, strings together the
// stored ways, and straightens the result. Near goals are searched for directly, as a detour would weigh most there.

#include "search/best_first.hpp"
#include "search/bucket_queue.hpp"
#include "search/grid_workspace.hpp"
#include "search/waypoint_table.hpp"
#include "solvers/factories.hpp"
#include "solvers/hpa/clusters.hpp"
#include "solvers/hpa/gate_bounds.hpp"
#include "solvers/hpa/straighten.hpp"

namespace gridpath {
namespace {

constexpr int kSide = Clusters::kSide;

/// A search of one cluster from one end of the query.
struct Approach : ClusterCosts {
  size_t cluster = 0;
};

/// Keys are gates' numbers, then the goal, then the start.
class GateExpander : public WaypointExpander<uint64_t> {
 public:
  GateExpander(const Clusters& clusters, WaypointTable<uint64_t>& nodes, const Approach& out, const Approach& in,
               Cell goal)
      : WaypointExpander(nodes), clusters_(clusters), out_(out), in_(in), goal_(goal) {}

  [[nodiscard]] uint32_t goal_key() const { return clusters_.gate_limit(); }
  [[nodiscard]] uint32_t start_key() const { return goal_key() + 1; }

  template <class Visit>
  void expand(Node node, Visit visit) {
    const State here = nodes()[node];
    const auto reach = [&](uint32_t key, Cell cell, uint64_t cost) {
      offer({here.g + cost, cell, node, key, {}, false}, visit);
    };
    if (here.key == start_key()) {
      for (const uint32_t gate : clusters_.gates_of(out_.cluster)) {
        const Cell cell = clusters_.gate(gate).cell;
        if (out_.reaches(cell)) reach(gate, cell, clusters_.abstract_cost(out_.cost(cell)));
      }
    } else {
      for (const Clusters::Edge& edge : clusters_.gate(here.key).edges)
        reach(edge.to, clusters_.gate(edge.to).cell, edge.cost);
    }
    if (clusters_.cluster_of(here.cell) == in_.cluster && in_.reaches(here.cell))
      reach(goal_key(), goal_, clusters_.abstract_cost(in_.cost(here.cell)));
  }

 private:
  const Clusters& clusters_;
  const Approach& out_;
  const Approach& in_;
  Cell goal_;
};

/// The best landmark bound from a gate to the goal, or the distance on an empty map where that is more.
class GateEstimate {
 public:
  GateEstimate(const Clusters& clusters, const WaypointTable<uint64_t>& nodes, const Approach& in, Cell goal)
      : bounds_(clusters.bounds()),
        nodes_(&nodes),
        distance_(
            Clusters::kUnitsPerStep,
            static_cast<uint64_t>((clusters.pricing().rules().diagonal_progress_cost() - 1) * Clusters::kUnitsPerStep),
            goal) {
    // The goal is reached through one of its cluster's gates, so the worst of them counts in each entry.
    at_goal_.entries.fill(-kFurthestGate);
    for (const uint32_t gate : clusters.gates_of(in.cluster)) {
      const Cell cell = clusters.gate(gate).cell;
      if (!in.reaches(cell)) continue;
      const uint64_t onward = clusters.abstract_cost(in.cost(cell));
      at_goal_.raise_to(bounds_[gate], -static_cast<int32_t>(std::min<uint64_t>(onward, kFurthestGate)));
    }
  }

  uint64_t operator()(Node node, Cell cell) const {
    const uint32_t gate = (*nodes_)[node].key;
    return std::max<uint64_t>(distance_(cell), gate < bounds_.size() ? bounds_[gate].above(at_goal_) : 0);
  }

 private:
  Landmarks::Bounds at_goal_{};
  std::span<const Landmarks::Bounds> bounds_;
  const WaypointTable<uint64_t>* nodes_;
  LinearEstimate distance_;
};

class HpaSearcher final : public Searcher {
 public:
  explicit HpaSearcher(const Clusters& clusters)
      : clusters_(clusters),
        pricing_(clusters.pricing()),
        workspace_(pricing_),
        nodes_(clusters.gate_limit() + 2),
        straightener_(pricing_.grid(), pricing_.rules()) {}

  void warm() override {
    workspace_.warm();
    nodes_.warm();
  }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    const Cell goal = leg.goals.front();
    if (Gap(leg.start, goal).longer <= 2 * kSide && search_directly(leg, solution, trace)) return;
    approach(Flow::kForward, leg.start, out_, solution.counts, trace);
    approach(Flow::kBackward, goal, in_, solution.counts, trace);

    nodes_.reset(false);
    open_.reset(Ties::kDeep, 200 * Clusters::kUnitsPerStep);
    GateExpander expander(clusters_, nodes_, out_, in_, goal);
    const GateEstimate estimate(clusters_, nodes_, in_, goal);
    with_observer(leg, trace, clusters_.unit(), [&](auto& observer) {
      BestFirst search(expander, open_, estimate, observer);
      search.seed(expander.plant(expander.start_key(), leg.start));
      solution.ending = search.run([&](Node node) { return nodes_[node].key == expander.goal_key(); });
      solution.counts.add(search.counts());
      if (solution.ending == Ending::kFound) refine(nodes_.chain_to(search.current()), solution.route);
    });
  }

 private:
  /// A* on the cells, given up after a few clusters' worth of them. True if that settled the query.
  bool search_directly(const Leg& leg, Solution& solution, Trace* trace) {
    constexpr uint64_t kMostExpanded = uint64_t{6} * kSide * kSide;
    const GoalSet goals(leg, pricing_.grid());
    const Norm norm(exact_heuristic(pricing_.rules()), pricing_.rules(), pricing_.scale());
    bool gave_up = false;
    pricing_.with_steps([&]<StepPrices Steps>(const Steps& steps) {
      using Cost = typename Steps::Cost;
      auto expander = workspace_.expander(steps);
      SearchObserver observer(leg, trace, pricing_.scale().unit);
      in_one_piece([&] {
        BestFirst search(expander, workspace_.bands(Ties::kDeep), GoalSetEstimate<Cost>(norm, goals), observer);
        const auto stop = [&](Node node) {
          return goals.contains(cell_of(node)) || (gave_up = search.counts().expanded == kMostExpanded);
        };
        search.solve(expander.plant(leg.start), stop, solution);
      });
    });
    if (gave_up) solution.route.clear();
    return !gave_up;
  }

  void approach(Flow flow, Cell end, Approach& result, Counts& counts, Trace* trace) const {
    result.cluster = clusters_.cluster_of(end);
    const uint32_t reached = result.find(TileRelaxer(clusters_.world(), flow), end);
    counts.add({reached, reached});
    for (int row = 0; trace != nullptr && row < result.window().rows; ++row) {
      for (int col = 0; col < result.window().cols; ++col) {
        const Cell cell = result.window().cell(row, col);
        const uint8_t facet = flow == Flow::kForward ? uint8_t{kNoDirection} : Trace::kFromGoal;
        if (result.reaches(cell)) trace->add_expansion(cell, {result.cost(cell), 0, facet});
      }
    }
  }

  /// `chain` is the start, any gates, and the goal.
  [[gnu::noinline]] void refine(const std::vector<Node>& chain, Route& route) {
    route.assign(1, nodes_[chain[chain.size() > 2 ? 1 : 0]].cell);
    out_.append_way_from(route.front(), route);
    std::ranges::reverse(route);
    for (size_t at = 2; at + 1 < chain.size(); ++at) {
      const Clusters::Gate& gate = clusters_.gate(nodes_[chain[at - 1]].key);
      const Clusters::Edge* edge = gate.edges.data();
      while (edge->to != nodes_[chain[at]].key) ++edge;
      for (const Direction direction : std::span(gate.steps + edge->first_step, gate.steps + edge[1].first_step)) {
        if (!straightener_.may_step(route.back(), direction)) break;
        route.push_back(moved(route.back(), direction));
      }
      if (route.back() != nodes_[chain[at]].cell)
        throw Error(Code::kBadIndex, "the index file holds a false route; delete it");
    }
    in_.append_way_from(route.back(), route);
    straightener_.straighten(route);
  }

  const Clusters& clusters_;
  const Pricing& pricing_;
  GridWorkspace<> workspace_;
  Approach out_;
  Approach in_;
  WaypointTable<uint64_t> nodes_;
  BucketQueue open_;
  Straightener straightener_;
};

}  // namespace

std::unique_ptr<PathSolver> make_hpa(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<SolverOf<Clusters, HpaSearcher>>(setup, preparation);
}

}  // namespace gridpath
