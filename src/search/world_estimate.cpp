#include "search/world_estimate.hpp"

#include <map>

namespace gridpath {
namespace {

/// Of goals, and again of links. Working out the links' rests takes the square of this.
constexpr size_t kMostAims = 256;

}  // namespace

WorldEstimate::WorldEstimate(const World& world)
    : world_(world),
      geometry_(world.geometry()),
      metric_{{1.0 * geometry_.period().x, 1.0 * geometry_.period().y},
              {geometry_.weights().x / 4.0 * narrowest() * narrowest(), geometry_.weights().y / 4.0}},
      tile_rows_((geometry_.rows + kSide - 1) / kSide),
      tile_cols_((geometry_.cols + kSide - 1) / kSide),
      tiles_(geometry_.floors * tile_rows_ * tile_cols_) {
  for (uint32_t at = 0; at < Values().size(); ++at) {
    const Spot spot = geometry_.spot(at / kSide, at % kSide);
    in_tile_[0][at] = spot.x - geometry_.spot(0, 0).x;
    in_tile_[1][at] = spot.y - geometry_.spot(0, 0).y;
  }
  for (const int down : {0, 1}) {
    for (const int first : {0, 1}) {
      auto& offsets = in_line_[down][is_shifted(geometry_.hex, first, first) ? 1 : 0];
      for (int at = 0; at < std::ssize(offsets[0]); ++at) {
        const Spot spot = geometry_.spot(first + at * down, first + at * (1 - down));
        offsets[0][at] = spot.x - geometry_.spot(first, first).x;
        offsets[1][at] = spot.y - geometry_.spot(first, first).y;
      }
    }
  }
}

void WorldEstimate::aim(const GoalSet& goals, Heuristic heuristic, Rounding rounding) {
  if (++search_ == 0) {
    tiles_.clear();
    search_ = 1;
  }
  aims_.clear();
  values_.clear();
  const std::vector<Links::Arc> arcs = choose_links(heuristic, rounding);
  aim_at_goals(goals);
  aim_at_links(arcs, rounding);
}

void WorldEstimate::set_pace(double pace, Heuristic heuristic, Rounding rounding) {
  const Rules& rules = world_.rules();
  pace *= world_.pace();
  metric_.pace = rounding(pace);
  euclidean_ = heuristic == Heuristic::kEuclidean;
  if (geometry_.is_hex()) {
    // A step crosses one line and half a cell along it, or goes a whole cell along its own.
    metric_.slopes = {metric_.pace / 2, metric_.pace / 2, shifts_rows(geometry_.hex) ? 0 : metric_.pace,
                      shifts_rows(geometry_.hex) ? metric_.pace : 0};
    return;
  }
  if (geometry_.widths) {
    const double across = rounding(pace * narrowest());
    const double diagonal = heuristic == Heuristic::kManhattan
                                ? across + metric_.pace
                                : rounding(pace * std::sqrt(1 + narrowest() * narrowest()));
    metric_.slopes = {across, diagonal - across, diagonal - metric_.pace, metric_.pace};
    if (heuristic == Heuristic::kChebyshev) metric_.slopes = {across, 0, 0, metric_.pace};
    return;
  }
  const Norm norm(heuristic, rules, {metric_.pace, rounding(pace * rules.diagonal_cost), 1});
  metric_.pace = norm.longer();
  metric_.slopes = {norm.longer(), norm.shorter(), norm.shorter(), norm.longer()};
}

WorldEstimate::Aim WorldEstimate::aim_at(Cell cell, double rest) const {
  return {geometry_.spot(cell), floors_apart_ ? geometry_.floor_of(cell) : 0, rest};
}

double WorldEstimate::cost_by(const Aim& aim, const Aim& from) const {
  return aim.floor == from.floor ? std::max(0.0, distance(from.spot, aim.spot) + aim.rest) : HUGE_VAL;
}

/// Only links that beat walking matter. Of too many, those that beat it by the least are made not to, by a lower pace.
std::vector<Links::Arc> WorldEstimate::choose_links(Heuristic heuristic, Rounding rounding) {
  const Links& links = world_.links();
  const Grid& grid = world_.grid();
  set_pace(grid.cheapest(), heuristic, rounding);
  const auto share_of_walking = [&](const Links::Arc& arc) {
    const double walking = cost_by(aim_at(arc.there, 0), aim_at(arc.here, 0));
    return walking > 0 ? links.cost(arc) / walking : HUGE_VAL;
  };
  std::vector<Links::Arc> arcs;
  const auto gather = [&](bool floors_apart) {
    floors_apart_ = floors_apart;
    arcs.clear();
    if (!links.has_been_open()) return;
    std::ranges::copy_if(links.arcs(), std::back_inserter(arcs), [&](const Links::Arc& arc) {
      return links.cost(arc) < HUGE_VAL && grid.open(arc.here) && grid.open(arc.there) && share_of_walking(arc) < 1;
    });
  };
  gather(true);
  if (arcs.size() > kMostAims && geometry_.floors > 1) gather(false);
  if (arcs.size() <= kMostAims) return arcs;
  std::ranges::nth_element(arcs, arcs.begin() + kMostAims, {}, share_of_walking);
  set_pace(grid.cheapest() * share_of_walking(arcs[kMostAims]), heuristic, rounding);
  arcs.resize(kMostAims);
  return arcs;
}

void WorldEstimate::aim_at_goals(const GoalSet& goals) {
  // The most that one cell of straight-line distance can measure.
  const double widest = euclidean_           ? metric_.pace
                        : geometry_.is_hex() ? metric_.pace * 2 / std::numbers::sqrt3
                                             : std::max(std::hypot(metric_.slopes[0] / narrowest(), metric_.slopes[1]),
                                                        std::hypot(metric_.slopes[2] / narrowest(), metric_.slopes[3]));
  const double disc = goals.within() * widest * (1 + 1e-12);
  // Of too many goals, one in each block of the map stands for the others there.
  const int side = goals.goals().size() <= kMostAims
                       ? 1
                       : static_cast<int>(std::sqrt(static_cast<double>(world_.grid().cells()) / kMostAims)) + 1;
  std::map<std::array<int, 3>, size_t> by_block;
  for (size_t goal = 0; goal < goals.goals().size(); ++goal) {
    const Aim aim = aim_at(goals.goals()[goal], goals.cost(goal) - disc);
    const size_t first =
        side == 1 ? aims_.size()
                  : by_block.try_emplace({aim.floor, aim.spot.y / side, aim.spot.x / side}, aims_.size()).first->second;
    if (first == aims_.size()) aims_.push_back(aim);
    aims_[first].rest = std::min(aims_[first].rest, aim.rest - distance(aim.spot, aims_[first].spot));
  }
}

/// Dijkstra's algorithm over the links, from the goals. A link becomes an aim if no aim before it is as good from its
/// entrance.
void WorldEstimate::aim_at_links(std::span<const Links::Arc> arcs, Rounding rounding) {
  struct Candidate {
    // The rest of each end is its h so far.
    Aim entrance;
    Aim exit;
    double cost;
  };
  std::vector<Candidate> waiting;
  for (const Links::Arc& arc : arcs)
    waiting.push_back({aim_at(arc.here, HUGE_VAL), aim_at(arc.there, HUGE_VAL), rounding(world_.links().cost(arc))});
  for (size_t heeded = 0; heeded < aims_.size() && !waiting.empty();) {
    Candidate* best = nullptr;
    for (Candidate& link : waiting) {
      for (const Aim& aim : std::span(aims_).subspan(heeded)) {
        for (Aim* end : {&link.entrance, &link.exit}) end->rest = std::min(end->rest, cost_by(aim, *end));
      }
      const double through = link.cost + link.exit.rest;
      if (through < link.entrance.rest && (best == nullptr || through < best->cost + best->exit.rest)) best = &link;
    }
    heeded = aims_.size();
    if (best == nullptr) break;
    aims_.push_back({best->entrance.spot, best->entrance.floor, best->cost + best->exit.rest});
    *best = waiting.back();
    waiting.pop_back();
  }
}

/// For a block of cells on one floor, which lie so far across and down from its first.
template <size_t kCount>
void WorldEstimate::work_out(Cell first, int rows, int cols, const std::array<std::array<double, kCount>, 2>& offsets,
                             std::array<double, kCount>& values) const {
  const Aim corner = aim_at(first, 0);
  const Spot middle = geometry_.spot(geometry_.row_of(first) + rows / 2, first.col() + cols / 2);
  const auto from_middle = [&](const Aim& aim) {
    return aim.floor == corner.floor ? distance(middle, aim.spot) + aim.rest : HUGE_VAL;
  };
  const bool chooses = aims_.size() > 2;
  double least = HUGE_VAL;
  for (const Aim& aim : std::span(aims_).first(chooses ? aims_.size() : 0)) least = std::min(least, from_middle(aim));
  // No cell is further from the middle than half a side along each axis, and half a hexagon.
  const double reach = std::max(metric_.pace, metric_.slopes[0]) * (0.5 * (rows + cols) + 1);
  std::array<double, kCount> lowest{};
  lowest.fill(HUGE_VAL);
  for (const Aim& aim : aims_) {
    if (aim.floor != corner.floor || (chooses && from_middle(aim) > least + 2 * reach)) continue;
    const auto lower_to_aim = [&, metric = metric_]<bool kEuclidean>(std::bool_constant<kEuclidean>) {
      const double across = corner.spot.x - aim.spot.x;
      const double down = corner.spot.y - aim.spot.y;
      for (size_t at = 0; at < kCount; ++at) {
        const double way = metric.measure<kEuclidean>(across + offsets[0][at], down + offsets[1][at]);
        lowest[at] = std::min(lowest[at], std::max(way + aim.rest, 0.0));
      }
    };
    euclidean_ ? lower_to_aim(std::true_type{}) : lower_to_aim(std::false_type{});
  }
  values = lowest;
}

void WorldEstimate::along(Cell first, Direction direction, std::array<double, 16>& values) const {
  const bool is_row = direction == kEast;
  work_out(first, is_row ? 1 : 16, is_row ? 16 : 1, in_line_[is_row ? 0 : 1][world_.site_of(first).shifted], values);
}

/// Every tile begins on an even row and column, so its spots lie alike.
[[gnu::noinline]] uint32_t WorldEstimate::work_out_tile(Cell cell) {
  const int row = geometry_.row_of(cell);
  work_out({cell.row() - row % kSide, cell.col() - cell.col() % kSide}, kSide, kSide, in_tile_, values_.emplace_back());
  return static_cast<uint32_t>(values_.size() - 1);
}

}  // namespace gridpath
