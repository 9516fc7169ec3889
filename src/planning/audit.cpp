#include "planning/audit.hpp"

#include <fmt/format.h>

#include <cmath>

#include "support/error.hpp"

namespace gridpath {
namespace {

/// Which way a step goes on the page: the signs of down and across. Zeros where there is no heading.
using Bearing = std::pair<int, int>;

Bearing bearing_named(std::string_view name) {
  const auto has = [&](char letter) { return name.find(letter) != std::string_view::npos ? 1 : 0; };
  return {has('s') - has('n'), has('e') - has('w')};
}

/// Reads only the world's data.
class Auditor {
 public:
  explicit Auditor(const World& world)
      : grid_(world.grid()),
        rules_(world.rules()),
        land_(world.topography()),
        shape_(land_.geometry),
        links_(world.links()) {}

  /// Each way to get from one cell to the next, with its cost. `fault` says why a step is none of them.
  std::vector<std::pair<Bearing, double>> ways(Cell from, Cell to, std::string_view& fault) const {
    std::vector<std::pair<Bearing, double>> found;
    fault = grid_.contains(to) ? "enters a wall" : "leaves the map";
    if (!grid_.contains(to) || !grid_.open(to)) return found;
    fault = from == to ? "stays where it is" : "is not to a neighbour";
    if (const int down = to.row() - from.row(), across = to.col() - from.col();
        rules_.knights() && std::abs(down * across) == 2 && beside(from, down, across) == to) {
      const std::array passed{from, *beside(from, down / 2, across / 2), *beside(to, -down / 2, -across / 2), to};
      fault = knight_fault(passed, {down > 0 ? 1 : -1, across > 0 ? 1 : -1});
      const double mean = (grid_.cost(from) + grid_.cost(passed[1]) + grid_.cost(passed[2]) + grid_.cost(to)) / 4;
      if (fault.empty())
        found.emplace_back(Bearing{},
                           priced(from, to, rules_.mean_cost ? mean : grid_.cost(to), run(from, to, down, across)));
    }
    for (int move = 0; move < 9; ++move) {
      const int down = move / 3 - 1;
      const int across = move % 3 - 1;
      if (beside(from, down, across) != to || !touches(from, down, across)) continue;
      const auto [y, x] = offset(from, down, across);
      const Bearing way{y > 0.1 ? 1 : y < -0.1 ? -1 : 0, x > 0.1 ? 1 : x < -0.1 ? -1 : 0};
      const std::string_view own = step_fault(from, to, way);
      if (own.empty()) {
        found.emplace_back(way, step_cost(from, to, way));
      } else {
        fault = own;
      }
    }
    if (const auto cost = link_cost(from, to); cost && std::isfinite(*cost)) found.emplace_back(Bearing{}, *cost);
    return found;
  }

  /// Which of the query's points the route leaves out; empty if none.
  [[nodiscard]] std::string missed_point(const Query& query, std::span<const Cell> route) const {
    // Goals come after any via points that keep their order.
    auto rest = route.begin();
    for (const Cell via : query.via) {
      const auto at = std::find(rest, route.end(), via);
      if (at == route.end())
        return query.any_order ? "the via point " + mention(via) : "a via point, or takes them in another order";
      if (!query.any_order) rest = at;
    }
    for (size_t at = 0; query.all_goals && at < query.goals.size(); ++at) {
      const Cell goal = query.goals[at];
      if (std::any_of(rest, route.end(), [&](Cell cell) { return is_near(goal, cell, query.within); })) continue;
      return fmt::format("the goal {}{}", mention(goal), rest == route.begin() ? "" : " after its last via point");
    }
    return "";
  }

  /// What it costs to end here: that of the cheapest goal that counts. Infinity if none does.
  [[nodiscard]] double cost_of_ending(const Query& query, Cell end) const {
    double least = HUGE_VAL;
    for (size_t at = 0; at < query.goals.size(); ++at) {
      if (is_near(query.goals[at], end, query.within))
        least = std::min(least, query.goal_costs.empty() ? 0 : query.goal_costs[at]);
    }
    return least;
  }

 private:
  /// The least of any that lead this way.
  [[nodiscard]] std::optional<double> link_cost(Cell from, Cell to) const {
    std::optional<double> least;
    for (const Links::Arc& arc : links_.at(from, Flow::kForward)) {
      if (arc.there == to) least = std::min(least.value_or(HUGE_VAL), links_.cost(arc));
    }
    return least;
  }
  [[nodiscard]] bool is_shut(Cell from, Cell to) const { return link_cost(from, to) == HUGE_VAL; }

  [[nodiscard]] bool is_near(Cell goal, Cell cell, double within) const {
    return goal == cell || (within > 0 && distance(goal, cell) <= within + 1e-6);
  }

