#include "planning/checks.hpp"

#include "support/option_table.hpp"

namespace gridpath {
namespace {

void require_all_on_map(std::span<const Cell> cells, const Grid& grid, std::string_view point) {
  for (const Cell cell : cells) require_on_map(cell, grid.rows(), grid.cols(), point);
}

/// Infinity will do.
void require_amount(std::string_view option, double amount) {
  if (!(amount >= 0)) read_number(option, fmt::format("{}", amount));
}

}  // namespace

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
              fmt::format("the cell {} cannot cost {}; give a positive number up to {}, or 0 for a wall", mention(cell),
                          cost, kMaxCost),
              {{"value", fmt::format("{}", cost)}, {"cell", fmt::format("{},{}", cell.row(), cell.col())}});
}

void require_support(const SolverInfo& solver, unsigned features) {
  if (auto reason = refusal(solver, features)) throw Error(std::move(*reason));
}

void check_query(const Query& query, const FittedMap& map, const SolverInfo& solver) {
  const Grid& grid = map.grid();
  if (query.goals.empty())
    throw Error(Code::kMissingPoint, phrase("the query has no goal; add one to `goals`"), {{"point", "goal"}});
  require_on_map(query.start, grid.rows(), grid.cols(), "start");
  require_all_on_map(query.goals, grid, "goal");
  require_all_on_map(query.via, grid, "via point");
  require_amount("within", query.within);
  require_amount("timeout", query.timeout.value_or(0));
  require_support(solver, features_of(grid, map.rules()) | features_of(query));
  if (query.smooth && (map.rules().corners == Corners::kAlways || !map.rules().true_diagonals())) {
    throw Error(Code::kUnsupported,
                phrase("`smooth` does not support `corners=always` or another `diagonal_cost`, as a segment has its "
                       "true length and never slips between walls; drop one of them"),
                {{"option", "smooth"}});
  }
  for (size_t at = 0; at < query.via.size(); ++at) {
    const Cell via = query.via[at];
    if (grid.open(via)) continue;
    throw Error(Code::kBlocked,
                fmt::format("via point {} is {}; move it to open ground", at + 1,
                            map.map().grid.open(via) ? phrase("within `radius` of a wall") : "on a wall"),
                {{"cell", fmt::format("{},{}", via.row(), via.col())}});
  }
}

void check_field_query(const FieldQuery& query, const Grid& grid) {
  require_amount("within", query.within);
  require_amount("max_cost", query.max_cost);
  if (!query.from.empty() && (!query.goals.empty() || query.within > 0)) {
    throw Error(Code::kBadValue,
                phrase("`from` counts costs outward, and `goals` and `within` toward a goal; give one or the other"),
                {{"option", "from"}});
  }
  if (query.from.empty() && query.goals.empty()) {
    throw Error(Code::kMissingPoint, phrase("the field has no goal; add one to `goals`, or a cell to `from`"),
                {{"point", "goal"}});
  }
  require_all_on_map(query.goals, grid, "goal");
  require_all_on_map(query.from, grid, "source");
}

}  // namespace gridpath
