#include "search/metric.hpp"

#include <cmath>
#include <utility>

namespace gridpath {
namespace {

/// The least power of ten that makes every cost on the map a whole number.
std::optional<double> decimal_multiplier(const Grid& grid) {
  const auto is_whole = [](double value) { return std::abs(value - std::round(value)) <= value * 1e-13; };
  double multiplier = 1;
  for (size_t kind = 1; kind < grid.palette().size(); ++kind) {
    while (grid.uses(kind) && !is_whole(grid.palette()[kind] * multiplier)) {
      multiplier *= 10;
      if (multiplier > 1e6) return std::nullopt;
    }
  }
  return multiplier;
}

}  // namespace

WholeLengths::WholeLengths(const Rules& rules) {
  // The convergents of the continued fraction are the best ratios for their size.
  const long double wanted = rules.diagonal_progress_cost();
  uint64_t earlier_straight = 0;
  uint64_t earlier_diagonal = 1;
  long double remainder = wanted - 1;
  while (std::abs(static_cast<long double>(diagonal) / static_cast<long double>(straight) / wanted - 1) > 2.5e-10L) {
    const long double inverse = 1 / remainder;
    const auto term = static_cast<uint64_t>(inverse);
    remainder = inverse - static_cast<long double>(term);
    earlier_straight = std::exchange(straight, term * straight + earlier_straight);
    earlier_diagonal = std::exchange(diagonal, term * diagonal + earlier_diagonal);
  }
  // Heuristics are rounded down to these units, so even 1 : 2 needs fine ones.
  constexpr uint64_t kCoarsest = 1 << 15;
  const uint64_t refinement = (kCoarsest + straight - 1) / straight;
  straight *= refinement;
  diagonal *= refinement;
}

std::optional<WholeMetric> WholeMetric::of(const Grid& grid, const Rules& rules) {
  if (grid.uses(Grid::kIrregularKind)) return std::nullopt;
  const std::optional<double> multiplier = grid.uniform() ? 1 : decimal_multiplier(grid);
  if (!multiplier) return std::nullopt;
  const auto whole = [&](double cost) { return grid.uniform() ? 1 : std::round(cost * *multiplier); };
  const WholeLengths lengths(rules);
  const auto straight = static_cast<double>(lengths.straight);
  const auto diagonal = static_cast<double>(lengths.diagonal);
  // A route enters each cell once, and the roots of a backward search pay too.
  double total = whole(grid.dearest());
  for (size_t kind = 1; kind < grid.palette().size(); ++kind) {
    if (grid.uses(kind)) total += whole(grid.palette()[kind]) * static_cast<double>(grid.count(kind));
  }
  const double limit = total * diagonal;
  if (limit > 0x1p55) return std::nullopt;

  WholeMetric metric{};
  for (size_t kind = 1; kind < grid.palette().size(); ++kind) {
    const auto cost = static_cast<uint64_t>(grid.uses(kind) ? whole(grid.palette()[kind]) : 0);
    metric.steps[kind] = {cost * lengths.straight, cost * lengths.diagonal};
  }
  const double cheapest = whole(grid.cheapest());
  metric.scale = {cheapest * straight, cheapest * diagonal, grid.cheapest() / (cheapest * straight)};

  metric.route_limit = static_cast<uint64_t>(limit);
  return metric;
}

}  // namespace gridpath