  [[nodiscard]] std::optional<Cell> beside(Cell cell, int down, int across) const {
    int row = cell.row() % shape_.rows + down;
    int col = cell.col() + across;
    if (shape_.wraps_rows()) row = (row + shape_.rows) % shape_.rows;
    if (shape_.wraps_cols()) col = (col + shape_.cols) % shape_.cols;
    if (row < 0 || row >= shape_.rows || col < 0 || col >= shape_.cols) return std::nullopt;
    return Cell(cell.row() - cell.row() % shape_.rows + row, col);
  }

  /// From a cell's centre to that of the cell so many rows and columns on: down, and across.
  [[nodiscard]] std::pair<double, double> offset(Cell cell, int down, int across) const {
    constexpr double kBetweenLines = std::numbers::sqrt3 / 2;
    const auto shift = [&](int line) {
      return (line % 2 != 0) == (shape_.hex == Hex::kOddR || shape_.hex == Hex::kOddQ) ? 0.5 : 0;
    };
    const int row = cell.row() % shape_.rows;
    if (shifts_rows(shape_.hex)) return {down * kBetweenLines, across + shift(row + down) - shift(row)};
    if (shifts_cols(shape_.hex)) return {down + shift(cell.col() + across) - shift(cell.col()), across * kBetweenLines};
    return {down, across};
  }

  [[nodiscard]] bool touches(Cell cell, int down, int across) const {
    const auto [y, x] = offset(cell, down, across);
    return std::hypot(y, x) > 0.5 && std::hypot(y, x) < (shape_.is_hex() ? 1.1 : 1.5);
  }

  /// In steps north or south, between two cells that are so far apart.
  [[nodiscard]] double run(Cell from, Cell to, double down, double across) const {
    return std::hypot(
        down, across * std::sqrt(shape_.width_at(from.row() % shape_.rows) * shape_.width_at(to.row() % shape_.rows)));
  }
  [[nodiscard]] double metres(Cell from, Cell to, double length) const {
    return length * land_.metres_at(from.row() % shape_.rows, to.row() % shape_.rows);
  }
  [[nodiscard]] double run(Cell from, Cell to, Bearing way) const {
    return shape_.is_hex() ? 1 : run(from, to, way.first, way.second);
  }

  [[nodiscard]] double distance(Cell from, Cell to) const {
    double least = HUGE_VAL;
    for (int turn = 0; turn < 9 && from.row() / shape_.rows == to.row() / shape_.rows; ++turn) {
      const auto [y, x] = offset(from, to.row() - from.row() + (shape_.wraps_rows() ? (turn / 3 - 1) * shape_.rows : 0),
                                 to.col() - from.col() + (shape_.wraps_cols() ? (turn % 3 - 1) * shape_.cols : 0));
      least = std::min(least, run(from, to, y, x));
    }
    return least;
  }

  [[nodiscard]] double rise(Cell from, Cell to) const {
    return land_.heights ? (*land_.heights)[grid_.index(to)] - (*land_.heights)[grid_.index(from)] : 0;
  }

  [[nodiscard]] bool is_slanted(Bearing way) const { return way.first != 0 && way.second != 0 && !shape_.is_hex(); }

  [[nodiscard]] double slope(Cell from, Cell to, double length) const {
    return rise(from, to) * land_.height_metres / metres(from, to, length);
  }

  [[nodiscard]] bool is_against_arrow(Cell cell, Bearing way) const {
    return land_.barred && ((*land_.barred)[grid_.index(cell)] &
                            (bit(direction_of(way.first, 0)) | bit(direction_of(0, way.second)))) != 0;
  }

  [[nodiscard]] std::string_view slope_fault(Cell from, Cell to, double length) const {
    if (rise(from, to) > rules_.max_climb * (1 + 1e-6)) return "climbs too far";
    if (-rise(from, to) > rules_.max_drop * (1 + 1e-6)) return "drops too far";
    return std::abs(slope(from, to, length)) > rules_.max_slope * (1 + 1e-6) ? "is too steep" : "";
  }

  [[nodiscard]] std::string_view knight_fault(const std::array<Cell, 4>& passed, Bearing way) const {
    for (const Cell cell : passed) {
      if (!grid_.open(cell)) return "brushes a wall";
      if (is_against_arrow(cell, way)) return "goes against an arrow";
      const Links::Sides own = links_.sides() != nullptr ? links_.sides()[grid_.index(cell)] : Links::Sides{};
      if (own.replaced != 0 || own.shut_in != 0) return "is a knight's move beside a door or a thin wall";
    }
    const Cell from = passed.front();
    const Cell to = passed.back();
    return slope_fault(from, to, run(from, to, to.row() - from.row(), to.col() - from.col()));
  }

