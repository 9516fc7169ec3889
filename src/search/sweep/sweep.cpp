#include "search/sweep/sweep.hpp"

#include "support/interruption.hpp"

namespace gridpath {
namespace {

/// Calls `visit(cell)` for each link that the search can take from a window.
template <class Visit>
void for_each_link_in(const Links& links, Flow flow, const Window& window, Visit visit) {
  if (links.between(window.corner, window.cell(window.rows - 1, window.cols - 1), flow).empty()) return;
  for (int row = 0; row < window.rows; ++row) {
    for (const Links::Arc& arc : links.between(window.cell(row, 0), window.cell(row, window.cols - 1), flow)) visit(arc);
  }
}

}  // namespace

Sweep::Sweep(const World& world, Flow flow)
    : relaxer_(world, flow), tiles_(world.geometry()), states_(tiling().count()) {}

void Sweep::reset(Estimate estimate) {
  relaxer_ = TileRelaxer(world(), relaxer_.flow());
  tiles_.clear();
  queue_.clear();
  awake_ = 0;
  if (!far_parents_.empty()) far_parents_ = {};
  estimate_ = std::move(estimate);
  counts_ = {};
}

void Sweep::add_root(Cell cell, double g) {
  assert(world().grid().open(cell) && g >= 0);
  if (g < tiles_.cost(cell)) lower(cell, g);
}

Tile& Sweep::hold(uint32_t tile) {
  if (Tile* const held = tiles_.find(tile)) return *held;
  const Window window = tiling().window(tile);
  states_[tile] = {HUGE_VAL, {}, {}, relaxer_.is_mostly_corridors(window), !world().links().empty()};
  return tiles_.add(tile);
}

void Sweep::wake(uint32_t tile, double f, Lines fallen, Lines origin) {
  State& state = states_[tile];
  state.fallen |= fallen;
  if (!(f < state.f)) return;
  if (state.f == HUGE_VAL) {
    ++counts_.generated;
    counts_.max_open = std::max(counts_.max_open, ++awake_);
  }
  state.f = f;
  state.origin = origin;
  queue_.push_back({f, tile});
  std::push_heap(queue_.begin(), queue_.end());
}

/// In every tile that holds the cell.
void Sweep::lower(Cell cell, double g) {
  std::array<double, kTileSide> h{};
  if (estimate_) estimate_(cell, kEast, 1, h);
  tiling().for_each_place(cell, [&](Tiling::Place place) {
    hold(place.tile).g.at(place.row, place.col) = g;
    const Lines lines = Lines::through(place.row, place.col);
    wake(place.tile, g + h[0], lines, lines);
  });
}

/// Gives a neighbour those of these cells of their edge that it has dearer.
template <bool kIsRow>
void Sweep::share_edge(uint32_t tile, const Window& window, Direction toward, unsigned cells) {
  const auto at = [](auto& plane, int line, int along) -> auto& {
    return plane.rows[kIsRow ? line : along][slot_of(kIsRow ? along : line)];
  };
  const int line = (kIsRow ? kRowStep : kColStep)[toward] < 0 ? 0 : kTilePitch;
  const Plane& own = tiles_.find(tile)->g;
  const uint32_t neighbour = tiling().neighbour(tile, toward);
  Plane& theirs = hold(neighbour).g;
  unsigned lowered = 0;
#pragma GCC unroll 16
  for (int along = 0; along < kTileSide; ++along) {
    const double offered = at(own, line, along);
    double& kept = at(theirs, kTilePitch - line, along);
    lowered |= (offered < kept ? 1U : 0U) << along;
    kept = offered < kept ? offered : kept;
  }
  (void)cells;
  if (lowered == 0) return;
  std::array<double, kTileSide> h{};
  if (estimate_) estimate_(kIsRow ? window.cell(line, 0) : window.cell(0, line), kIsRow ? kEast : kSouth, lowered, h);
  double least = HUGE_VAL;
  int best = 0;
  for (const int along : BitsIn(lowered)) {
    const double f = at(own, line, along) + h[along];
    best = f < least ? along : best;
    least = std::min(least, f);
  }
  const Lines origin = Lines::through(kTilePitch - line, best);
  const Lines fallen{origin.rows, static_cast<uint16_t>(lowered)};
  wake(neighbour, least, kIsRow ? fallen : fallen.transposed(), kIsRow ? origin : origin.transposed());
}

void Sweep::share_edges(uint32_t tile, const Window& window, Lines changed) {
  constexpr unsigned kFirst = 1;
  constexpr unsigned kLast = 1 << kTilePitch;
  const unsigned straight = ((changed.rows & kFirst) != 0 ? bit(kNorth) : 0) | ((changed.cols & kLast) != 0 ? bit(kEast) : 0) |
                            ((changed.rows & kLast) != 0 ? bit(kSouth) : 0) | ((changed.cols & kFirst) != 0 ? bit(kWest) : 0);
  const unsigned touched = straight | (straight & (straight >> 1 | straight << 3) & 15) << 4;
  for (const Direction toward : DirectionsIn(touched & tiling().neighbours(window))) {
    if (toward == kNorth || toward == kSouth) {
      share_edge<true>(tile, window, toward, changed.cols);
    } else if (!is_diagonal(toward)) {
      share_edge<false>(tile, window, toward, changed.rows);
    } else {
      const int row = kRowStep[toward] < 0 ? 0 : kTilePitch;
      const int col = kColStep[toward] < 0 ? 0 : kTilePitch;
      const double g = tiles_.find(tile)->g.at(row, col);
      const uint32_t neighbour = tiling().neighbour(tile, toward);
      if (!(g < HUGE_VAL)) continue;
      double& kept = hold(neighbour).g.at(kTilePitch - row, kTilePitch - col);
      if (!(g < kept)) continue;
      kept = g;
      std::array<double, kTileSide> h{};
      if (estimate_) estimate_(window.cell(row, col), kEast, 1, h);
      const Lines corner = Lines::through(kTilePitch - row, kTilePitch - col);
      wake(neighbour, g + h[0], corner, corner);
    }
  }
}

/// Links, and steps over an edge that wraps.
void Sweep::take_far_steps(uint32_t tile, const Window& window, Lines changed) {
  const Plane& g = tiles_.find(tile)->g;
  const auto cost_of = [&](Cell cell) {
    return g.at(cell.row() - window.corner.row(), cell.col() - window.corner.col());
  };
  const auto offer = [&](Cell from, Cell to, Direction way, double there) {
    if (!(there < tiles_.cost(to))) return;
    far_parents_[bits_of(to)] = {from, way, there};
    lower(to, there);
  };
  const Links& links = world().links();
  if (std::exchange(states_[tile].has_links, false)) {
    for_each_link_in(links, relaxer_.flow(), window, [&](const Links::Arc& arc) {
      states_[tile].has_links = true;
      if (world().grid().open(arc.there)) offer(arc.here, arc.there, kByLink, cost_of(arc.here) + links.cost(arc));
    });
  }
  const Geometry& geometry = world().geometry();
  if (geometry.wrap == kNoWrap) return;
  const auto ends = [](bool wraps, int first, int size, int whole) {
    return !wraps ? 0U : (first == 0 ? 1U : 0U) | (first + size == whole ? 1U << (size - 1) : 0U);
  };
  const unsigned rows = ends(geometry.wraps_rows(), geometry.row_of(window.corner), window.rows, geometry.rows);
  const unsigned cols = ends(geometry.wraps_cols(), window.corner.col(), window.cols, geometry.cols);
  for (const int row : BitsIn((rows | cols) != 0 ? changed.rows : 0)) {
    for (const int col : BitsIn((rows >> row & 1) != 0 ? changed.cols : changed.cols & cols)) {
      const Cell cell = window.cell(row, col);
      const double here = cost_of(cell);
      if (!(here < HUGE_VAL)) continue;
      world().for_each_step(cell, relaxer_.flow(), [&](const World::Step& step) {
        if (step.direction != kByLink) offer(cell, step.cell, opposite(step.direction), after_step(here, step.cost));
      });
    }
  }
}

void Sweep::drop_stale_entries() {
  while (!queue_.empty() && queue_.front().f != states_[queue_.front().tile].f) {
    std::pop_heap(queue_.begin(), queue_.end());
    queue_.pop_back();
  }
}

Sweep::Visit Sweep::visit_next(std::vector<Cell>* expanded) {
  assert(!queue_.empty());
  const uint32_t tile = queue_.front().tile;
  const Window window = tiling().window(tile);
  State& state = states_[tile];
  state.f = HUGE_VAL;
  --awake_;
  drop_stale_entries();
  Lines fallen = std::exchange(state.fallen, {});
  Plane& g = tiles_.find(tile)->g;
  const auto [changed, count] =
      state.is_walked ? relaxer_.walk(g, window, fallen, expanded) : relaxer_.sweep(g, window, fallen, state.origin);
  if (expanded != nullptr && !state.is_walked)
    tiles_.for_each_reached(tile, window, [&](Cell cell, double /*cost*/) { expanded->push_back(cell); });
  counts_.expanded += count;
  ++counts_.reopened;
  share_edges(tile, window, changed);
  take_far_steps(tile, window, fallen |= changed);
  return {tile, window};
}

void Sweep::settle(double limit) {
  for (uint64_t visits = 1; !queue_.empty() && least_f() <= limit; ++visits) {
    if (visits % 1024 == 0) Interruption::poll();
    visit_next();
  }
}

void Sweep::trace_route(Cell last, Route& route) const {
  const Flow back = relaxer_.flow() == Flow::kForward ? Flow::kBackward : Flow::kForward;
  route.assign(1, last);
  Direction heading = kNoDirection;
  for (double here = tiles_.cost(last);;) {
    const Cell cell = route.back();
    // Of the parents that are as good but for rounding, the one straight ahead keeps a straight run straight.
    double least = HUGE_VAL;
    World::Step best{cell, 0, kNoDirection, 0};
    world().for_each_step(cell, back, [&](const World::Step& step) {
      const double there = tiles_.cost(step.cell);
      const double through = (there + step.cost) * (step.direction == heading ? 1 - 0x1p-51 : 1);
      if (step.direction == kByLink || !(there < here) || !(through < least)) return;
      least = through;
      best = step;
    });
    if (!(least <= here)) {
      const auto far = far_parents_.find(bits_of(cell));
      if (far == far_parents_.end() || far->second.g != here) break;
      best = {far->second.cell, 0, kNoDirection, 0};
    }
    heading = best.direction;
    here = tiles_.cost(route.emplace_back(best.cell));
  }
  std::ranges::reverse(route);
}

}  // namespace gridpath
