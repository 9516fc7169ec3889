#pragma once

// Routes are walked step by step here, with no code that a solver uses.

#include "grid/line.hpp"
#include "grid/world.hpp"
#include "gridpath/query.hpp"

namespace gridpath {

/// For a path that is not empty. Fills in `legal`, `illegal_step`, `fault` and `cost`. Unless it `must_arrive`, it may
/// end anywhere.
Judgement walk(const World& world, const Query& query, std::span<const Cell> path, bool must_arrive);

/// What is wrong with an answer's route, or with the cost that it reports, if anything.
std::optional<std::string> find_route_fault(const World& world, const Query& query, const Answer& answer);

/// The same for a line at any angle, on uniform ground.
Judgement walk(const World& world, const Query& query, std::span<const Waypoint> line, bool must_arrive);

}  // namespace gridpath
