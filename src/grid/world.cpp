#include "grid/world.hpp"

#include <cassert>

#include "grid/tobler.hpp"
#include "support/hash.hpp"

namespace gridpath {
namespace {

const Links& no_links() {
  static const Links kNone;
  return kNone;
}

/// 1.1 - 0.8 is a hair over 0.3, and more so where a file kept the heights as floats.
double with_allowance(double limit) { return limit * (1 + 1e-6); }

/// One way to have walked the cells of a route so far.
struct Walk {
  double cost = 0;
  double lost = 0;
  size_t diagonals = 0;
  size_t turns = 0;
  Direction heading = kNoDirection;
  /// The latest link, in a list of those that any walk took.
  size_t last_link = 0;

  /// Kahan's sum, so that routes of equal cost report the same number.
  void pay(double amount) {
    const double sum = cost + (amount + lost);
    lost = amount + lost - (sum - cost);
    cost = sum;
  }

  void turn_to(Direction direction, double turn_cost) {
    if (heading == kNoDirection || direction == kNoDirection || direction == heading) return;
    ++turns;
    pay(turn_cost);
  }
};

}  // namespace

World::World(const Grid& grid, Topography topography, const Links& links, const Rules& rules)
    : grid_(&grid),
      topography_(std::move(topography)),
      links_(&links),
      rules_(topography_.geometry.is_hex() ? rules.for_hexagons() : rules),
      barred_(topography_.barred ? topography_.barred->data() : nullptr),
      heights_(topography_.heights && rules.heeds_heights() ? topography_.heights->data() : nullptr),
      most_climb_(with_allowance(rules.max_climb)),
      most_drop_(with_allowance(rules.max_drop)),
      most_slope_(with_allowance(rules.max_slope)),
      has_seams_(geometry().floors > 1 || geometry().wrap != kNoWrap),
      is_hex_(geometry().is_hex() ? 1 : 0),
      line_shift_(shifts_rows(geometry().hex) ? 16 : 0),
      first_line_shifted_(is_shifted(geometry().hex, 0, 0) ? 1 : 0) {
  measure_strides();
  for (const Direction direction : kDirections) {
    for (const size_t shifted : {0, 1}) on_grid_[shifted][direction] = geometry().on_grid(direction, shifted == 1);
  }
  for (unsigned open = 0; open < legal_[0].size(); ++open) {
    if (!geometry().is_hex()) legal_[0][open] = rules_.legal_moves(open);
    for (const Direction direction : DirectionsIn(geometry().is_hex() ? geometry().directions() : 0)) {
      for (const size_t shifted : {0, 1})
        legal_[shifted][open] |= (open >> on_grid_[shifted][direction] & 1) << direction;
    }
  }
}

World::World(const Grid& grid, const Rules& rules) : World(grid, {Geometry(grid)}, no_links(), rules) {}

void World::measure_strides() {
  const Geometry& shape = geometry();
  row_mask_ = topography_.has_one_scale() ? 0 : ~0;
  std::vector<Strides> rows(row_mask_ == 0 ? 1 : shape.rows);
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (const Direction direction : DirectionsIn(0xFF | kKnightMoves)) {
      const int down = kRowStep[direction];
      const int across = kColStep[direction];
      const int other = shape.row_of(shape.find(0, row + down, 0).value_or(Cell(row, 0)));
      const double stretch = shape.width_at(row) * shape.width_at(other);
      const double run = shape.is_hex() ? 1 : std::sqrt(down * down + across * across * stretch);
      const double metres = topography_.metres_at(row, other);
      const double unit = rules_.walks ? metres * kBestWalkingPace : rules_.per_metre ? metres : 1;
      const double length = shape.widths || is_knight(direction) ? run : rules_.length(direction);
      rows[row][direction] = {length * unit, topography_.height_metres / (run * metres)};
      pace_ = std::min(pace_, unit);
    }
  }
  strides_ = std::make_shared<const std::vector<Strides>>(std::move(rows));
}

double World::brushed_cost(size_t from, Direction knight) const {
  const auto [straight, diagonal] = brushed_by(knight);
  return (grid_->cost_at(from + grid_->offset(straight)) + grid_->cost_at(from + grid_->offset(diagonal))) / 2;
}

