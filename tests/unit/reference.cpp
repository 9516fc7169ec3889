#include "reference.hpp"

#include "grid/grid_builder.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <queue>

namespace gridpath::test {
namespace {

double random_cost(Random& random, Ground ground) {
  switch (ground) {
    case Ground::kPlain: return 1;
    case Ground::kScaled: return 0.37;
    case Ground::kDigits: return random.chance(0.5) ? 1 : random.between(1, 9);
    case Ground::kFractions: return random.between(1, 40) * 0.125;
    case Ground::kReal: break;
  }
  return std::exp(random.between(-3000, 3000) / 1000.0);
}

std::optional<double> step_cost(const World& world, const Rules& rules, Cell from, int down, int across) {
  const int row = from.row() + down;
  const int col = from.col() + across;
  if (std::max(std::abs(down), std::abs(across)) != 1 || !world.open(row, col)) return std::nullopt;
  if (down == 0 || across == 0) return world.costs[row][col];
  const int walls = (world.open(row, from.col()) ? 0 : 1) + (world.open(from.row(), col) ? 0 : 1);
  const int allowed = rules.corners == Corners::kNever ? 0 : rules.corners == Corners::kOne ? 1 : 2;
  if (rules.moves == 4 || walls > allowed) return std::nullopt;
  return world.costs[row][col] * rules.diagonal_cost;
}

bool is_goal(const Query& query, Cell cell) {
  return std::ranges::any_of(query.goals, [&](Cell goal) { return distance(cell, goal) <= query.within; });
}

}  // namespace

World World::from_rows(const std::vector<std::string>& rows) {
  World world;
  for (const std::string& row : rows) {
    std::vector<double>& line = world.costs.emplace_back();
    for (const char symbol : row) line.push_back(symbol == '#' ? 0 : symbol == '.' ? 1 : symbol - '0');
  }
  return world;
}

std::vector<Cell> World::cells() const {
  std::vector<Cell> all(static_cast<size_t>(rows()) * cols());
  for (int at = 0; at < rows() * cols(); ++at) all[at] = {at / cols(), at % cols()};
  return all;
}

std::vector<Cell> World::walls() const {
  std::vector<Cell> all = cells();
  std::erase_if(all, [&](Cell cell) { return open(cell); });
  return all;
}

Map World::map() const {
  std::vector<double> flat;
  for (const auto& row : costs) flat.insert(flat.end(), row.begin(), row.end());
  return Map::from_costs(rows(), cols(), flat);
}

Grid World::grid() const {
  return Grid::from_costs(rows(), cols(), [&](int row, int col) { return costs[row][col]; });
}

std::string World::text() const {
  std::string drawn = "\n";
  for (const auto& row : costs) {
    for (const double cost : row) drawn += cost == 0 ? '#' : cost == 1 ? '.' : '~';
    drawn += '\n';
  }
  return drawn;
}

World random_world(Random& random, int rows, int cols, Ground ground) {
  World world{std::vector(rows, std::vector<double>(cols))};
  const double density = std::array{0.0, 0.02, 0.1, 0.2, 0.3, 0.42}[random.below(6)];
  for (const Cell cell : world.cells()) world[cell] = random.chance(density) ? 0 : random_cost(random, ground);
  for (int blocks = density < 0.15 ? random.below(2 + rows * cols / 60) : 0; blocks > 0; --blocks) {
    const Cell corner = random_cell(random, world);
    const int height = random.chance(0.4) ? 1 : random.between(1, 9);
    const int width = height == 1 ? random.between(1, 20) : random.between(1, 3);
    for (int row = corner.row(); row < std::min(rows, corner.row() + height); ++row) {
      for (int col = corner.col(); col < std::min(cols, corner.col() + width); ++col) world.costs[row][col] = 0;
    }
  }
  return world;
}

Cell random_cell(Random& random, const World& world) {
  const int row = random.below(world.rows());
  return {row, random.below(world.cols())};
}

Cell random_open_cell(Random& random, const World& world) {
  Cell cell = random_cell(random, world);
  for (int tries = 0; tries < 50 && !world.open(cell); ++tries) cell = random_cell(random, world);
  return cell;
}

std::vector<Rules> all_rules() {
  std::vector<Rules> rules{{4}};
  for (const Corners corners : {Corners::kNever, Corners::kOne, Corners::kAlways}) {
    for (const double diagonal : {std::numbers::sqrt2, 1.0, 1.3, 2.0}) rules.push_back({8, diagonal, corners});
  }
  return rules;
}

std::string describe(const Rules& rules) {
  return fmt::format("--moves {} --diagonal-cost {} --corners {} --turn-cost {}", rules.moves, rules.diagonal_cost,
                     kCornerNames[static_cast<size_t>(rules.corners)], rules.turn_cost);
}

std::string describe(const Query& query) {
  std::string text = fmt::format("--start {},{} --within {}", query.start.row(), query.start.col(), query.within);
  for (const Cell goal : query.goals) text += fmt::format(" --goal {},{}", goal.row(), goal.col());
  for (const Cell via : query.via) text += fmt::format(" --via {},{}", via.row(), via.col());
  return text;
}

double distance(Cell from, Cell to) {
  const int down = to.row() - from.row();
  const int across = to.col() - from.col();
  return std::sqrt(down * down + across * across);
}

std::vector<double> reference_costs(const World& world, const Rules& rules, Cell start, const std::vector<Cell>& via) {
  constexpr int kNoHeading = 4;
  const size_t cells = static_cast<size_t>(world.rows()) * world.cols();
  std::vector<double> best(cells, INFINITY);
  std::vector<bool> done(cells * 9 * (via.size() + 1));
  using State = std::tuple<double, Cell, int, size_t>;
  std::priority_queue<State, std::vector<State>, std::greater<>> open;
  if (world.open(start)) open.emplace(0, start, kNoHeading, 0);
  while (!open.empty()) {
    auto [cost, cell, heading, leg] = open.top();
    open.pop();
    while (leg < via.size() && via[leg] == cell) ++leg;
    const size_t number = static_cast<size_t>(cell.row()) * world.cols() + cell.col();
    const size_t state = (leg * cells + number) * 9 + (rules.turn_cost > 0 ? heading : 0);
    if (done[state]) continue;
    done[state] = true;
    if (leg == via.size()) best[number] = std::min(best[number], cost);
    for (int next = 0; next < 9; ++next) {
      const auto step = step_cost(world, rules, cell, next / 3 - 1, next % 3 - 1);
      const double turn = heading != kNoHeading && heading != next ? rules.turn_cost : 0;
      if (step)
        open.emplace(cost + *step + turn, Cell(cell.row() + next / 3 - 1, cell.col() + next % 3 - 1), next, leg);
    }
  }
  return best;
}

std::optional<double> reference_optimum(const World& world, const Rules& rules, const Query& query) {
  const std::vector<double> costs = reference_costs(world, rules, query.start, query.via);
  double best = INFINITY;
  for (const Cell cell : world.cells()) {
    if (is_goal(query, cell)) best = std::min(best, costs[cell.row() * world.cols() + cell.col()]);
  }
  return std::isinf(best) ? std::nullopt : std::optional(best);
}

std::optional<double> reference_route_cost(const World& world, const Rules& rules, const Route& route) {
  double cost = 0;
  std::pair heading{0, 0};
  for (size_t at = 1; at < route.size(); ++at) {
    const std::pair move{route[at].row() - route[at - 1].row(), route[at].col() - route[at - 1].col()};
    const auto step = step_cost(world, rules, route[at - 1], move.first, move.second);
    if (!step) return std::nullopt;
    cost += *step + (at > 1 && move != heading ? rules.turn_cost : 0);
    heading = move;
  }
  return cost;
}

World reference_footprint(const World& world, const Footprint& footprint) {
  World fitted = world;
  const std::vector<Cell> walls = world.walls();
  for (const Cell cell : world.cells()) {
    double beyond = INFINITY;
    for (const Cell wall : walls) beyond = std::min(beyond, distance(cell, wall) - footprint.radius);
    if (beyond <= 0) fitted[cell] = 0;
    if (beyond > 0 && beyond < footprint.wall_margin)
      fitted[cell] *= 1 + 4 * std::pow(1 - beyond / footprint.wall_margin, 2);
  }
  return fitted;
}

std::optional<double> reference_segment_cost(const World& world, Cell from, Cell to, bool slips) {
  // Progress along the segment runs from 0 to `whole`, on a scale where every cell's edge falls on a whole number.
  const int down = to.row() - from.row();
  const int across = to.col() - from.col();
  const int whole = 2 * std::max(1, std::abs(down)) * std::max(1, std::abs(across));
  const auto inside = [&](int offset, int extent) {
    if (extent == 0) return offset == 0 ? std::pair(0, whole) : std::pair(0, -1);
    const int one = (2 * offset - 1) * (whole / 2 / extent);
    const int other = (2 * offset + 1) * (whole / 2 / extent);
    return std::pair(std::max(0, std::min(one, other)), std::min(whole, std::max(one, other)));
  };
  double cost = 0;
  std::vector<int> walls_touched_at;
  for (const Cell cell : world.cells()) {
    const auto [row_in, row_out] = inside(cell.row() - from.row(), down);
    const auto [col_in, col_out] = inside(cell.col() - from.col(), across);
    const int enters = std::max(row_in, col_in);
    const int leaves = std::min(row_out, col_out);
    if (enters < leaves && !world.open(cell)) return std::nullopt;
    if (enters < leaves) cost += world.costs[cell.row()][cell.col()] * (leaves - enters) / whole * distance(from, to);
    if (enters != leaves || world.open(cell)) continue;
    if (!slips && std::ranges::count(walls_touched_at, enters) > 0) return std::nullopt;
    walls_touched_at.push_back(enters);
  }
  return cost;
}

void expect_sound(const World& world, const Rules& rules, const Query& query, const Answer& answer) {
  const Route& route = answer.path;
  const double optimum = reference_optimum(world, rules, query).value_or(INFINITY);
  ASSERT_EQ(answer.status == Status::kFound, std::isfinite(optimum)) << name_of(answer.status);
  ASSERT_EQ(route.empty(), std::isinf(optimum));
  if (route.empty()) return;
  EXPECT_EQ(route.front(), query.start);
  EXPECT_TRUE(is_goal(query, route.back()));
  auto passed = route.begin();
  for (const Cell via : query.via) passed = std::find(passed, route.end(), via);
  EXPECT_NE(passed, route.end()) << "a via point was missed";
  const double cost = reference_route_cost(world, rules, route).value_or(NAN);
  ASSERT_FALSE(std::isnan(cost)) << "a step is illegal";
  EXPECT_NEAR(answer.cost, cost, cost * 1e-9);
  EXPECT_GE(cost, optimum * (1 - 1e-9));
  if (answer.bound) {
    EXPECT_LE(cost, optimum * *answer.bound * (1 + 1e-9));
  }
}

}  // namespace gridpath::test
