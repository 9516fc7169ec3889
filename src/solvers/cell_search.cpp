#include "solvers/cell_search.hpp"

#include "solvers/factories.hpp"

namespace gridpath {
namespace {

std::unique_ptr<PathSolver> make_cell_search(const SolverSetup& setup, const Preparation& preparation,
                                             Priority priority) {
  if (setup.rules.turn_cost > 0) return make_world_search(setup, preparation, priority);
  // The tuned searches try neighbours in an order of their own, and know only two rules for ties.
  if (setup.tuning.order || setup.tuning.ties > Ties::kFifo) return make_textbook_search(setup, preparation, priority);
  if (!setup.world.is_plain()) return make_world_search(setup, preparation, priority);
  return priority == Priority::kSteps ? make_grid_bfs(setup) : make_grid_search(setup, preparation, priority);
}

}  // namespace

std::unique_ptr<PathSolver> make_bfs(const SolverSetup& setup, const Preparation& preparation) {
  return make_cell_search(setup, preparation, Priority::kSteps);
}

std::unique_ptr<PathSolver> make_dijkstra(const SolverSetup& setup, const Preparation& preparation) {
  const Tuning blind{Heuristic::kZero, 1, setup.tuning.ties.value_or(Ties::kFifo), false, setup.tuning.order};
  return make_astar(setup.with(blind), preparation);
}

std::unique_ptr<PathSolver> make_greedy(const SolverSetup& setup, const Preparation& preparation) {
  return make_cell_search(setup, preparation, Priority::kEstimate);
}

std::unique_ptr<PathSolver> make_astar(const SolverSetup& setup, const Preparation& preparation) {
  return make_cell_search(setup, preparation, Priority::kCostAndEstimate);
}

}  // namespace gridpath
