// A query joins the start and the goal to the gates of their clusters, runs A* over the gates, strings together the
// stored ways, and straightens the result. Near goals are searched for directly, as a detour would weigh most there.

#include "search/bucket_queue.hpp"
#include "search/flood.hpp"
#include "search/waypoint_table.hpp"
#include "solvers/factories.hpp"
#include "solvers/hpa/clusters.hpp"
#include "solvers/hpa/gate_bounds.hpp"
#include "solvers/hpa/straighten.hpp"

namespace gridpath {
namespace {

constexpr int kSide = Clusters::kSide;

/// A search of one cluster from one end of the query.
struct Approach {
  static size_t local(Cell cell) { return cell.row() % kSide * kSide + cell.col() % kSide; }
  static constexpr uint64_t kUnreached = ~uint64_t{0};

  /// Appends the cells from `cell`, which is left out, to this end.
  void append_way_from(Cell cell, Route& route) const {
    while (arrivals[local(cell)] != kNoDirection) route.push_back(cell = moved(cell, opposite(arrivals[local(cell)])));
  }

  size_t cluster = 0;
  std::array<uint64_t, size_t{kSide} * kSide> costs{};
  std::array<Direction, size_t{kSide} * kSide> arrivals{};
};

/// Keys are gates' numbers, then the goal, then the start.
class GateExpander : public WaypointExpander<uint64_t> {
 public:
  GateExpander(const Clusters& clusters, WaypointTable<uint64_t>& nodes, const Approach& out, const Approach& in,
               Cell goal)
      : WaypointExpander(nodes), clusters_(clusters), tables_(clusters.tables()), out_(out), in_(in), goal_(goal) {}

  [[nodiscard]] uint32_t goal_key() const { return static_cast<uint32_t>(tables_.gates.size()); }
  [[nodiscard]] uint32_t start_key() const { return goal_key() + 1; }

  template <class Visit>
  void expand(Node node, Visit visit) {
    const State here = nodes()[node];
    const auto reach = [&](uint32_t key, Cell cell, uint64_t cost) {
      offer({here.g + cost, cell, node, key, {}, false}, visit);
    };
    if (here.key == start_key()) {
      for (uint32_t gate = tables_.first_gate[out_.cluster]; gate < tables_.first_gate[out_.cluster + 1]; ++gate) {
        const uint64_t cost = out_.costs[Approach::local(tables_.gates[gate])];
        if (cost != Approach::kUnreached) reach(gate, tables_.gates[gate], cost);
      }
    } else {
      for (uint32_t at = tables_.first_edge[here.key]; at < tables_.first_edge[here.key + 1]; ++at) {
        reach(tables_.edges[at].to, tables_.gates[tables_.edges[at].to], tables_.edges[at].cost);
      }
    }
    if (clusters_.cluster_of(here.cell) == in_.cluster &&
        in_.costs[Approach::local(here.cell)] != Approach::kUnreached) {
      reach(goal_key(), goal_, in_.costs[Approach::local(here.cell)]);
    }
  }

 private:
  const Clusters& clusters_;
  const Clusters::Tables& tables_;
  const Approach& out_;
  const Approach& in_;
  Cell goal_;
};

/// The best landmark bound from a gate to the goal, or the distance on an empty map where that is more.
class GateEstimate {
 public:
  GateEstimate(const Clusters& clusters, const WaypointTable<uint64_t>& nodes, const Approach& in, Cell goal)
      : bounds_(clusters.tables().bounds),
        nodes_(&nodes),
        distance_(
            Clusters::kUnitsPerStep,
            static_cast<uint64_t>((clusters.pricing().rules().diagonal_progress_cost() - 1) * Clusters::kUnitsPerStep),
            goal) {
    // The goal is reached through one of its cluster's gates, so the worst of them counts in each entry.
    const Clusters::Tables& tables = clusters.tables();
    at_goal_.entries.fill(-kFurthestGate);
    for (uint32_t gate = tables.first_gate[in.cluster]; gate < tables.first_gate[in.cluster + 1]; ++gate) {
      const uint64_t onward = in.costs[Approach::local(tables.gates[gate])];
      if (onward != Approach::kUnreached)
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
        outward_(pricing_),
        inward_(pricing_),
        nodes_(clusters.tables().gates.size() + 2),
        straightener_(pricing_.grid(), pricing_.rules()) {}

  void warm() override {
    outward_.warm();
    inward_.warm();
    nodes_.warm();
  }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    const Cell goal = leg.goals.front();
    if (Gap(leg.start, goal).longer <= 2 * kSide && search_directly(leg, solution, trace)) return;
    approach(outward_, leg.start, out_, solution.counts, trace);
    approach(inward_, goal, in_, solution.counts, trace);

    nodes_.reset(false);
    open_.reset(Ties::kDeep, 200 * Clusters::kUnitsPerStep);
    GateExpander expander(clusters_, nodes_, out_, in_, goal);
    const GateEstimate estimate(clusters_, nodes_, in_, goal);
    with_observer(leg, trace, pricing_.grid().cheapest() / Clusters::kUnitsPerStep, [&](auto& observer) {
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
      auto expander = outward_.expander(steps);
      SearchObserver observer(leg, trace, pricing_.scale().unit);
      in_one_piece([&] {
        BestFirst search(expander, outward_.bands(Ties::kDeep), GoalSetEstimate<Cost>(norm, goals), observer);
        const auto stop = [&](Node node) {
          return goals.contains(cell_of(node)) || (gave_up = search.counts().expanded == kMostExpanded);
        };
        search.solve(expander.plant(leg.start), stop, solution);
      });
    });
    if (gave_up) solution.route.clear();
    return !gave_up;
  }

  template <Flow kFlow>
  void approach(GridWorkspace<kFlow>& workspace, Cell end, Approach& result, Counts& counts, Trace* trace) const {
    result.cluster = clusters_.cluster_of(end);
    result.costs.fill(Approach::kUnreached);
    counts.add(flood(
        pricing_, workspace, {&end, 1}, clusters_.fenced_neighbours(), [&](Cell cell, double cost, Direction arrival) {
          result.costs[Approach::local(cell)] = clusters_.abstract_cost(cost);
          result.arrivals[Approach::local(cell)] = arrival;
          if (trace != nullptr)
            trace->add_expansion(cell, {cost, 0, kFlow == Flow::kForward ? uint8_t{kNoDirection} : Trace::kFromGoal});
          return true;
        }));
  }

  /// `chain` is the start, any gates, and the goal.
  [[gnu::noinline]] void refine(const std::vector<Node>& chain, Route& route) {
    const Clusters::Tables& tables = clusters_.tables();
    route.assign(1, nodes_[chain[chain.size() > 2 ? 1 : 0]].cell);
    out_.append_way_from(route.front(), route);
    std::ranges::reverse(route);
    for (size_t at = 2; at + 1 < chain.size(); ++at) {
      const Clusters::Edge* edge = &tables.edges[tables.first_edge[nodes_[chain[at - 1]].key]];
      while (edge->to != nodes_[chain[at]].key) ++edge;
      for (const Direction direction : tables.steps.subspan(edge->first_step, edge[1].first_step - edge->first_step)) {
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
  GridWorkspace<Flow::kForward> outward_;
  GridWorkspace<Flow::kBackward> inward_;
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
