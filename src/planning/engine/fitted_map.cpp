#include "planning/engine/fitted_map.hpp"

#include "grid/grid_builder.hpp"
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

bool FittedMap::is_changed_by(std::span<const Edit> edits, std::span<const Link> links) const {
  return std::ranges::any_of(edits, [&](const Edit& edit) { return edit.cost != map_->grid.cost(edit.cell); }) ||
         !std::ranges::all_of(links, [&](const Link& link) { return map_->links.has(link); });
}

FittedMap::Change FittedMap::edit(std::span<const Edit> edits, std::span<const Link> links, const Approve& approve) {
  // One edit, and following it, takes about as long as making this many cells anew.
  constexpr size_t kCellsMadeInAnEditsTime = 128;
  const Grid& cells = map_->grid;
  const bool is_local = (edits.size() < 64 || edits.size() * kCellsMadeInAnEditsTime < cells.cells()) &&
                        (!fitted_ || is_quicker_to_reapply(cells, footprint_, edits.size()));
  const auto keeps_walls = [&](const Edit& edit) { return (edit.cost != kWall) == cells.open(edit.cell); };
  const bool keeps_components = is_local && links.empty() && std::ranges::all_of(edits, keeps_walls);
  std::optional changed = is_local ? edit_cell_by_cell(edits, approve) : edit_a_copy(edits, approve);
  if (!keeps_components) components_.reset();
  map_->links.set(links, map_->geometry());
  for (const Link& link : links.first(changed ? links.size() : 0))
    changed->insert(changed->end(), {link.from, link.to});
  return {std::move(changed), !is_local};
}

std::vector<Cell> FittedMap::edit_cell_by_cell(std::span<const Edit> edits, const Approve& approve) {
  Grid& cells = map_->grid;
  std::vector<Edit> undo;
  undo.reserve(edits.size());
  try {
    for (const auto& [cell, cost] : edits) {
      if (cost == cells.cost(cell)) continue;
      undo.push_back({cell, cells.cost(cell)});
      cells.set(cell, cost);
    }
    std::vector<Cell> changed = refit(undo);
    if (approve) approve(world_);
    return changed;
  } catch (...) {
    std::for_each(undo.rbegin(), undo.rend(), [&](const Edit& edit) { cells.set(edit.cell, edit.cost); });
    refit(undo);
    throw;
  }
}

std::optional<std::vector<Cell>> FittedMap::edit_a_copy(std::span<const Edit> edits, const Approve& approve) {
  const Grid& cells = map_->grid;
  ZeroedArray<double> costs(cells.index_count());
  costs.expect_dense_use();
  for (size_t at = 0; at < cells.index_count(); ++at) costs[at] = cells.cost_at(at);
  for (const auto& [cell, cost] : edits) costs[cells.index(cell)] = cost;
  Grid::Builder builder(cells.rows(), cells.cols());
  for (int row = 0; row < cells.rows(); ++row) {
    builder.set_row<double>(row, {&costs[cells.index(row, 0)], static_cast<size_t>(cells.cols())},
                            [](double cost, size_t /*col*/) { return cost; });
  }
  Grid edited = builder.finish();
  std::optional<Grid> fitted;
  if (fitted_) fitted = apply_footprint(edited, map_->geometry(), footprint_);
  if (approve) approve(world_.on(fitted ? *fitted : edited));
  constexpr size_t kMostFollowed = 1 << 13;
  std::vector<Cell> changed;
  const Grid& before = grid();
  const Grid& after = fitted ? *fitted : edited;
  for (size_t at = 0; at < before.index_count() && changed.size() <= kMostFollowed; ++at) {
    if (before.cost_at(at) != after.cost_at(at)) changed.push_back(before.cell_at(at));
  }
  map_->grid = std::move(edited);
  if (fitted) *fitted_ = std::move(*fitted);
  return changed.size() <= kMostFollowed ? std::optional(std::move(changed)) : std::nullopt;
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
                footprint_.unit_size, footprint_.has_radius() ? phrase(" with its `radius`") : "");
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
  if (!on_wall && nearest && point == "start" && footprint_.has_radius() && footprint_.unit_size == 1)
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
