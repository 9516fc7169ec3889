#pragma once

#include "solvers/path_solver.hpp"

namespace gridpath {

using Factory = std::unique_ptr<PathSolver>(const SolverSetup&, const Preparation&);

Factory make_bfs;
Factory make_dijkstra;
Factory make_greedy;
Factory make_astar;
Factory make_dfs;
Factory make_ida;
Factory make_bidirectional;
Factory make_sweep;
Factory make_jps;
Factory make_jps_plus;
Factory make_ch;
Factory make_hpa;
Factory make_theta;
Factory make_taut;
Factory make_taut_plus;
Factory make_auto;

/// Where a leg has no budget of its own.
inline constexpr uint64_t kMostIdaExpansions = 5'000'000;

}  // namespace gridpath
