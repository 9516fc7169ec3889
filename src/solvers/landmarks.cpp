#include "solvers/landmarks.hpp"

#include <bit>
#include <queue>

#include "search/pricing.hpp"
#include "solvers/index_file.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

/// The true cost of one unit of A*, if that counts in whole numbers.
std::optional<double> whole_unit_of(const World& world) {
  const auto whole = world.is_plain() ? WholeMetric::of(world.grid(), world.rules()) : std::nullopt;
  return whole ? std::optional(whole->scale.unit) : std::nullopt;
}

/// A cost that is cut short at one limit for all cells is still a bound. No way at all counts as that limit.
constexpr double kFarthestEntry = 0x1.fp30;

Flow flow_of(size_t entry) { return entry < Landmarks::kCount ? Flow::kBackward : Flow::kForward; }
int32_t sign_of(size_t entry) { return entry < Landmarks::kCount ? 1 : -1; }

/// The largest part of the grid; and in a world, which may join them, the others that are not small.
std::vector<Components::Run> ground_for_landmarks(const World& world) {
  const Components parts(world.grid(), world.rules());
  if (world.joins_as_grid() || parts.runs().empty()) return parts.largest();
  std::vector<size_t> sizes(parts.runs().size());
  for (const Components::Run& run : parts.runs()) sizes[run.component] += run.last - run.first + 1;
  std::vector<Components::Run> runs;
  std::ranges::copy_if(parts.runs(), std::back_inserter(runs), [&, most = std::ranges::max(sizes)](const auto& run) {
    return sizes[run.component] * 16 >= most;
  });
  return runs;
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

Landmarks::Landmarks(const SolverSetup& setup, const Preparation& preparation) : world_(setup.world) {
  const auto fits = [&](const Tables& tables) {
    if (tables.bounds.size() != world_.grid().index_count() || tables.unit.size() != 1) return false;
    const auto unit = std::bit_cast<double>(tables.unit[0]);
    return unit > 0 && unit <= (whole_unit_of(world_) ? 0x1p27 : kMaxCost * 8);
  };
  tables_ = load_or_build<Tables>("landmarks", setup, preparation.index, fits, [&] {
    measure(preparation);
    return tables_;
  });
  set_unit(std::bit_cast<double>(tables_.unit[0]));
  measured_ = (1U << 2 * kCount) - 1;
}

Landmarks::Bounds* Landmarks::writable_bounds() {
  if (own_bounds_ != nullptr) return own_bounds_;
  const auto bounds = std::make_shared<ZeroedArray<Bounds>>(world_.grid().index_count());
  bounds->expect_dense_use();
  std::ranges::copy(tables_.bounds, bounds->data());
  tables_.bounds = {{bounds->data(), world_.grid().index_count()}, bounds};
  return own_bounds_ = bounds->data();
}

/// Each entry is a bound by itself, so those that are measured later may be for other cells.
void Landmarks::choose_cells() {
  if (cells_ && std::ranges::all_of(*cells_, [&](Cell cell) { return world_.grid().open(cell); })) return;
  const std::vector<Components::Run> runs = ground_for_landmarks(world_);
  cells_ = runs.empty() ? std::array<Cell, kCount>{} : choose_landmarks(runs);
}

/// So that the costs to and from a landmark fit 31 bits.
void Landmarks::choose_unit(const TileStore& outward) {
  const Grid& grid = world_.grid();
  // One-way steps may hem the landmark in.
  double furthest =
      world_.is_plain() ? grid.cheapest() : grid.usual_cost() * world_.pace() * (grid.rows() + grid.cols());
  outward.for_each_reached([&](Cell /*cell*/, double cost) { furthest = std::max(furthest, cost); });
  // On a plain grid, any two cells are joined through this landmark, and a way back costs at most twice the way out,
  // plus one step.
  const std::optional<double> whole = whole_unit_of(world_);
  const double unit = (3 * furthest + 2 * grid.cost(cells_->front())) / whole.value_or(1) / kFarthestEntry;
  set_unit(whole ? std::ceil(unit) : std::max(unit, std::numeric_limits<double>::min()));
}

void Landmarks::set_unit(double search_units) {
  const std::optional<double> whole = whole_unit_of(world_);
  tables_.unit = Table(std::vector{std::bit_cast<uint64_t>(search_units)});
  unit_ = search_units * whole.value_or(1);
  rounded_ = !whole || search_units != 1;
}

std::unique_ptr<Landmarks::Measurement> Landmarks::begin_measuring(size_t entry) const {
  auto measurement = std::make_unique<Measurement>(Measurement{entry, Sweep(world_, flow_of(entry))});
  measurement->sweep.start(std::span(*cells_).subspan(entry % kCount, 1));
  return measurement;
}

bool Landmarks::write(Measurement& measurement, const Sweep::Pause& pause) {
  const TileStore& tiles = measurement.sweep.tiles();
  // A whole number of units is a hair off in a sweep's sum; this much keeps it from being rounded down.
  const double nudge = rounded_ ? 0 : 0.25;
  const double per_cost = 1 / unit_;
  for (uint32_t& number = measurement.tiles_written; number < tiles.tiling().count();) {
    const Window part = tiles.tiling().own_part(tiles.tiling().window(number));
    const Tile* const tile = tiles.find(number);
    for (int row = 0; row < part.rows; ++row) {
      Bounds* const first = own_bounds_ + world_.grid().index(part.cell(row, 0));
      for (int col = 0; col < part.cols; ++col) {
        const double units = tile != nullptr ? tile->g.at(row, col) * per_cost + nudge : HUGE_VAL;
        first[col].entries[measurement.entry] =
            sign_of(measurement.entry) * static_cast<int32_t>(std::min(kFarthestEntry, units));
      }
    }
    if (++number % 8 == 0 && pause && pause()) return false;
  }
  return true;
}

void Landmarks::measure(const Sweep::Pause& pause) {
  while (!is_complete()) {
    writable_bounds();
    if (!under_way_) {
      choose_cells();
      under_way_ = begin_measuring(unit_ == 0 ? kCount : std::countr_one(measured_));
    }
    if (under_way_->tiles_written == 0 && !under_way_->sweep.settle(HUGE_VAL, pause)) return;
    if (unit_ == 0) choose_unit(under_way_->sweep.tiles());
    if (!write(*under_way_, pause)) return;
    const std::unique_ptr<Measurement> done = std::move(under_way_);
    measured_ |= 1U << done->entry;
    for (const Cell cell : done->edits) repair(cell, measured_ & 1U << done->entry);
    if (pause && pause()) return;
  }
}

void Landmarks::measure(const Preparation& preparation) {
  // The first finds the unit.
  measure([&] { return measured_ != 0 && !under_way_; });
  choose_cells();
  ThreadPool(preparation.threads).for_each(2 * kCount, [&](size_t entry, unsigned worker) {
    if (worker == 0) preparation.progress(static_cast<double>(entry) / (2 * kCount));
    if ((measured_ >> entry & 1) != 0) return;
    const std::unique_ptr<Measurement> measurement = begin_measuring(entry);
    measurement->sweep.settle();
    write(*measurement, {});
  });
  measured_ = (1U << 2 * kCount) - 1;
}

void Landmarks::follow_edit(Cell cell) {
  constexpr size_t kMostEditsWaiting = 256;
  is_edited_ = true;
  if (under_way_ && under_way_->tiles_written == 0) under_way_->sweep.follow_edits({&cell, 1});
  if (under_way_ && under_way_->tiles_written > 0) under_way_->edits.push_back(cell);
  if (under_way_ && under_way_->edits.size() > kMostEditsWaiting) under_way_.reset();
  repair(cell, measured_);
}

void Landmarks::repair(Cell edited, unsigned entries) {
  if (entries == 0) return;
  const Grid& grid = world_.grid();
  unsigned broken = 0;
  world_.for_each_cell_touched_by(edited, [&](Cell cell) {
    if (!grid.open(cell)) return;
    const Bounds& here = bounds()[grid.index(cell)];
    world_.for_each_step(cell, Flow::kForward, [&](const World::Step& step) {
      for (size_t entry = 0; entry < 2 * kCount; ++entry) {
        const double fall = 1.0 * here.entries[entry] - bounds()[step.index].entries[entry];
        broken |= (fall > step.cost / unit_ + 1 ? 1U : 0U) << entry;
      }
    });
  });
  // Each is missing while it is mended, in case that throws.
  for (const size_t entry : BitsIn(broken & entries)) {
    measured_ &= ~(1U << entry);
    if (lower_from(edited, entry)) measured_ |= 1U << entry;
  }
}

/// Dijkstra's algorithm, over the cells that get cheaper. False if it gave up.
bool Landmarks::lower_from(Cell edited, size_t entry) {
  constexpr size_t kMostLowered = 300;
  const Grid& grid = world_.grid();
  Bounds* const bounds = writable_bounds();
  const auto cost_at = [&](size_t index) { return sign_of(entry) * int64_t{bounds[index].entries[entry]}; };
  std::priority_queue<std::pair<int64_t, Cell>> open;
  world_.for_each_cell_touched_by(edited, [&](Cell cell) {
    if (grid.open(cell)) open.emplace(-cost_at(grid.index(cell)), cell);
  });
  for (size_t lowered = 0; !open.empty() && lowered < kMostLowered;) {
    const auto [negated, cell] = open.top();
    open.pop();
    world_.for_each_step(cell, flow_of(entry), [&, here = static_cast<double>(-negated)](const World::Step& step) {
      const double offered = here + step.cost / unit_ + 1;
      if (!(offered < static_cast<double>(cost_at(step.index)))) return;
      bounds[step.index].entries[entry] = sign_of(entry) * static_cast<int32_t>(offered);
      open.emplace(-cost_at(step.index), step.cell);
      ++lowered;
    });
  }
  return open.empty();
}

}  // namespace gridpath
