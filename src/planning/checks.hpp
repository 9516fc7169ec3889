#pragma once

// Checks of what a caller passes in, so that nothing below need doubt it.

#include "planning/engine/fitted_map.hpp"
#include "solvers/registry.hpp"

namespace gridpath {

/// `point` names the cell in the error.
void require_on_map(Cell cell, int rows, int cols, std::string_view point);
void require_all_on_map(std::span<const Cell> cells, const Grid& grid, std::string_view point);
/// Infinity will do.
void require_amount(std::string_view option, double amount);

/// The cost as a grid stores it. Throws unless it is positive, or one of the two ways to say "wall".
double checked_cost(double cost, Cell cell);

void require_support(const SolverInfo& solver, unsigned features);
/// What a solver may have to support for any leg of this query.
unsigned features_of(const Query& query, const Geometry& geometry);

/// Its points and values, each by itself.
void check_query(const Query& query, const FittedMap& map);
void check_goal_cost(std::string_view option, std::string_view text);
/// There is one for each goal, or none.
void check_goal_costs(std::span<const double> costs, size_t goals, double within, const Grid& grid);

void check_matrix_size(size_t sources, size_t targets);
void check_agent_count(size_t agents);

}  // namespace gridpath
