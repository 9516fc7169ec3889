#include "solvers/landmarks.hpp"

#include <bit>

#include "grid/components.hpp"
#include "search/flood.hpp"
#include "solvers/index_file.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

/// The search units to a stored unit, such that every cost to or from a landmark fits 31 bits.
double choose_unit(const Pricing& pricing, Cell landmark) {
  const Grid& grid = pricing.grid();
  double furthest = 0;
  const auto note = [&](Cell /*cell*/, double cost, Direction /*arrival*/) {
    furthest = std::max(furthest, cost);
    return true;
  };
  GridWorkspace<Flow::kForward> outward(pricing);
  outward.warm();
  flood(pricing, outward, {&landmark, 1}, grid.neighbours(), note);
  // Any two cells are joined through this landmark, and a way back costs at most twice the way out, plus one step.
  const double limit = (3 * furthest + 2 * grid.cost(landmark)) / pricing.scale().unit;
  const double unit = std::max(limit, pricing.scale().straight) / 0x1.fp30;
  return pricing.is_whole() ? std::ceil(unit) : std::max(unit, std::numeric_limits<double>::min());
}

Landmarks::Tables measure_landmarks(const Pricing& pricing, const Preparation& preparation) {
  const Grid& grid = pricing.grid();
  const auto bounds = std::make_shared<ZeroedArray<Landmarks::Bounds>>(grid.index_count());
  const std::vector<Components::Run> runs = Components(grid, pricing.rules()).largest();
  double unit = 1;
  if (!runs.empty()) {
    const auto landmarks = choose_landmarks(runs);
    unit = choose_unit(pricing, landmarks.front());
    bounds->clear();
    const double per_cost = 1 / (unit * pricing.scale().unit);
    // A whole number of units comes back from `flood` a hair off; this much keeps it from being rounded down.
    const double nudge = pricing.is_whole() ? 0.25 / unit : 0;
    const auto fill_entry = [&]<Flow kFlow>(GridWorkspace<kFlow> workspace, size_t entry) {
      // Entries share cache lines, so each flood keeps to an array of its own and is copied over in order.
      ZeroedArray<int32_t> costs(grid.index_count());
      costs.expect_dense_use();
      workspace.warm();
      flood(pricing, workspace, {&landmarks[entry % Landmarks::kCount], 1}, grid.neighbours(),
            [&](Cell cell, double cost, Direction /*arrival*/) {
              costs[grid.index(cell)] = static_cast<int32_t>(cost * per_cost + nudge);
              return true;
            });
      for (size_t at = 0; at < grid.index_count(); ++at) {
        (*bounds)[at].entries[entry] = kFlow == Flow::kBackward ? costs[at] : -costs[at];
      }
    };
    ThreadPool(preparation.threads).for_each(2 * Landmarks::kCount, [&](size_t entry, unsigned worker) {
      if (worker == 0) preparation.progress(static_cast<double>(entry) / (2 * Landmarks::kCount));
      if (entry < Landmarks::kCount) return fill_entry(GridWorkspace<Flow::kBackward>(pricing), entry);
      fill_entry(GridWorkspace<Flow::kForward>(pricing), entry);
    });
  }
  return {{{bounds->data(), grid.index_count()}, bounds}, Table(std::vector{std::bit_cast<uint64_t>(unit)})};
}

}  // namespace

std::array<Cell, Landmarks::kCount> choose_landmarks(std::span<const Components::Run> runs) {
  const int top = runs.front().row;
  const int bottom = runs.back().row;
  const int left = std::ranges::min(runs, {}, &Components::Run::first).first;
  const int right = std::ranges::max(runs, {}, &Components::Run::last).last;
  std::array<Cell, Landmarks::kCount> landmarks{};
  for (const Direction direction : kDirections) {
    const Cell aim((top + bottom + kRowStep[direction] * (bottom - top)) / 2,
                   (left + right + kColStep[direction] * (right - left)) / 2);
    const auto nearest_in = [&](const Components::Run& run) {
      return Cell(run.row, std::clamp<int>(aim.col(), run.first, run.last));
    };
    landmarks[direction] =
        nearest_in(std::ranges::min(runs, {}, [&](const auto& run) { return Gap(aim, nearest_in(run)).squared(); }));
  }
  return landmarks;
}

Landmarks::Landmarks(const SolverSetup& setup, const Pricing& pricing, const Preparation& preparation)
    : grid_(setup.grid), rules_(setup.rules) {
  const auto fits = [&](const Tables& tables) {
    if (tables.bounds.size() != grid_.index_count() || tables.unit.size() != 1) return false;
    const auto unit = std::bit_cast<double>(tables.unit[0]);
    return unit > 0 && unit <= (pricing.is_whole() ? 0x1p27 : kMaxCost * 8);
  };
  tables_ = load_or_build<Tables>("landmarks", setup, preparation.index, fits,
                                  [&] { return measure_landmarks(pricing, preparation); });
  const auto search_units = std::bit_cast<double>(tables_.unit[0]);
  unit_ = search_units * pricing.scale().unit;
  rounded_ = !pricing.is_whole() || search_units != 1;
}

}  // namespace gridpath
