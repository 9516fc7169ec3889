#include "world_reference.hpp"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <map>
#include <queue>
#include <set>

namespace gridpath::test {
namespace {

/// Down and across, of a cell that may lie past an edge.
std::pair<double, double> centre_on_page(const std::string& hex, int row, int col) {
  const auto shift = [&](int line) { return (std::abs(line) % 2 == 1) == hex.starts_with("odd") ? 0.5 : 0.0; };
  if (hex.ends_with('r')) return {row * std::sqrt(0.75), col + shift(row)};
  if (hex.ends_with('q')) return {row + shift(col), col * std::sqrt(0.75)};
  return {row, col};
}

bool wraps(const Realm& realm, std::string_view lines) {
  return realm.layout.wrap == lines || realm.layout.wrap == "both";
}

std::optional<Cell> cell_beside(const Realm& realm, Cell cell, int down, int across) {
  const int rows = realm.rows();
  const int cols = realm.cells.cols();
  const int row = wraps(realm, "rows") ? (cell.row() % rows + down + 9 * rows) % rows : cell.row() % rows + down;
  const int col = wraps(realm, "cols") ? (cell.col() + across + 9 * cols) % cols : cell.col() + across;
  if (row < 0 || row >= rows || col < 0 || col >= cols) return std::nullopt;
  return Cell(cell.row() / rows * rows + row, col);
}

std::vector<std::optional<Cell>> cells_under(const Realm& realm, Cell cell) {
  const int size = realm.options.unit_size;
  std::vector<std::optional<Cell>> under(static_cast<size_t>(size) * size);
  for (int at = 0; at < size * size; ++at) under[at] = cell_beside(realm, cell, at / size, at % size);
  return under;
}

double height_of(const Realm& realm, Cell cell) {
  double highest = -HUGE_VAL;
  for (const auto under : cells_under(realm, cell))
    highest = std::max(highest, realm.layout.heights.empty() ? 0 : realm.layout.heights[realm.number(under.value())]);
  return highest;
}

bool goes_against_arrow(const Realm& realm, Cell cell, const std::string& heading) {
  static const std::map<std::string, char> forbidden{{"up", 's'}, {"down", 'n'}, {"left", 'e'}, {"right", 'w'}};
  const auto under = cells_under(realm, cell);
  return std::ranges::any_of(realm.layout.one_way, [&](const OneWay& arrow) {
    return std::ranges::count(under, arrow.cell) > 0 &&
           heading.find(forbidden.at(arrow.direction)) != std::string::npos;
  });
}

/// The least cost of the links that lead from each cell to another.
using LinkCosts = std::map<std::pair<Cell, Cell>, double>;

LinkCosts link_costs_of(const Realm& realm) {
  LinkCosts costs;
  const auto add = [&](Cell from, Cell to, double cost) {
    double& least = costs.try_emplace({from, to}, cost).first->second;
    least = std::min(least, cost);
  };
  for (const auto& [from, to, cost, both] : realm.layout.links) {
    add(from, to, cost);
    if (both) add(to, from, cost);
  }
  return costs;
}

bool can_pass_corner(const Realm& realm, const World& ground, const LinkCosts& links, Cell from, int down, int across) {
  const auto is_shut = [&](Cell one, Cell other) {
    return links.contains({one, other}) && std::isinf(links.at({one, other}));
  };
  int hindered = 0;
  int cut = 0;
  for (const Cell side : {cell_beside(realm, from, down, 0).value(), cell_beside(realm, from, 0, across).value()}) {
    const bool is_cut = is_shut(from, side) || is_shut(side, cell_beside(realm, from, down, across).value());
    cut += is_cut ? 1 : 0;
    hindered += is_cut || !ground.open(side) ? 1 : 0;
  }
  return cut < 2 && hindered <= (realm.options.corners == "never" ? 0 : realm.options.corners == "one" ? 1 : 2);
}

/// For a step of this length, in steps north or south, that pays this for the ground.
std::optional<Realm::Edge> edge_over_heights(const Realm& realm, Cell from, Realm::Edge edge, double paid,
                                             double length) {
  const Options& options = realm.options;
  const double rise = height_of(realm, edge.to) - height_of(realm, from);
  const double slope = rise / (length * realm.metres());
  if (rise > options.max_climb.value_or(INFINITY) || -rise > options.max_drop.value_or(INFINITY) ||
      std::abs(slope) > options.max_slope.value_or(INFINITY))
    return std::nullopt;
  const double kilometres_an_hour = 6 * std::exp(-3.5 * std::abs(slope + 0.05));
  const double unit = !options.walk.empty()         ? realm.metres() / (kilometres_an_hour / 3.6)
                      : options.cost_per == "metre" ? realm.metres()
                                                    : 1;
  edge.cost *= paid * unit;
  edge.cost += options.climb_cost * std::max(0.0, rise);
  return edge;
}

std::optional<Realm::Edge> knights_edge(const Realm& realm, const World& ground, const LinkCosts& links, Cell from,
                                        int down, int across) {
  const std::string heading = std::string(down < 0 ? "n" : "s") + (across < 0 ? "w" : "e");
  const auto has_door = [&](Cell cell) {
    return std::ranges::any_of(links, [&](const auto& link) {
      const auto [one, other] = link.first;
      const bool touch = one.row() / realm.rows() == other.row() / realm.rows() &&
                         std::abs(one.row() - other.row()) < 2 && std::abs(one.col() - other.col()) < 2;
      return touch && (one == cell || (other == cell && std::isinf(link.second)));
    });
  };
  // The line passes the cells that lie a third and two thirds along it.
  std::optional<Cell> cell;
  double sum = 0;
  for (int third = 0; third <= 3; ++third) {
    cell = cell_beside(realm, from, static_cast<int>(std::round(down * third / 3.0)),
                       static_cast<int>(std::round(across * third / 3.0)));
    if (!cell || !ground.open(*cell) || goes_against_arrow(realm, *cell, heading) || has_door(*cell))
      return std::nullopt;
    sum += ground.costs[cell->row()][cell->col()];
  }
  const double length = std::hypot(down, across * realm.width());
  return edge_over_heights(realm, from, {*cell, length, heading},
                           realm.options.step_cost == "mean" ? sum / 4 : ground.costs[cell->row()][cell->col()],
                           length);
}

std::optional<Realm::Edge> edge_beside(const Realm& realm, const World& ground, const LinkCosts& links, Cell from,
                                       int down, int across) {
  const Options& options = realm.options;
  const auto to = cell_beside(realm, from, down, across);
  if (!to || !ground.open(*to) || links.contains({from, *to})) return std::nullopt;
  const auto [y, x] = centre_on_page(realm.layout.hex, from.row() % realm.rows(), from.col());
  const auto [next_y, next_x] = centre_on_page(realm.layout.hex, from.row() % realm.rows() + down, from.col() + across);
  const double apart = std::hypot(next_y - y, next_x - x);
  const bool diagonal = apart > 1.1;
  if (apart < 0.1 || (diagonal && (!realm.layout.hex.empty() || options.moves == 4))) return std::nullopt;
  if (diagonal && !can_pass_corner(realm, ground, links, from, down, across)) return std::nullopt;
  const auto part = [](double change, const char* less, const char* more) {
    return std::string(change < -0.1 ? less : change > 0.1 ? more : "");
  };
  const std::string heading = part(next_y - y, "n", "s") + part(next_x - x, "w", "e");
  if (goes_against_arrow(realm, from, heading) || goes_against_arrow(realm, *to, heading)) return std::nullopt;
  const double entered = ground.costs[to->row()][to->col()];
  const double paid = options.step_cost == "mean" ? (entered + ground.costs[from.row()][from.col()]) / 2 : entered;
  const double length = std::hypot(next_y - y, (next_x - x) * realm.width());
  return edge_over_heights(realm, from,
                           {*to,
                            realm.width() != 1 ? length
                            : diagonal         ? options.diagonal_cost
                                               : 1,
                            heading},
                           paid, length);
}

double cost_of_turn(const Realm& realm, const std::string& from, const std::string& to) {
  return from.empty() || to.empty() || from == to ? 0 : realm.options.turn_cost;
}

void add_random_layout(Realm& realm, Random& random, double chance) {
  Layout& layout = realm.layout;
  const std::vector<Cell> all = realm.cells.cells();
  const int links = random.chance(layout.floors > 1 ? 0.9 : chance) ? random.between(1, 6) : 0;
  for (int count = 0; count < links; ++count) {
    const Link link{random_open_cell(random, realm.cells), random_open_cell(random, realm.cells),
                    std::array{0.0, 0.01, 0.5, 1.0, 1.0, 3.0, 12.0, kShut}[random.below(8)], random.chance(0.5)};
    if (link.from != link.to && realm.cells.open(link.from) && realm.cells.open(link.to)) layout.links.push_back(link);
  }
  for (int count = random.chance(chance) ? random.between(1, 2 + static_cast<int>(all.size()) / 3) : 0; count > 0;
       --count) {
    const Link link = random_door(random, realm);
    if (link.from != link.to && realm.cells.open(link.from) && realm.cells.open(link.to)) layout.links.push_back(link);
  }
  const double arrows = random.chance(chance) ? std::array{0.05, 0.2, 0.6}[random.below(3)] : 0;
  for (const Cell cell : all) {
    if (random.chance(arrows))
      layout.one_way.push_back({cell, std::array{"up", "down", "left", "right"}[random.below(4)]});
  }
  if (!random.chance(chance)) return;
  for (size_t at = 0; at < all.size(); ++at) layout.heights.push_back(random.between(-4, 4) / 2.0);
  if (random.chance(0.5)) realm.options.max_climb = random.between(0, 6) / 2.0;
  if (random.chance(0.5)) realm.options.max_drop = random.between(0, 6) / 2.0;
  if (random.chance(0.5)) realm.options.climb_cost = random.between(1, 9) / 3.0;
}

void add_random_ground(Realm& realm, Random& random, double chance) {
  Options& options = realm.options;
  const bool has_true_lengths =
      realm.layout.hex.empty() && (options.moves == 4 || options.diagonal_cost == Options().diagonal_cost);
  if (has_true_lengths && options.turn_cost == 0 && realm.layout.wrap.empty() && random.chance(chance)) {
    options.moves = 16;
    options.diagonal_cost = Options().diagonal_cost;
  }
  if (!random.chance(chance)) return;
  const double width = has_true_lengths ? std::array{4, 8, 16, 16, 24, 48}[random.below(6)] : 16;
  realm.layout.transform = {width, 0, 0, 0, -16, 0};
  if (random.chance(0.3)) options.cost_per = "metre";
  if (realm.layout.heights.empty()) return;
  if ((has_true_lengths || !realm.layout.hex.empty()) && random.chance(0.6)) options.walk = "tobler";
  if (random.chance(0.5)) options.max_slope = random.between(5, 30) / 101.0;
}

}  // namespace

std::string Realm::text() const {
  std::string text = fmt::format(
      "floors {} hex {} wrap {} moves {} diagonal {} corners {} turn {} radius {} margin {} {} unit {} climb {} drop "
      "{} "
      "climb cost {} heights {}",
      layout.floors, layout.hex, layout.wrap, options.moves, options.diagonal_cost, options.corners, options.turn_cost,
      options.radius, options.wall_margin, options.step_cost, options.unit_size, options.max_climb.value_or(-1),
      options.max_drop.value_or(-1), options.climb_cost, fmt::join(layout.heights, ","));
  for (const auto& [from, to, cost, both] : layout.links)
    text += fmt::format(" link {},{}:{},{}:{}:{}", from.row(), from.col(), to.row(), to.col(), cost, both);
  for (const auto& [cell, direction] : layout.one_way)
    text += fmt::format(" {} {},{}", direction, cell.row(), cell.col());
  text += fmt::format(" transform {} per {} walk {} slope {}", fmt::join(layout.transform, ","), options.cost_per,
                      options.walk, options.max_slope.value_or(-1));
  return text + cells.text();
}

double Realm::distance_on_floor(Cell from, Cell to) const {
  const auto [y, x] = centre_on_page(layout.hex, from.row() % rows(), from.col());
  double least = INFINITY;
  for (int turn = 0; turn < 9; ++turn) {
    const auto [other_y, other_x] =
        centre_on_page(layout.hex, to.row() % rows() + (wraps(*this, "rows") ? (turn / 3 - 1) * rows() : 0),
                       to.col() + (wraps(*this, "cols") ? (turn % 3 - 1) * cells.cols() : 0));
    least = std::min(least, std::hypot(other_y - y, (other_x - x) * width()));
  }
  // Every square of a distance is a whole number of sixteenths.
  return std::sqrt(std::round(least * least * 16) / 16);
}

std::pair<int, double> Realm::remoteness(Cell from, Cell to) const {
  return {std::abs(from.row() / rows() - to.row() / rows()), distance_on_floor(from, to)};
}

bool Realm::is_goal(const Query& query, Cell cell) const {
  return std::ranges::any_of(query.goals,
                             [&](Cell goal) { return remoteness(goal, cell) <= std::pair(0, query.within); });
}

World Realm::fitted() const {
  World clear = cells;
  const std::vector<Cell> walls = options.radius + options.wall_margin > 0 ? cells.walls() : std::vector<Cell>();
  for (const Cell cell : cells.cells()) {
    double beyond = INFINITY;
    for (const Cell wall : walls) {
      if (wall.row() / rows() == cell.row() / rows())
        beyond = std::min(beyond, distance_on_floor(cell, wall) - options.radius);
    }
    if (beyond <= 0) clear[cell] = 0;
    if (beyond > 0 && beyond < options.wall_margin)
      clear[cell] *= 1 + 4 * std::pow(1 - beyond / options.wall_margin, 2);
  }
  World ground = clear;
  for (const Cell cell : cells.cells()) {
    for (const auto under : cells_under(*this, cell))
      ground[cell] = ground[cell] == 0 || !under || !clear.open(*under) ? 0 : std::max(ground[cell], clear[*under]);
  }
  return ground;
}

std::vector<std::vector<Realm::Edge>> Realm::edges() const {
  const World ground = fitted();
  const LinkCosts links = link_costs_of(*this);
  std::vector<std::vector<Edge>> all(cells.cells().size());
  for (const Cell from : cells.cells()) {
    for (int move = 0; move < 9 && ground.open(from); ++move) {
      if (const auto edge = edge_beside(*this, ground, links, from, move / 3 - 1, move % 3 - 1))
        all[number(from)].push_back(*edge);
    }
    for (int move = 0; move < 25 && options.moves == 16; ++move) {
      if (std::abs((move / 5 - 2) * (move % 5 - 2)) != 2) continue;
      if (const auto edge = knights_edge(*this, ground, links, from, move / 5 - 2, move % 5 - 2))
        all[number(from)].push_back(*edge);
    }
  }
  for (const auto& [from, to, cost, both] : layout.links) {
    if (!ground.open(from) || !ground.open(to) || std::isinf(cost)) continue;
    all[number(from)].push_back({to, cost, ""});
    if (both) all[number(to)].push_back({from, cost, ""});
  }
  return all;
}

void Realm::open_thin_walls_to_wide_units() {
  for (Link& link : layout.links) {
    const bool is_near = remoteness(link.from, link.to) < std::pair(0, std::hypot(1.1, width()));
    if (is_near && std::isinf(link.cost) && (options.unit_size > 1 || options.radius >= std::min(1.0, width())))
      link.cost = 7;
  }
}

Link random_door(Random& random, const Realm& realm) {
  const Cell cell = random_cell(random, realm.cells);
  const int aside = random.chance(0.5) ? 1 : -1;
  const bool is_level = random.chance(0.5);
  const int other = random.chance(0.15) ? 1 : 0;
  return {cell, cell_beside(realm, cell, is_level ? other : aside, is_level ? aside : other).value_or(cell),
          std::array{kShut, kShut, kShut, 0.0, 1.0, 8.0}[random.below(6)], random.chance(0.6)};
}

std::vector<double> reference_field(const Realm& realm, const FieldQuery& query) {
  const bool outward = !query.from.empty();
  const auto edges = realm.edges();
  std::vector<std::vector<std::pair<size_t, double>>> onward(edges.size());
  for (size_t from = 0; from < edges.size(); ++from) {
    for (const Realm::Edge& edge : edges[from])
      onward[outward ? from : realm.number(edge.to)].emplace_back(outward ? realm.number(edge.to) : from, edge.cost);
  }
  std::priority_queue<std::pair<double, size_t>, std::vector<std::pair<double, size_t>>, std::greater<>> open;
  const World ground = realm.fitted();
  const std::vector<Cell>& roots = outward ? query.from : query.goals;
  for (size_t at = 0; at < roots.size(); ++at) {
    for (const Cell cell : query.within > 0 ? ground.cells() : std::vector{roots[at]}) {
      if (ground.open(cell) && realm.remoteness(roots[at], cell) <= std::pair(0, query.within))
        open.emplace(query.goal_costs.empty() ? 0 : query.goal_costs[at], realm.number(cell));
    }
  }
  std::vector<double> best(edges.size(), INFINITY);
  while (!open.empty()) {
    const auto [cost, cell] = open.top();
    open.pop();
    if (std::isfinite(best[cell])) continue;
    best[cell] = cost;
    for (const auto& [next, step] : onward[cell]) open.emplace(cost + step, next);
  }
  return best;
}

void expect_sound(const Realm& realm, const FieldQuery& query, const Field& field) {
  const std::vector<double> costs = reference_field(realm, query);
  const auto edges = realm.edges();
  const bool outward = !query.from.empty();
  const auto slack = [&](double cost) { return 1e-9 * (std::abs(cost) + (query.goal_costs.empty() ? 0 : 100)); };
  size_t reached = 0;
  for (const Cell cell : realm.cells.cells()) {
    const double cost = costs[realm.number(cell)];
    if (std::isinf(cost) || cost > query.max_cost + slack(cost)) {
      ASSERT_EQ(field.cost(cell), kUnreachable) << cell.row() << "," << cell.col();
      continue;
    }
    ++reached;
    ASSERT_NEAR(field.cost(cell), cost, slack(cost)) << cell.row() << "," << cell.col();
    const std::optional<Cell> next = field.next(cell);
    double through = next ? INFINITY : query.goal_costs.empty() ? 0 : query.goal_costs.at(field.goal(cell).value());
    for (const Realm::Edge& edge : next ? edges[realm.number(outward ? *next : cell)] : std::vector<Realm::Edge>()) {
      if (edge.to == (outward ? cell : *next)) through = std::min(through, costs[realm.number(*next)] + edge.cost);
    }
    ASSERT_NEAR(through, cost, slack(cost)) << "the step from " << cell.row() << "," << cell.col();
    // This follows the steps, which must not go round in a ring.
    ASSERT_TRUE(field.goal(cell));
  }
  EXPECT_EQ(field.reached(), reached);
  EXPECT_EQ(field.cells().size(), reached);
}

Realm random_realm(Random& random, double chance, int most_rows, int most_cols) {
  Realm realm;
  Layout& layout = realm.layout;
  Options& options = realm.options;
  if (random.chance(chance)) layout.floors = random.between(2, 3);
  if (random.chance(chance)) layout.hex = std::array{"odd-r", "even-r", "odd-q", "even-q"}[random.below(4)];
  if (random.chance(chance)) layout.wrap = std::array{"rows", "cols", "both"}[random.below(3)];
  int rows = random.between(1, most_rows);
  int cols = random.between(1, most_cols);
  if (layout.hex.ends_with('r') && wraps(realm, "rows")) rows += rows % 2;
  if (layout.hex.ends_with('q') && wraps(realm, "cols")) cols += cols % 2;
  realm.cells = random_world(random, rows * layout.floors, cols,
                             kGrounds[random.chance(0.5) ? 0 : random.below(kGrounds.size())]);
  add_random_layout(realm, random, chance);
  const Rules rules = all_rules()[layout.hex.empty() && random.chance(0.6) ? random.below(13) : 1];
  std::tie(options.moves, options.diagonal_cost) = std::tie(rules.moves, rules.diagonal_cost);
  options.corners = kCornerNames[static_cast<size_t>(rules.corners)];
  if (random.chance(chance)) options.step_cost = "mean";
  if (random.chance(chance / 2) && layout.hex.empty()) options.unit_size = random.between(2, 3);
  if (random.chance(0.2)) options.turn_cost = random.between(1, 12) / 4.0;
  if (random.chance(0.12)) options.radius = random.between(2, 4) / 2.0;
  if (random.chance(0.1)) options.wall_margin = random.between(3, 6) / 2.0;
  add_random_ground(realm, random, chance);
  options.jobs = 1;
  realm.open_thin_walls_to_wide_units();
  return realm;
}

std::vector<double> reference_costs(const Realm& realm, const Query& query) {
  const auto edges = realm.edges();
  std::vector<double> best(edges.size(), INFINITY);
  using State = std::tuple<Cell, std::string, size_t>;
  std::set<State> done;
  std::priority_queue<std::pair<double, State>, std::vector<std::pair<double, State>>, std::greater<>> open;
  if (realm.fitted().open(query.start)) open.push({0, {query.start, query.heading, 0}});
  while (!open.empty()) {
    const double cost = open.top().first;
    auto [cell, heading, leg] = open.top().second;
    open.pop();
    while (leg < query.via.size() && query.via[leg] == cell) ++leg;
    if (!done.emplace(cell, realm.options.turn_cost > 0 ? heading : "", leg).second) continue;
    double& least = best[realm.number(cell)];
    if (leg == query.via.size()) least = std::min(least, cost + cost_of_turn(realm, heading, query.goal_heading));
    for (const Realm::Edge& edge : edges[realm.number(cell)])
      open.push({cost + edge.cost + cost_of_turn(realm, heading, edge.heading), {edge.to, edge.heading, leg}});
  }
  return best;
}

double reference_optimum(const Realm& realm, const Query& query) {
  const std::vector<double> costs = reference_costs(realm, query);
  double best = INFINITY;
  for (const Cell cell : realm.cells.cells()) {
    if (realm.is_goal(query, cell)) best = std::min(best, costs[realm.number(cell)]);
  }
  return best;
}

double reference_route_cost(const Realm& realm, const Route& route, const std::string& heading,
                            const std::string& goal_heading) {
  const auto edges = realm.edges();
  std::map<std::string, double> costs{{heading, 0}};
  const auto cost_facing = [&](const std::string& next) {
    double least = INFINITY;
    for (const auto& [before, cost] : costs) least = std::min(least, cost + cost_of_turn(realm, before, next));
    return least;
  };
  for (size_t at = 1; at < route.size(); ++at) {
    std::map<std::string, double> next;
    for (const Realm::Edge& edge : edges[realm.number(route[at - 1])]) {
      if (edge.to != route[at]) continue;
      double& cost = next.try_emplace(edge.heading, INFINITY).first->second;
      cost = std::min(cost, cost_facing(edge.heading) + edge.cost);
    }
    costs = next;
  }
  return cost_facing(goal_heading);
}

void expect_sound(const Realm& realm, const Query& query, const Answer& answer) {
  const Route& route = answer.path;
  const double optimum = reference_optimum(realm, query);
  ASSERT_EQ(answer.found(), std::isfinite(optimum)) << name_of(answer.status);
  ASSERT_EQ(route.empty(), std::isinf(optimum));
  if (route.empty()) return;
  EXPECT_EQ(route.front(), query.start);
  EXPECT_TRUE(realm.is_goal(query, route.back()));
  auto passed = route.begin();
  for (const Cell via : query.via) passed = std::find(passed, route.end(), via);
  EXPECT_NE(passed, route.end()) << "a via point was missed";
  const double cost = reference_route_cost(realm, route, query.heading, query.goal_heading);
  ASSERT_TRUE(std::isfinite(cost)) << "a step is illegal";
  EXPECT_NEAR(answer.cost, cost, cost * 1e-9);
  EXPECT_GE(cost, optimum * (1 - 1e-9));
  if (answer.bound) {
    EXPECT_LE(cost, optimum * *answer.bound * (1 + 1e-9));
  }
}

}  // namespace gridpath::test
