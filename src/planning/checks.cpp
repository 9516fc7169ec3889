#include "planning/checks.hpp"

#include "agents/agents.hpp"
#include "planning/query_options.hpp"

namespace gridpath {

void require_all_on_map(std::span<const Cell> cells, const Grid& grid, std::string_view point) {
  for (const Cell cell : cells) require_on_map(cell, grid.rows(), grid.cols(), point);
}

void require_amount(std::string_view option, double amount) {
  if (!(amount >= 0)) read_number(option, fmt::format("{}", amount));
}

void require_on_map(Cell cell, int rows, int cols, std::string_view point) {
  if (cell.row() < rows && cell.col() < cols) [[likely]] {
    return;
  }
  // A cell does not keep a number that no map has.
  const bool kept = cell.row() < kMaxSide && cell.col() < kMaxSide;
  const bool swapped = cell.col() < rows && cell.row() < cols;
  throw Error(Code::kOffMap,
              fmt::format("the {} {} is off the map, which runs from 0,0 to {},{}; {}", point,
                          kept ? mention(cell) : "has a negative or huge number, and so", rows - 1, cols - 1,
                          swapped ? "swapping its two numbers would fit: a cell is row, then column"
                                  : "choose a cell inside it"),
              {{"point", std::string(point)}, {"rows", std::to_string(rows)}, {"cols", std::to_string(cols)}});
}

double checked_cost(double cost, Cell cell) {
  if (is_valid_cost(cost)) return cost;
  if (cost == kWall || cost == kUnreachable) return kWall;
  throw Error(Code::kBadValue,
              fmt::format("the cell {} cannot cost {}; give a positive number from {} to {}, or 0 for a wall",
                          mention(cell), cost, kMinCost, kMaxCost),
              {{"value", fmt::format("{}", cost)}, {"cell", fmt::format("{},{}", cell.row(), cell.col())}});
}

void require_support(const SolverInfo& solver, unsigned features) {
  if (auto reason = refusal(solver, features)) throw Error(std::move(*reason));
}

unsigned features_of(const Query& query, const Geometry& geometry) {
  const bool has_goal_set = geometry.reach(query.within) > 0 || (query.goals.size() > 1 && !query.all_goals);
  return (has_goal_set ? kGoalSets : 0U) | (query.max_expanded || query.timeout ? kBudgets : 0U) |
         (query.estimates.empty() ? 0U : kEstimates);
}

void check_goal_cost(std::string_view option, std::string_view text) {
  read_number(option, text, -kLargestAmount, kLargestAmount);
}

void check_goal_costs(std::span<const double> costs, size_t goals, double within, const Grid& grid) {
  if (costs.empty()) return;
  const Facts facts{{"option", "goal_costs"}};
  if (costs.size() != goals) {
    throw Error(Code::kBadValue,
                phrase("`goal_costs` has {} for {}; give one for each, in their order", counted(costs.size(), "cost"),
                       counted(goals, "goal")),
                facts);
  }
  for (const double cost : costs) {
    if (!(std::abs(cost) <= kLargestAmount)) check_goal_cost("goal_costs", fmt::format("{}", cost));
  }
  const double square = std::min(std::pow(2 * std::floor(within) + 1, 2), static_cast<double>(grid.cells()));
  if (within >= 1 && square * static_cast<double>(goals) > 2e7) {
    throw Error(
        Code::kOverLimit,
        phrase("`goal_costs` is over the limit of 20,000,000 cells in the squares around its goals; lower `within`"),
        facts);
  }
}

void check_query(const Query& query, const FittedMap& map) {
  const Grid& grid = map.grid();
  if (query.goals.empty())
    throw Error(Code::kMissingPoint, phrase("the query has no goal; add one to `goals`"), {{"point", "goal"}});
  require_on_map(query.start, grid.rows(), grid.cols(), "start");
  require_all_on_map(query.goals, grid, "goal");
  require_all_on_map(query.via, grid, "via point");
  require_amount("within", query.within);
  check_goal_costs(query.goal_costs, query.goals.size(), query.within, grid);
  if (!query.estimates.empty() && query.estimates.size() != grid.cells()) {
    throw Error(Code::kBadValue,
                phrase("`estimates` has {} for {}; give one for each cell, row by row",
                       counted(query.estimates.size(), "number"), counted(grid.cells(), "cell")),
                {{"option", "estimates"}});
  }
  require_amount("timeout", query.timeout.value_or(0));
  if (!query.anchor.empty()) find_option(query_options<Query>(), "anchor").validate(query);
  if (!query.heading.empty()) read_choice("heading", query.heading, kDirectionNames);
  if (!query.goal_heading.empty()) read_choice("goal_heading", query.goal_heading, kDirectionNames);
  for (size_t at = 0; !query.any_order && at < query.via.size(); ++at) {
    const Cell via = query.via[at];
    if (grid.open(via)) continue;
    throw Error(Code::kBlocked, fmt::format("via point {} is {}; move it to open ground", at + 1, map.why_blocked(via)),
                {{"cell", fmt::format("{},{}", via.row(), via.col())}});
  }
}

void check_matrix_size(size_t sources, size_t targets) {
  if (sources <= kMaxSide && targets <= kMaxSide && sources * targets <= 100'000'000) return;
  throw Error(Code::kOverLimit,
              "the matrix is over the limit of 65,535 points a side and 100,000,000 costs; ask for a part at a time");
}

void check_agent_count(size_t agents) {
  if (agents > agents::kMostAgents)
    throw Error(Code::kOverLimit, "the team is over the limit of 65,000 agents; plan for fewer");
}

}  // namespace gridpath
