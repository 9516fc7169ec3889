// Theta* (Nash, Daniel, Koenig and Felner, 2007): A* in which a node takes its grandparent as its parent whenever it
// can see it, so that the chain of parents is a list of waypoints.

#include "grid/segment.hpp"
#include "search/best_first.hpp"
#include "search/waypoint_table.hpp"
#include "solvers/factories.hpp"

namespace gridpath {
namespace {

struct Theta {
  explicit Theta(const SolverSetup& given) : setup(given), room(given.grid) {}

  bool follow_edit(Cell cell) {
    if (!setup.grid.open(cell)) room.add_wall(cell);
    return true;
  }

  SolverSetup setup;
  ElbowRoom room;
};

class SightExpander : public WaypointExpander<double> {
 public:
  SightExpander(const Theta& theta, WaypointTable<double>& nodes)
      : WaypointExpander(nodes), grid_(theta.setup.grid), rules_(theta.setup.rules), room_(theta.room) {}

  template <class Visit>
  void expand(Node node, Visit visit) {
    const State here = nodes()[node];
    const Node parent = here.parent == kNoNode ? node : here.parent;
    const auto through = [&](Node from, Cell to) {
      return g(from) + std::sqrt(static_cast<double>(Gap(cell(from), to).squared()));
    };
    for (const Direction direction : DirectionsIn(rules_.legal_moves(grid_.open_neighbours(here.cell)))) {
      const Cell next = moved(here.cell, direction);
      const auto key = static_cast<uint32_t>(grid_.index(next));
      // Looking along a segment is the dear part, so do not unless the answer matters.
      const Node known = nodes().find(key);
      if (known != kNoNode && (nodes()[known].closed || g(known) <= through(parent, next))) continue;
      const Node from = is_clear(grid_, rules_, cell(parent), next, room_) ? parent : node;
      offer({through(from, next), next, from, key, {}, false}, visit);
    }
  }

  [[gnu::noinline]] void trace_route(Node last, Solution& solution) const {
    for (const Node node : nodes().chain_to(last)) solution.waypoints.push_back(cell(node));
    solution.route.assign(1, solution.waypoints.front());
    for (const Cell waypoint : solution.waypoints) extend_along_segment(solution.route, grid_, rules_, waypoint);
  }

 private:
  const Grid& grid_;
  const Rules& rules_;
  const ElbowRoom& room_;
};

class ThetaSearcher final : public Searcher {
 public:
  explicit ThetaSearcher(const Theta& theta) : theta_(theta), setup_(theta.setup), nodes_(setup_.grid.index_count()) {}

  void warm() override { nodes_.warm(); }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    nodes_.reset(false);
    open_.reset(Ties::kDeep);
    SightExpander expander(theta_, nodes_);
    const GoalSet goals(leg, setup_.grid);
    const GoalSetEstimate<double> estimate(Norm(Heuristic::kEuclidean, Rules{}, {1, std::numbers::sqrt2, 1}), goals);
    const Node root = expander.plant(static_cast<uint32_t>(setup_.grid.index(leg.start)), leg.start);
    with_observer(leg, trace, setup_.grid.cheapest(), [&](auto& observer) {
      BestFirst search(expander, open_, estimate, observer);
      search.solve(
          root, [&](Node node) { return goals.contains(expander.cell(node)); }, solution);
    });
  }

 private:
  const Theta& theta_;
  const SolverSetup& setup_;
  WaypointTable<double> nodes_;
  HeapQueue open_;
};

}  // namespace

std::unique_ptr<PathSolver> make_theta(const SolverSetup& setup, const Preparation& /*preparation*/) {
  return std::make_unique<SolverOf<Theta, ThetaSearcher>>(setup);
}

}  // namespace gridpath