double World::with_slope(double flat, double rise, const Stride& stride) const {
  if (rules_.walks) slow_for_slope<uint64_t>(flat, rise * stride.per_run);
  return flat + rules_.climb_cost * std::max(0.0, rise);
}

unsigned World::knight_moves(Cell cell, unsigned open_neighbours) const {
  unsigned moves = 0;
#pragma GCC unroll 8
  for (unsigned at = kFirstKnight; at < kDirectionLimit; ++at) {
    const auto knight = static_cast<Direction>(at);
    const auto [straight, diagonal] = brushed_by(knight);
    // Past an open neighbour there is at least the border.
    if ((~open_neighbours & (bit(straight) | bit(diagonal))) != 0) continue;
    const int row = geometry().row_of(cell) + kRowStep[knight];
    if (row >= 0 && row < geometry().rows && grid_->open(cell.row() + kRowStep[knight], cell.col() + kColStep[knight]))
      moves |= bit(knight);
  }
  return moves;
}

/// It obeys the arrows of its four cells, and keeps off those that have a link to a neighbour.
bool World::is_unbarred_knight(size_t from, Direction knight) const {
  const auto [straight, diagonal] = brushed_by(knight);
  const ptrdiff_t one = grid_->offset(straight);
  const ptrdiff_t other = grid_->offset(diagonal);
  const Links::Sides* const sides = links_->sides();
  const unsigned against = bit(diagonal);
  return std::ranges::none_of(std::array{from, from + one, from + other, from + one + other}, [&](size_t at) {
    return (barred_ != nullptr && (barred_[at] & against) != 0) ||
           (sides != nullptr && (sides[at].replaced | sides[at].shut_in) != 0);
  });
}

unsigned World::open_neighbours(Cell cell) const {
  unsigned open = 0;
  for (const Direction direction : kDirections) {
    const auto next = beside(cell, direction);
    if (next && grid_->open(*next)) open |= bit(direction);
  }
  return open;
}

/// A diagonal has two ways round, of two straight steps each. A thin wall across one counts as a wall on that side, and
/// one across both is not passed at its end at all.
bool World::passes_thin_walls(size_t from, size_t to, Direction direction) const {
  if (!is_diagonal(direction) || geometry().is_hex()) return true;
  const auto is_cut = [&](Direction first, Direction second) {
    return ((links_->sides()[from].shut_out & bit(first)) | (links_->sides()[to].shut_in & bit(second))) != 0;
  };
  const bool is_left_cut = is_cut(left_side(direction), right_side(direction));
  const bool is_right_cut = is_cut(right_side(direction), left_side(direction));
  if (is_left_cut == is_right_cut) return !is_left_cut;
  if (rules_.corners != Corners::kOne) return rules_.corners == Corners::kAlways;
  return grid_->open(beside(grid_->cell_at(from), is_left_cut ? right_side(direction) : left_side(direction)).value());
}

double World::cheapest_step() const {
  double cheapest = cheapest_move();
  for (const Link& link : links_->all()) cheapest = std::min(cheapest, link.cost);
  return cheapest;
}

double World::cheapest_paid_step() const {
  double cheapest = cheapest_move();
  for (const Link& link : links_->all()) cheapest = link.cost > 0 ? std::min(cheapest, link.cost) : cheapest;
  return cheapest;
}

bool World::steps_cost_alike() const {
  const auto is_alike = [&](const Link& link) { return link.cost == cheapest_move() || link.cost == HUGE_VAL; };
  return grid_->uniform() && !geometry().widths && !rules_.knights() && !rules_.walks &&
         (!rules_.per_metre || topography_.has_one_scale()) && (!rules_.diagonals() || rules_.diagonal_cost == 1) &&
         (!has_slopes() || rules_.climb_cost == 0) && std::ranges::all_of(links_->all(), is_alike);
}

bool World::goes_both_ways() const {
  return !has_arrows() && (!has_slopes() || rules_.max_climb == rules_.max_drop) &&
         std::ranges::all_of(links_->all(), &Link::both);
}

