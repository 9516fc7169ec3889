#include "planning/engine/fitted_map.hpp"

#include "grid/route.hpp"

namespace gridpath {
namespace {

const Footprint& checked(const Footprint& footprint, const Geometry& geometry) {
  if (footprint.unit_size == 1 || !geometry.is_hex()) return footprint;
  throw Error(Code::kUnsupported, phrase("`unit_size` does not apply to hexagons, as it makes a square; use `radius`"),
              {{"option", "unit_size"}});
}

}  // namespace

FittedMap::FittedMap(std::shared_ptr<MapData> map, const Rules& rules, const Footprint& footprint)
    : map_(std::move(map)),
      footprint_(checked(footprint, map_->geometry())),
      fitted_(footprint.matters() ? std::make_shared<Grid>(apply_footprint(map_->grid, map_->geometry(), footprint))
                                  : nullptr),
      world_(grid(), apply_footprint(map_->grid, map_->topography, footprint), map_->links, rules),
      components_(world_) {}

std::shared_ptr<const Grid> FittedMap::share_grid() const {
  return fitted_ ? fitted_ : std::shared_ptr<const Grid>(map_, &map_->grid);
}

std::shared_ptr<const Grid> FittedMap::without_radius() const {
  if (footprint_.unit_size == 1) return {map_, &map_->grid};
  return std::make_shared<Grid>(apply_footprint(map_->grid, map_->geometry(), {.unit_size = footprint_.unit_size}));
}

bool FittedMap::own_map() {
  // Dropping the extra copy orders our writes after the reads of whoever dropped theirs, which a bare count does not.
  const auto is_shared = [](auto copy) { return copy.use_count() > 2; };
  const bool shares_grid = is_shared(fitted_);
  const bool shares_map = is_shared(map_);
  if (shares_grid) fitted_ = std::make_shared<Grid>(fitted_->copy());
  if (shares_map) map_ = std::make_shared<MapData>(map_->copy());
  if (shares_grid || shares_map) world_ = World(grid(), world_.topography(), map_->links, world_.rules());
  return shares_grid || (shares_map && !fitted_);
}

std::optional<std::vector<Cell>> FittedMap::edit(std::span<const Edit> edits, std::span<const Link> links,
                                                 const std::function<void(const World&)>& approve) {
  Grid& cells = map_->grid;
  const bool is_local = !fitted_ || is_quicker_to_reapply(cells, footprint_, edits.size());
  std::optional<std::vector<Cell>> changed;
  std::vector<Edit> undo;
  undo.reserve(edits.size());
  try {
    for (const auto& [cell, cost] : edits) {
      undo.push_back({cell, cells.cost(cell)});
      cells.set(cell, cost);
    }
    if (is_local) changed = refit(edits);
    std::optional<Grid> anew =
        is_local ? std::nullopt : std::optional(apply_footprint(cells, map_->geometry(), footprint_));
    if (approve && anew) approve(world_.on(*anew));
    if (approve && !anew) approve(world_);
    if (anew) *fitted_ = std::move(*anew);
  } catch (...) {
    std::for_each(undo.rbegin(), undo.rend(), [&](const Edit& edit) { cells.set(edit.cell, edit.cost); });
    if (is_local) refit(undo);
    throw;
  }
  map_->links.set(links);
  for (const Link& link : links.first(changed ? links.size() : 0)) changed->push_back(link.from);
  components_.reset();
  return changed;
}

std::vector<Cell> FittedMap::refit(std::span<const Edit> edits) {
  std::vector<Cell> cells(edits.size());
  std::ranges::transform(edits, cells.begin(), &Edit::cell);
  return fitted_ ? reapply_footprint(map_->grid, map_->geometry(), footprint_, cells, *fitted_) : cells;
}

std::string FittedMap::why_blocked(Cell cell) const {
  if (!map_->grid.open(cell)) return "on a wall";
  if (footprint_.unit_size == 1) return phrase("within `radius` of a wall");
  return phrase("too near a wall or an edge for `unit_size={}`{}, which covers the cells right of it and below it",
                footprint_.unit_size, footprint_.radius >= 1 ? phrase(" with its `radius`") : "");
}

Notice FittedMap::blocked(std::string_view point, Cell cell) const {
  const bool on_wall = !map_->grid.open(cell);
  const auto numbers = [](Cell at) { return fmt::format("{},{}", at.row(), at.col()); };
  Notice notice{Code::kBlocked,
                fmt::format("the {} {} is {}; ", point, mention(cell), why_blocked(cell)),
                {{"cell", numbers(cell)}}};
  const auto nearest = nearest_open_cell(grid(), map_->geometry(), cell);
  notice.pattern += nearest                       ? "the nearest open cell is " + mention(*nearest)
                    : map_->geometry().floors > 1 ? "no cell of its floor is open"
                                                  : "no cell is open";
  if (nearest) notice.facts["nearest"] = numbers(*nearest);
  if (on_wall && !map_->blocked_hint.empty()) notice.pattern += fmt::format(" ({})", map_->blocked_hint);
  if (!on_wall && nearest && point == "start" && footprint_.radius >= 1 && footprint_.unit_size == 1)
    notice.pattern += phrase(", and `escape` would leave by the shortest way");
  return notice;
}

Notice radius_changes_nothing(bool other_unit) {
  return {Code::kIgnored,
          phrase("`radius` is less than one cell, and so changes nothing{}",
                 other_unit ? phrase("; it is in cells unless you pass `coords=world`") : ""),
          {{"option", "radius"}}};
}

}  // namespace gridpath
