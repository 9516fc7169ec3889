#include "search/sweep/sweep.hpp"

#include "support/interruption.hpp"
#include "support/sort.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

/// Calls `visit(arc)` for each link that the search can take from a window: row by row, or from the last to the first.
template <class Visit>
void for_each_link_in(const Links& links, Flow flow, const Window& window, bool in_reverse, Visit visit) {
  if (links.between(window.corner, window.cell(window.rows - 1, window.cols - 1), flow).empty()) return;
  for (int line = 0; line < window.rows; ++line) {
    const int row = in_reverse ? window.rows - 1 - line : line;
    const std::span arcs = links.between(window.cell(row, 0), window.cell(row, window.cols - 1), flow);
    for (size_t at = 0; at < arcs.size(); ++at) visit(arcs[in_reverse ? arcs.size() - 1 - at : at]);
  }
}

/// For a loop whose rounds take about a microsecond.
bool pauses_at(uint64_t round, const Sweep::Pause& pause) {
  if (round % 1024 == 0) Interruption::poll();
  return round % 8 == 0 && pause && pause();
}

/// Fewer are not worth a thread's while.
constexpr size_t kTilesForAThread = 8;

void share_out(ThreadPool& pool, size_t count, const std::function<void(size_t)>& task) {
  pool.for_each((count + kTilesForAThread - 1) / kTilesForAThread, [&](size_t part, unsigned /*worker*/) {
    for (size_t at = part * kTilesForAThread; at < std::min(count, (part + 1) * kTilesForAThread); ++at) task(at);
  });
}

}  // namespace

Sweep::Sweep(const World& world, Flow flow, bool has_parents)
    : relaxer_(world, flow),
      has_parents_(has_parents),
      tiles_({world.geometry(), world.rules().knights() ? 2 : 1}),
      states_(tiling().count()) {}

void Sweep::start(std::span<const PricedCell> roots, Estimate estimate) {
  roots_.assign(roots.begin(), roots.end());
  if (!std::ranges::is_sorted(roots_)) sort_all(roots_);
  highest_root_ = roots.empty() ? 0 : std::ranges::max(roots, {}, &PricedCell::cost).cost;
  estimate_ = std::move(estimate);
  counts_ = {};
  plant();
}

void Sweep::start(std::span<const Cell> roots) {
  std::vector<PricedCell> free;
  for (const Cell cell : roots) free.push_back({cell});
  start(free);
}

void Sweep::plant() {
  relaxer_ = TileRelaxer(world(), relaxer_.flow(), highest_root_);
  tiles_.clear();
  queue_.clear();
  awake_ = 0;
  if (!far_parents_.empty()) far_parents_ = {};
  lacking_parents_.clear();
  suspects_.clear();
  forgotten_ = 0;
  for (const auto& [cell, g] : roots_) {
    assert(g >= 0);
    if (world().grid().open(cell) && g < tiles_.cost(cell)) lower(cell, g);
  }
}

double Sweep::estimate(Cell cell) const {
  Line h;
  h[0] = 0;
  if (estimate_) estimate_(cell, kEast, 1, h);
  return h[0];
}

Tile& Sweep::hold(uint32_t tile) {
  if (tiles_.find(tile) == nullptr)
    states_[tile] = {HUGE_VAL, {},   {}, relaxer_.is_for_walking(tiling().window(tile)), !world().links().empty(),
                     false,    false};
  return tiles_.own(tile);
}

void Sweep::wake(uint32_t tile, double f, TileLines fallen, TileLines origin) {
  State& state = states_[tile];
  state.fallen |= fallen;
  state.lacks_parents = true;
  if (has_parents_ && !std::exchange(state.is_listed, true)) lacking_parents_.push_back(tile);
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
  const double f = g + estimate(cell);
  tiling().for_each_place(cell, [&](Tiling::Place place) {
    hold(place.tile).g.at(place.row, place.col) = g;
    const TileLines lines = TileLines::through(place.row, place.col);
    wake(place.tile, f, lines, lines);
  });
}