  [[nodiscard]] std::string_view step_fault(Cell from, Cell to, Bearing way) const {
    const auto [down, across] = way;
    if (is_against_arrow(from, way) || is_against_arrow(to, way)) return "goes against an arrow";
    if (const std::string_view fault = slope_fault(from, to, run(from, to, way)); !fault.empty()) return fault;
    if (link_cost(from, to)) return is_shut(from, to) ? "goes through a thin wall" : "is a link";
    if (!is_slanted(way)) return "";
    if (rules_.moves == 4) return "is diagonal";
    int open_sides = 0;
    int cut_sides = 0;
    for (const Cell side : {*beside(from, down, 0), *beside(from, 0, across)}) {
      const bool is_cut = is_shut(from, side) || is_shut(side, to);
      cut_sides += is_cut ? 1 : 0;
      open_sides += grid_.open(side) && !is_cut ? 1 : 0;
    }
    if (cut_sides == 2) return "goes through a thin wall";
    const int needed = rules_.corners == Corners::kNever ? 2 : rules_.corners == Corners::kOne ? 1 : 0;
    return open_sides < needed ? "cuts a corner" : "";
  }

  [[nodiscard]] double step_cost(Cell from, Cell to, Bearing way) const {
    const double ground = rules_.mean_cost ? grid_.cost(from) / 2 + grid_.cost(to) / 2 : grid_.cost(to);
    return priced(from, to, ground, shape_.widths ? run(from, to, way) : is_slanted(way) ? rules_.diagonal_cost : 1);
  }

  [[nodiscard]] double priced(Cell from, Cell to, double ground, double length) const {
    double cost = ground * (rules_.per_metre ? metres(from, to, length) : length);
    if (rules_.walks) cost *= 0.6 * std::exp(std::min(600.0, 3.5 * std::abs(slope(from, to, length) + 0.05)));
    return cost + (rise(from, to) > 0 ? rules_.climb_cost * rise(from, to) : 0);
  }

  const Grid& grid_;
  const Rules& rules_;
  const Topography& land_;
  const Geometry& shape_;
  const Links& links_;
};

}  // namespace

Judgement walk(const World& world, const Query& query, std::span<const Cell> path, bool must_arrive) {
  const auto illegal = [](std::string why, std::optional<size_t> step = {}) {
    return Judgement{.illegal_step = step, .fault = Notice{Code::kWrongAnswer, std::move(why)}};
  };
  if (path.front() != query.start) {
    const char* const hint = path.back() == query.start ? "; it runs backward"
                             : path.front() == Cell(query.start.col(), query.start.row())
                                 ? "; its two numbers may be swapped"
                                 : "";
    return illegal(fmt::format("the route does not begin on the start, {}{}", mention(query.start), hint));
  }
  if (!world.grid().open(path.front())) return illegal("the route begins on a wall");
  const Auditor auditor(world);
  // The least that the route can have cost so far, for each way that it may now face.
  std::vector<std::pair<Bearing, long double>> costs{{bearing_named(query.heading), 0}};
  const auto cost_facing = [&](Bearing way) {
    long double least = HUGE_VAL;
    for (const auto& [before, cost] : costs)
      least = std::min(least,
                       cost + (before != way && before != Bearing{} && way != Bearing{} ? world.rules().turn_cost : 0));
    return least;
  };
  for (size_t step = 1; step < path.size(); ++step) {
    std::string_view fault;
    std::vector<std::pair<Bearing, long double>> next;
    for (const auto& [way, cost] : auditor.ways(path[step - 1], path[step], fault))
      next.emplace_back(way, cost_facing(way) + cost);
    if (next.empty()) {
      const std::string to = world.grid().contains(path[step]) ? " to " + mention(path[step]) : "";
      return illegal(fmt::format("step {} {}, from {}{}", step, fault, mention(path[step - 1]), to), step);
    }
    costs = std::move(next);
  }
  if (const std::string missed = must_arrive ? auditor.missed_point(query, path) : ""; !missed.empty())
    return illegal("the route misses " + missed);
  const double ending = must_arrive ? auditor.cost_of_ending(query, path.back()) : 0;
  if (ending == HUGE_VAL)
    return illegal(fmt::format("the route ends on {}, which is not the goal", mention(path.back())));
  return {
      .legal = true,
      .cost = static_cast<double>(cost_facing(must_arrive ? bearing_named(query.goal_heading) : Bearing{})) + ending};
}

std::optional<std::string> find_route_fault(const World& world, const Query& query, const Answer& answer) {
  if (answer.path.empty()) return answer.found() ? std::optional("the route is empty") : std::nullopt;
  Judgement walked = walk(world, query, answer.path, answer.found());
  // Where a line has no cells for its waypoints, it is the line that has the cost.
  if (!walked.fault && !answer.line.empty() && answer.waypoints.empty())
    walked = walk(world, query, answer.line, answer.found());
  if (walked.fault) return walked.fault->text();
  if (std::abs(*walked.cost - answer.cost) <= std::abs(*walked.cost) * 1e-9) return std::nullopt;
  return fmt::format("the route costs {}, not the {} reported", *walked.cost, answer.cost);
}

}  // namespace gridpath
