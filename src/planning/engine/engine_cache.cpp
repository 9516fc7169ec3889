#include "planning/engine/engine_cache.hpp"

#include "grid/grid_builder.hpp"
#include "support/sort.hpp"

namespace gridpath {
namespace {

std::shared_ptr<MapData> copy_for(const MapData& map, const Unit& unit, TerrainCosts& terrain, bool takes_walls) {
  auto copy = std::make_shared<MapData>(map.copy());
  if (!unit.terrain.empty()) {
    copy->grid = Grid::from_costs(map.grid.rows(), map.grid.cols(), [&](int row, int col) {
      return terrain.cost_of(map, {row, col}, map.grid.cost({row, col}));
    });
  }
  if (takes_walls || !unit.terrain.empty())
    copy->blocked_hint = takes_walls ? phrase("to this query, with its `avoid`") : "to this query, with its terrain";
  return copy;
}

Options options_for(Options options, const Unit& unit) {
  options.radius = unit.radius;
  options.unit_size = unit.unit_size;
  options.index.clear();
  options.expected_queries = 0;
  return options;
}

}  // namespace

EngineCache::Entry::Entry(const MapData& map, Options options, const Unit& kind, bool with_walls)
    : unit(kind),
      takes_walls(with_walls),
      terrain(kind.terrain),
      engine(copy_for(map, kind, terrain, with_walls), options_for(std::move(options), kind)) {}

void EngineCache::Entry::avoid(std::span<const Cell> cells) {
  if (std::ranges::equal(cells, walls)) return;
  walls.assign(cells.begin(), cells.end());
  std::vector<Cell> sorted = walls;
  sort_all(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  std::vector<Edit> edits;
  std::vector<Edit> now_hidden;
  auto old = hidden.begin();
  for (const Cell cell : sorted) {
    for (; old != hidden.end() && old->cell < cell; ++old) edits.push_back(*old);
    const bool stays = old != hidden.end() && old->cell == cell;
    now_hidden.push_back(stays ? *old++ : Edit{cell, engine.map().map().grid.cost(cell)});
    if (!stays) edits.push_back({cell, kWall});
  }
  edits.insert(edits.end(), old, hidden.end());
  engine.edit(edits, {});
  hidden = std::move(now_hidden);
}

EngineCache::Loan::Loan(EngineCache& cache, const MapData& map, const Unit& unit, std::span<const Cell> walls)
    : cache_(cache), entry_(cache.take(map, unit, walls)) {
  if (entry_->takes_walls) entry_->avoid(walls);
}

EngineCache::Loan::~Loan() {
  if (!entry_->takes_walls) return;
  try {
    const std::lock_guard lock(cache_.mutex_);
    cache_.keep(std::move(entry_));
  } catch (const std::exception&) {  // Out of memory, and the engine goes.
  }
}

std::shared_ptr<EngineCache::Entry> EngineCache::take(const MapData& map, const Unit& unit,
                                                      std::span<const Cell> walls) {
  const std::lock_guard lock(mutex_);
  const bool takes_walls = !walls.empty();
  const auto fits = [&](const auto& entry) { return entry->takes_walls == takes_walls && entry->unit == unit; };
  auto found = std::ranges::find_if(
      entries_, [&](const auto& entry) { return fits(entry) && std::ranges::equal(entry->walls, walls); });
  if (found == entries_.end()) found = std::ranges::find_if(entries_, fits);
  std::shared_ptr<Entry> entry;
  if (found == entries_.end()) {
    entry = std::make_shared<Entry>(map, options_, unit, takes_walls);
  } else {
    entry = std::move(*found);
    entries_.erase(found);
  }
  if (!takes_walls) keep(entry);
  return entry;
}

void EngineCache::keep(std::shared_ptr<Entry> entry) {
  constexpr size_t kMostKept = 32;
  constexpr size_t kFewestKept = 2;
  constexpr size_t kMostCellsKept = size_t{1} << 25;
  // Every engine's grid is of this size, and no other thread is editing this one.
  const size_t cells = entry->engine.map().grid().cells();
  entries_.push_front(std::move(entry));
  if (entries_.size() > std::clamp(kMostCellsKept / cells, kFewestKept, kMostKept)) entries_.pop_back();
}

void EngineCache::follow(std::span<const Edit> edits, std::span<const Link> links) try {
  if (entries_.empty()) return;
  // None that has missed an edit may be left, whatever is thrown.
  std::list<std::shared_ptr<Entry>> behind = std::exchange(entries_, {});
  std::vector<Edit> own(edits.begin(), edits.end());
  while (!behind.empty()) {
    Entry& entry = *behind.front();
    for (size_t at = 0; at < own.size(); ++at) {
      own[at].cost = entry.terrain.cost_of(entry.engine.map().map(), edits[at].cell, edits[at].cost);
      const auto hidden = std::ranges::lower_bound(entry.hidden, own[at].cell, {}, &Edit::cell);
      if (hidden != entry.hidden.end() && hidden->cell == own[at].cell)
        hidden->cost = std::exchange(own[at].cost, kWall);
    }
    entry.engine.edit(own, links);
    entries_.splice(entries_.end(), behind, behind.begin());
  }
} catch (const std::bad_alloc&) {  // Those that are behind go, and the map's own edit stands.
}

}  // namespace gridpath