/// Gives a neighbour those cells of their edge that it has dearer.
template <bool kIsRow>
void Sweep::share_edge(const Work& work, Direction toward, int depth) {
  const auto at = [](Plane& plane, int line, int along) -> double& {
    return plane.at(kIsRow ? line : along, kIsRow ? along : line);
  };
  const int shift = (kIsRow ? kRowStep : kColStep)[toward] * tiling().pitch();
  const int line = depth + std::max(shift, 0);
  Plane& own = work.cells->g;
  const uint32_t neighbour = tiling().neighbour(work.tile, toward);
  Plane& theirs = hold(neighbour).g;
  unsigned lowered = 0;
#pragma GCC unroll 16
  for (int along = 0; along < kTileSide; ++along) {
    const double offered = at(own, line, along);
    double& kept = at(theirs, line - shift, along);
    lowered |= (offered < kept ? 1U : 0U) << along;
    kept = offered < kept ? offered : kept;
  }
  if (lowered == 0) return;
  Line h{};
  if (estimate_) estimate_(work.window.cell(kIsRow ? line : 0, kIsRow ? 0 : line), kIsRow ? kEast : kSouth, lowered, h);
  double least = HUGE_VAL;
  int best = 0;
  for (const int along : BitsIn(lowered)) {
    const double f = at(own, line, along) + h[along];
    best = f < least ? along : best;
    least = std::min(least, f);
  }
  const TileLines origin = TileLines::through(line - shift, best);
  const TileLines fallen{origin.rows, static_cast<uint16_t>(lowered)};
  wake(neighbour, least, kIsRow ? fallen : fallen.transposed(), kIsRow ? origin : origin.transposed());
}

void Sweep::share_corner(const Work& work, Direction toward, int down, int across) {
  const int pitch = tiling().pitch();
  const int row = down + (kRowStep[toward] < 0 ? 0 : pitch);
  const int col = across + (kColStep[toward] < 0 ? 0 : pitch);
  const int their_row = row - kRowStep[toward] * pitch;
  const int their_col = col - kColStep[toward] * pitch;
  const double g = work.cells->g.at(row, col);
  if (!(g < HUGE_VAL)) return;
  const uint32_t neighbour = tiling().neighbour(work.tile, toward);
  double& kept = hold(neighbour).g.at(their_row, their_col);
  if (!(g < kept)) return;
  kept = g;
  const TileLines corner = TileLines::through(their_row, their_col);
  wake(neighbour, g + estimate(work.window.cell(row, col)), corner, corner);
}

/// Of far steps that are equally good, the same one is the parent in whatever order they come.
void Sweep::offer_far(Cell from, double here, const World::Step& step, double there) {
  const double kept = tiles_.cost(step.cell);
  if (!(there < HUGE_VAL) || there > kept) return;
  const FarParent offered{from, step.direction == kByLink ? kByLink : opposite(step.direction), there};
  if (there < kept) lower(step.cell, there);
  if (there == kept && here == there) return;
  FarParent& parent = far_parents_.try_emplace(bits_of(step.cell), offered).first->second;
  if (there < kept || parent.g != there || std::tie(offered.way, from) < std::tie(parent.way, parent.cell))
    parent = offered;
}

