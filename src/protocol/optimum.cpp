#include "protocol/optimum.hpp"

#include <fmt/format.h>

#include "protocol/scenario.hpp"

namespace gridpath {
namespace {

double tolerance(const Optimum& optimum) {
  return optimum.cost.value_or(0) * 1e-9 + (optimum.published ? kPublishedTolerance : 0);
}

}  // namespace

std::optional<std::string> find_cost_fault(const Answer& answer, const Optimum& optimum) {
  const std::string_view source = optimum.published ? "the published length" : "the optimum";
  const double cost = answer.cost;
  if (answer.status == Status::kBudget) return std::nullopt;
  if (answer.status != Status::kFound) {
    if (!optimum.cost) return std::nullopt;
    return fmt::format("the answer is {}, but {} is {}", name_of(answer.status), source, *optimum.cost);
  }
  if (!optimum.cost) return fmt::format("the cost is {}, but {} says that there is no route", cost, source);
  if (cost < *optimum.cost - tolerance(optimum))
    return fmt::format("the cost {} is below {}, {}", cost, source, *optimum.cost);
  if (!answer.bound || cost <= (*optimum.cost + tolerance(optimum)) * *answer.bound) return std::nullopt;
  return fmt::format("the cost {} breaks the guarantee '{}', as {} is {}", cost, name_of(answer.guarantee), source,
                     *optimum.cost);
}

std::optional<double> cost_ratio(const Answer& answer, const Optimum& optimum) {
  if (answer.status != Status::kFound || !optimum.cost) return std::nullopt;
  if (std::abs(answer.cost - *optimum.cost) <= tolerance(optimum)) return 1;
  return *optimum.cost > 0 ? std::optional(answer.cost / *optimum.cost) : std::nullopt;
}

bool published_lengths_apply(const Rules& rules, const Query& query) {
  return rules.moves == 8 && std::abs(rules.diagonal_cost - std::numbers::sqrt2) < 1e-7 &&
         rules.corners == Corners::kNever && rules.turn_cost == 0 && !rules.per_metre && query.via.empty() &&
         query.avoid.empty() && query.terrain.empty() && query.goals.size() == 1 && query.within < 1;
}

}  // namespace gridpath
