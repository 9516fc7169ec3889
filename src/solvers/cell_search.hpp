#pragma once

// BFS, Dijkstra, greedy and A* each have three forms. cell_search.cpp chooses one.

#include "solvers/path_solver.hpp"

namespace gridpath {

/// What the open list is ordered by.
enum class Priority : uint8_t { kSteps, kCostAndEstimate, kEstimate };

using CellSearchFactory = std::unique_ptr<PathSolver>(const SolverSetup&, const Preparation&, Priority);

/// Tuned for a plain grid: astar_variations.cpp, and bfs.cpp.
CellSearchFactory make_grid_search;
std::unique_ptr<PathSolver> make_grid_bfs(const SolverSetup& setup);
/// For any world, and for turn costs: world/.
CellSearchFactory make_world_search;
/// With nothing tuned: textbook/.
CellSearchFactory make_textbook_search;

}  // namespace gridpath
