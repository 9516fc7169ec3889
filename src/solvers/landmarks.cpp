#include "solvers/landmarks.hpp"

#include <bit>

#include "grid/components.hpp"
#include "search/flooder.hpp"
#include "solvers/index_file.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

/// The true cost of one unit of the searches.
double unit_of(const Pricing* pricing) { return pricing != nullptr ? pricing->scale().unit : 1; }
bool is_whole(const Pricing* pricing) { return pricing != nullptr && pricing->is_whole(); }

/// A cost that is cut short at one limit for all cells is still a bound. No way at all counts as that limit.
constexpr double kFarthestEntry = 0x1.fp30;

/// The search units to a stored unit, such that the costs to and from a landmark fit 31 bits.
double choose_unit(const World& world, const Pricing* pricing, Cell landmark) {
  const Grid& grid = world.grid();
  // One-way steps may hem the landmark in.
  double furthest = pricing != nullptr ? 0 : grid.usual_cost() * (grid.rows() + grid.cols());
  Flooder(world, pricing, Flow::kForward).flood({&landmark, 1}, [&](Cell /*cell*/, double cost) {
    furthest = std::max(furthest, cost);
    return true;
  });
  // On a plain grid, any two cells are joined through this landmark, and a way back costs at most twice the way out,
  // plus one step.
  const double unit = (3 * furthest + 2 * grid.cost(landmark)) / unit_of(pricing) / kFarthestEntry;
  return is_whole(pricing) ? std::ceil(unit) : std::max(unit, std::numeric_limits<double>::min());
}

/// The largest component, unless one-way steps have cut the map into small ones.
std::vector<Components::Run> ground_for_landmarks(const World& world, const Components& components) {
  std::vector<Components::Run> runs = components.largest();
  size_t cells = 0;
  for (const Components::Run& run : runs) cells += run.last - run.first + 1;
  if (world.joins_as_grid() || 2 * cells >= world.grid().open_cells()) return runs;
  return {components.runs().begin(), components.runs().end()};
}

Landmarks::Tables measure_landmarks(const SolverSetup& setup, const Pricing* pricing, const Preparation& preparation) {
  const Grid& grid = setup.grid;
  const auto bounds = std::make_shared<ZeroedArray<Landmarks::Bounds>>(grid.index_count());
  const std::vector<Components::Run> runs = ground_for_landmarks(setup.world, setup.components.get());
  double unit = 1;
  if (!runs.empty()) {
    const auto landmarks = choose_landmarks(runs);
    unit = choose_unit(setup.world, pricing, landmarks.front());
    bounds->clear();
    const double per_cost = 1 / (unit * unit_of(pricing));
    // A whole number of units comes back from `flood` a hair off; this much keeps it from being rounded down.
    const double nudge = is_whole(pricing) ? 0.25 / unit : 0;
    ThreadPool(preparation.threads).for_each(2 * Landmarks::kCount, [&](size_t entry, unsigned worker) {
      if (worker == 0) preparation.progress(static_cast<double>(entry) / (2 * Landmarks::kCount));
      // Entries share cache lines, so each flood keeps to an array of its own and is copied over in order.
      ZeroedArray<int32_t> costs(grid.index_count());
      costs.expect_dense_use();
      // Where every step has a way back, no route leaves a component, so the others may keep 0.
      if (!setup.world.joins_as_grid()) std::fill_n(costs.data(), grid.index_count(), kFarthestEntry);
      const bool toward = entry < Landmarks::kCount;
      Flooder flooder(setup.world, pricing, toward ? Flow::kBackward : Flow::kForward);
      flooder.flood({&landmarks[entry % Landmarks::kCount], 1}, [&](Cell cell, double cost) {
        costs[grid.index(cell)] = static_cast<int32_t>(std::min(cost * per_cost + nudge, kFarthestEntry));
        return true;
      });
      for (size_t at = 0; at < grid.index_count(); ++at) (*bounds)[at].entries[entry] = toward ? costs[at] : -costs[at];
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

Landmarks::Landmarks(const SolverSetup& setup, const Preparation& preparation) : grid_(setup.grid) {
  const auto own_pricing = Pricing::of(setup.world);
  const Pricing* const pricing = own_pricing.get();
  const auto fits = [&](const Tables& tables) {
    if (tables.bounds.size() != grid_.index_count() || tables.unit.size() != 1) return false;
    const auto unit = std::bit_cast<double>(tables.unit[0]);
    return unit > 0 && unit <= (is_whole(pricing) ? 0x1p27 : kMaxCost * 8);
  };
  tables_ = load_or_build<Tables>("landmarks", setup, preparation.index, fits,
                                  [&] { return measure_landmarks(setup, pricing, preparation); });
  const auto search_units = std::bit_cast<double>(tables_.unit[0]);
  unit_ = search_units * unit_of(pricing);
  rounded_ = !is_whole(pricing) || search_units != 1;
}

}  // namespace gridpath