uint64_t World::fingerprint() const {
  uint64_t hash = grid_->fingerprint();
  if (is_plain()) return hash;
  std::vector<double> numbers{1.0 * geometry().floors,
                              1.0 * static_cast<int>(geometry().hex),
                              1.0 * static_cast<int>(geometry().wrap),
                              rules_.mean_cost ? 1.0 : 0.0,
                              rules_.max_climb,
                              rules_.max_drop,
                              rules_.climb_cost};
  for (const Links::Arc& arc : links_->arcs())
    numbers.insert(numbers.end(), {1.0 * bits_of(arc.here), 1.0 * bits_of(arc.there), links_->cost(arc)});
  // Release 1.1.0 kept the steps beside such links, so its indexes must not fit.
  if (links_->sides() != nullptr) numbers.push_back(1);
  if (!has_unit_steps() || rules_.max_slope < HUGE_VAL) {
    numbers.insert(numbers.end(), {rules_.max_slope, rules_.walks ? 1.0 : 0.0});
    hash = hash_of<Strides>(*strides_, hash);
  }
  if (has_arrows()) hash = hash_of<uint8_t>(*topography_.barred, hash);
  if (has_slopes()) hash = hash_of<double>(*topography_.heights, hash);
  return hash_of<double>(numbers, hash);
}

RouteMeasure measure(std::span<const Cell> route, const World& world, Headings headings) {
  const Rules& rules = world.rules();
  if (rules.turn_cost == 0) headings = {};
  if (route.empty() || (world.is_plain() && headings.first == kNoDirection && headings.last == kNoDirection))
    return measure(route, world.grid(), rules);
  // Each is the number of a step, and where the link before it is in this list. The first stands for none.
  std::vector<std::pair<size_t, size_t>> links(1);
  // The cheapest for each heading.
  std::vector<Walk> walks{{.heading = headings.first}};
  std::vector<Walk> longer;
  for (size_t at = 1; at < route.size(); ++at) {
    world.for_each_step_between(route[at - 1], route[at], [&](const World::Step& step) {
      for (Walk walk : walks) {
        const Direction heading = heading_after(step.direction);
        walk.pay(step.cost);
        walk.turn_to(heading, rules.turn_cost);
        walk.heading = heading;
        walk.diagonals += rules.diagonals() && heading != kNoDirection && is_diagonal(heading) ? 1 : 0;
        if (step.direction == kByLink) links.emplace_back(at - 1, std::exchange(walk.last_link, links.size()));
        const auto rival = std::ranges::find(longer, heading, &Walk::heading);
        if (rival == longer.end()) {
          longer.push_back(walk);
        } else if (walk.cost < rival->cost) {
          *rival = walk;
        }
      }
    });
    assert(!longer.empty());
    walks.swap(longer);
    longer.clear();
  }
  for (Walk& walk : walks) walk.turn_to(headings.last, rules.turn_cost);
  const Walk best = std::ranges::min(walks, {}, &Walk::cost);
  RouteMeasure result{best.cost, 0, route.size() - 1, best.turns};
  for (size_t link = best.last_link; link != 0; link = links[link].second)
    result.link_steps.push_back(links[link].first);
  std::ranges::reverse(result.link_steps);
  result.length = static_cast<double>(result.steps - result.link_steps.size() - best.diagonals) +
                  static_cast<double>(best.diagonals) * std::numbers::sqrt2;
  if (world.geometry().widths || rules.knights())
    result.length = metres_along(route, result.link_steps, {world.geometry()});
  return result;
}

double metres_along(std::span<const Cell> points, std::span<const size_t> link_steps, const Topography& topography) {
  const Geometry& geometry = topography.geometry;
  double metres = 0;
  for (size_t at = 1; at < points.size(); ++at) {
    if (std::ranges::binary_search(link_steps, at - 1)) continue;
    metres += std::sqrt(geometry.squared_distance(points[at - 1], points[at])) *
              topography.metres_at(geometry.row_of(points[at - 1]), geometry.row_of(points[at]));
  }
  return metres;
}

}  // namespace gridpath