/// Links, and steps over an edge that wraps.
void Sweep::take_far_steps(const Work& work) {
  const Window& window = work.window;
  const auto cost_of = [&](Cell cell) {
    return work.cells->g.at(cell.row() - window.corner.row(), cell.col() - window.corner.col());
  };
  const Links& links = world().links();
  State& state = states_[work.tile];
  const auto take = [&](const Links::Arc& arc) {
    state.has_links = true;
    const double here = cost_of(arc.here);
    if (world().grid().open(arc.there)) offer_far(arc.here, here, {arc.there, 0, kByLink, 0}, here + links.cost(arc));
  };
  if (std::exchange(state.has_links, false)) for_each_link_in(links, relaxer_.flow(), window, false, take);
  // A road of links is followed to its end in one of the two orders.
  if (state.has_links && !state.is_walked && links.sides() != nullptr)
    for_each_link_in(links, relaxer_.flow(), window, true, take);
  const Geometry& geometry = world().geometry();
  if (geometry.wrap == kNoWrap) return;
  const auto ends = [](bool wraps, int first, int size, int whole) {
    return !wraps ? 0U : (first == 0 ? 1U : 0U) | (first + size == whole ? 1U << (size - 1) : 0U);
  };
  const unsigned rows = ends(geometry.wraps_rows(), geometry.row_of(window.corner), window.rows, geometry.rows);
  const unsigned cols = ends(geometry.wraps_cols(), window.corner.col(), window.cols, geometry.cols);
  TileLines changed = work.state.fallen;
  changed |= work.relaxed.changed;
  for (const int row : BitsIn((rows | cols) != 0 ? changed.rows : 0)) {
    for (const int col : BitsIn((rows >> row & 1) != 0 ? changed.cols : changed.cols & cols)) {
      const double here = work.cells->g.at(row, col);
      if (!(here < HUGE_VAL)) continue;
      const Cell cell = window.cell(row, col);
      world().for_each_step(cell, relaxer_.flow(), [&](const World::Step& step) {
        if (step.direction != kByLink &&
            (Gap(cell, step.cell).longer > 1 || std::min(geometry.rows, geometry.cols) < 3))
          offer_far(cell, here, step, after_step(here, step.cost));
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

Sweep::Work Sweep::take_next() {
  assert(!queue_.empty());
  const uint32_t tile = queue_.front().tile;
  State& state = states_[tile];
  const Work work{{tile, tiling().window(tile)}, &tiles_.own(tile), state, {}};
  state.lacks_parents = state.is_walked;
  if (has_parents_ && !std::exchange(state.is_listed, true)) lacking_parents_.push_back(tile);
  state.f = HUGE_VAL;
  state.fallen = {};
  --awake_;
  drop_stale_entries();
  return work;
}

void Sweep::relax(Work& work, std::vector<Cell>* expanded) const {
  const State& state = work.state;
  work.relaxed = state.is_walked ? relaxer_.walk(work.cells->g, work.window, state.fallen, expanded)
                                 : relaxer_.sweep(*work.cells, work.window, state.fallen, state.origin, has_parents_);
  if (expanded != nullptr && !state.is_walked)
    tiles_.for_each_reached(work.tile, work.window, [&](Cell cell, double /*cost*/) { expanded->push_back(cell); });
}

void Sweep::share_edges(const Work& work) {
  counts_.expanded += work.relaxed.expanded;
  const auto [rows, cols] = work.relaxed.changed;
  const int overlap = tiling().overlap();
  const auto ends = [&](unsigned lines, Direction low) {
    return (lines % (1U << overlap) != 0 ? bit(low) : 0) | (lines >> tiling().pitch() != 0 ? bit(opposite(low)) : 0);
  };
  const unsigned straight = ends(rows, kNorth) | ends(cols, kWest);
  for (const Direction toward : DirectionsIn(with_diagonals_between(straight) & tiling().neighbours(work.window))) {
    for (int depth = 0; depth < overlap; ++depth) {
      if (is_diagonal(toward)) {
        for (int across = 0; across < overlap; ++across) share_corner(work, toward, depth, across);
      } else if (kColStep[toward] == 0) {
        share_edge<true>(work, toward, depth);
      } else {
        share_edge<false>(work, toward, depth);
      }
    }
  }
}

bool Sweep::would_expand_past(uint64_t most) const {
  if (counts_.expanded + uint64_t{kTileSide} * kTileSide <= most) return false;
  const uint32_t tile = queue_.front().tile;
  Tile copy = *tiles_.find(tile);
  Work trial{{tile, tiling().window(tile)}, &copy, states_[tile], {}};
  relax(trial, nullptr);
  return counts_.expanded + trial.relaxed.expanded > most;
}

Sweep::Visit Sweep::visit_next(std::vector<Cell>* expanded) {
  Work work = take_next();
  relax(work, expanded);
  share_edges(work);
  take_far_steps(work);
  return {work.tile, work.window};
}

bool Sweep::settle(double limit, const Pause& pause, ThreadPool* pool) {
  if (!repair(pause)) return false;
  const auto has_work = [&] { return !queue_.empty() && least_f() <= limit; };
  std::vector<Work> batch;
  for (uint64_t round = 1; has_work(); ++round) {
    if (pauses_at(round, pause)) return false;
    if (!pause && round % 64 == 0)
      Interruption::poll_at_share(static_cast<double>(tiles_.held().size()) / tiling().count());
    // Tiles from the back of the queue would only have to be visited again.
    const size_t ripe = awake_ / 7;
    if (pool == nullptr || ripe < 3 * kTilesForAThread) {
      visit_next();
      continue;
    }
    batch.clear();
    while (batch.size() < ripe && has_work()) batch.push_back(take_next());
    share_out(*pool, batch.size(), [&](size_t at) {
      if (at + 1 < batch.size()) relaxer_.prefetch(batch[at + 1].window);
      relax(batch[at], nullptr);
    });
    // A far step is held against one copy of its end, so the copies have to agree first.
    for (const Work& work : batch) share_edges(work);
    for (const Work& work : batch) take_far_steps(work);
  }
  return true;
}

bool Sweep::find_parents(const Pause& pause) {
  assert(has_parents_);
  for (uint64_t round = 1; !lacking_parents_.empty(); lacking_parents_.pop_back()) {
    const uint32_t tile = lacking_parents_.back();
    State& state = states_[tile];
    if (state.lacks_parents) {
      if (pauses_at(round++, pause)) return false;
      relaxer_.find_parents(tiles_.own(tile), tiling().window(tile));
    }
    state.lacks_parents = state.is_listed = false;
  }
  return true;
}

void Sweep::trace_route(Cell last, Route& route) const {
  route.assign(1, last);
  Direction heading = kNoDirection;
  for (double here = tiles_.cost(last);;) {
    const Cell cell = route.back();
    // Of the parents that are as good but for rounding, the one straight ahead keeps a straight run straight.
    double least = HUGE_VAL;
    World::Step best{cell, 0, kNoDirection, 0};
    world().for_each_step(cell, backward(), [&](const World::Step& step) {
      const double there = tiles_.cost(step.cell);
      const double through = (there + step.cost) * (step.direction == heading ? 1 - kRoundingError : 1);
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
