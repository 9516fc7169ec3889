// How a sweep follows edits, after Ramalingam and Reps (1996). Every g is the cost of some route: the cell is a root,
// or a neighbour with a lower g supports it. Cells that have lost all support are forgotten, and then the sweep goes on
// as ever, which also carries any cost that has fallen.

#include "search/sweep/sweep.hpp"
#include "support/interruption.hpp"
#include "support/sort.hpp"

namespace gridpath {

double Sweep::cost_as_root(Cell cell) const { return world().grid().open(cell) ? cost_among(roots_, cell) : HUGE_VAL; }

/// A cell that came by a far step counts on that one alone. So the step is never stale, and the cells of a ring of free
/// links cannot support each other.
bool Sweep::is_supported(Cell cell, double g) const {
  if (!world().grid().open(cell)) return false;
  const auto far = far_parents_.find(bits_of(cell));
  const FarParent* const parent = far != far_parents_.end() && far->second.g == g ? &far->second : nullptr;
  bool is_supported = false;
  world().for_each_step(cell, backward(), [&](const World::Step& step) {
    const bool counts =
        parent != nullptr ? step.cell == parent->cell && step.direction == parent->way : step.direction != kByLink;
    if (is_supported || !counts) return;
    const double there = tiles_.cost(step.cell);
    is_supported = (step.direction == kByLink ? there + step.cost : after_step(there, step.cost)) <= g;
  });
  return is_supported || (parent == nullptr && cost_as_root(cell) <= g);
}

/// Gives a cell this g, and has every step to it and from it tried again.
void Sweep::revisit(Cell cell, double g, double least_g) {
  const auto wake_at = [&](Cell at, double own_g, double f) {
    tiling().for_each_place(at, [&](Tiling::Place place) {
      if (own_g == HUGE_VAL && tiles_.find(place.tile) == nullptr) return;
      hold(place.tile).g.at(place.row, place.col) = own_g;
      states_[place.tile].has_links = !world().links().empty();
      const auto and_beside = [](int line) { return static_cast<uint16_t>(7U << line >> 1); };
      wake(place.tile, f, {and_beside(place.row), and_beside(place.col)}, TileLines::through(place.row, place.col));
    });
  };
  wake_at(cell, g, least_g + estimate(cell));
  if (!world().grid().open(cell) || (!world().site_of(cell).on_seam && world().links().at(cell, backward()).empty()))
    return;
  world().for_each_step(cell, backward(), [&](const World::Step& step) {
    const double there = tiles_.cost(step.cell);
    if (there < HUGE_VAL) wake_at(step.cell, there, there + estimate(step.cell));
  });
}

void Sweep::forget(Cell cell, double g) {
  forgotten_ += g < HUGE_VAL ? 1 : 0;
  far_parents_.erase(bits_of(cell));
  revisit(cell, cost_as_root(cell), g);
  if (!world().grid().open(cell)) return;
  world().for_each_step(cell, relaxer_.flow(), [&](const World::Step& step) {
    const double there = tiles_.cost(step.cell);
    if (g + step.cost <= there && there < HUGE_VAL) suspects_.push_back(step.cell);
  });
}

void Sweep::follow_edits(std::span<const Cell> cells) {
  // Starting again is quicker than looking at more cells than this.
  const size_t most = 8 * (tiles_.held().size() + 32);
  std::vector<Cell> touched;
  const auto note = [&](Cell cell) {
    bool is_held = cost_as_root(cell) < HUGE_VAL;
    tiling().for_each_place(cell,
                            [&](Tiling::Place place) { is_held = is_held || tiles_.find(place.tile) != nullptr; });
    // One that no tile has may be the far end of a step from one that has a cost.
    if (is_held || world().site_of(cell).on_seam || !world().links().at(cell, backward()).empty())
      touched.push_back(cell);
  };
  for (size_t at = 0; at < cells.size() && touched.size() < 9 * most; ++at)
    world().for_each_cell_touched_by(cells[at], note);
  const bool is_whole = touched.size() < 9 * most;
  sort_all(touched);
  touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
  if (!is_whole || touched.size() > most || suspects_.size() > 64 * most) return plant();
  relaxer_ = TileRelaxer(world(), relaxer_.flow(), highest_root_);
  for (const Cell cell : touched) {
    const double g = std::min(tiles_.cost(cell), cost_as_root(cell));
    // A new wall is forgotten now, or the sweep would go on from it.
    world().grid().open(cell) ? revisit(cell, g, g) : forget(cell, g);
    if (g < HUGE_VAL) suspects_.push_back(cell);
  }
}

bool Sweep::is_sound(Cell last) const {
  if (suspects_.empty()) return true;
  Route route;
  trace_route(last, route);
  return cost_as_root(route.front()) <= tiles_.cost(route.front()) &&
         std::ranges::all_of(route, [&](Cell cell) { return is_supported(cell, tiles_.cost(cell)); });
}

bool Sweep::repair(const Pause& pause) {
  // To forget a cell takes about as long as to sweep this many.
  constexpr size_t kCellsSweptInTheTime = 24;
  for (uint64_t round = 1; !suspects_.empty(); ++round) {
    Interruption::poll_at(round);
    if (round % 64 == 0 && pause && pause()) return false;
    const Cell cell = suspects_.back();
    suspects_.pop_back();
    const double g = tiles_.cost(cell);
    if (g < HUGE_VAL && !is_supported(cell, g)) forget(cell, g);
    if (forgotten_ * kCellsSweptInTheTime > (tiles_.held().size() + 32) * kTileSide * kTileSide) plant();
  }
  forgotten_ = 0;
  return true;
}

void Sweep::forget_estimates() {
  for (const uint32_t tile : tiles_.held()) {
    if (const State& state = states_[tile]; !state.fallen.empty()) wake(tile, 0, {}, state.origin);
  }
}

}  // namespace gridpath
