#include "experiment/audit.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridpath {
namespace {

std::optional<std::string_view> step_fault(const Grid& grid, const Rules& rules, Cell from, Cell to) {
  const int down = std::abs(to.row() - from.row());
  const int across = std::abs(to.col() - from.col());
  if (std::max(down, across) != 1) return "is not to a neighbour";
  if (!grid.contains(to.row(), to.col()) || !grid.open(to)) return "enters a wall";
  if (down + across == 1) return std::nullopt;
  if (rules.moves == 4) return "is diagonal";
  const int open_sides =
      static_cast<int>(grid.open(from.row(), to.col())) + static_cast<int>(grid.open(to.row(), from.col()));
  const int needed = rules.corners == Corners::kNever ? 2 : rules.corners == Corners::kOne ? 1 : 0;
  return open_sides < needed ? std::optional<std::string_view>("cuts a corner") : std::nullopt;
}

bool arrives(const Query& query, const Route& route) {
  auto at = route.begin();
  for (const Cell via : query.via) at = std::find(at, route.end(), via);
  return at != route.end() && std::ranges::any_of(query.goals, [&](Cell goal) {
           return std::hypot(goal.row() - route.back().row(), goal.col() - route.back().col()) <= query.within + 1e-6;
         });
}

}  // namespace

std::optional<std::string> find_route_fault(const Grid& grid, const Rules& rules, const Query& query,
                                            const Answer& answer) {
  const Route& route = answer.path;
  if (route.empty()) return answer.status == Status::kFound ? std::optional("the route is empty") : std::nullopt;
  if (route.front() != query.start || !grid.open(route.front())) return "the route does not begin on the start";
  long double cost = 0;
  std::pair<int, int> heading{0, 0};
  for (size_t step = 1; step < route.size(); ++step) {
    if (const auto fault = step_fault(grid, rules, route[step - 1], route[step]))
      return fmt::format("step {} {}", step, *fault);
    const std::pair move{route[step].row() - route[step - 1].row(), route[step].col() - route[step - 1].col()};
    cost += grid.cost(route[step]) * (move.first != 0 && move.second != 0 ? rules.diagonal_cost : 1);
    if (step > 1 && move != heading) cost += rules.turn_cost;
    heading = move;
  }
  if (answer.status == Status::kFound && !arrives(query, route)) return "the route misses the goal or a via point";
  if (std::abs(cost - answer.cost) <= cost * 1e-9) return std::nullopt;
  return fmt::format("the route costs {}, not the {} reported", static_cast<double>(cost), answer.cost);
}

}  // namespace gridpath
