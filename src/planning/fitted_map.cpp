#include "planning/fitted_map.hpp"

#include "grid/route.hpp"

namespace gridpath {

FittedMap::FittedMap(std::shared_ptr<MapData> map, const Rules& rules, const Footprint& footprint)
    : map_(std::move(map)),
      rules_(rules),
      footprint_(footprint),
      fitted_(footprint.matters() ? std::make_shared<Grid>(apply_footprint(map_->grid, footprint)) : nullptr),
      components_(grid(), rules) {}

std::shared_ptr<const Grid> FittedMap::share_grid() const {
  return fitted_ ? fitted_ : std::shared_ptr<const Grid>(map_, &map_->grid);
}

bool FittedMap::own_map() {
  // Dropping the extra copy orders our writes after the reads of whoever dropped theirs, which a bare count does not.
  const auto is_shared = [](auto copy) { return copy.use_count() > 2; };
  const Grid* const before = &grid();
  if (is_shared(fitted_)) fitted_ = std::make_shared<Grid>(fitted_->copy());
  if (is_shared(map_)) {
    const auto& [cells, marks, frame, warnings, blocked_hint, name] = *map_;
    map_ = std::make_shared<MapData>(MapData{cells.copy(), marks, frame, warnings, blocked_hint, name});
  }
  if (&grid() != before) components_.reset(grid());
  return &grid() != before;
}

std::optional<std::vector<Cell>> FittedMap::edit(std::span<const Edit> edits,
                                                 const std::function<void(const Grid&)>& approve) {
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
    std::optional<Grid> anew = is_local ? std::nullopt : std::optional(apply_footprint(cells, footprint_));
    approve(anew ? *anew : grid());
    if (anew) *fitted_ = std::move(*anew);
  } catch (...) {
    std::for_each(undo.rbegin(), undo.rend(), [&](const Edit& edit) { cells.set(edit.cell, edit.cost); });
    if (is_local) refit(undo);
    throw;
  }
  components_.reset(grid());
  return changed;
}

std::vector<Cell> FittedMap::refit(std::span<const Edit> edits) {
  std::vector<Cell> cells(edits.size());
  std::ranges::transform(edits, cells.begin(), &Edit::cell);
  return fitted_ ? reapply_footprint(map_->grid, footprint_, cells, *fitted_) : cells;
}

Notice FittedMap::blocked(std::string_view point, Cell cell) const {
  const bool on_wall = !map_->grid.open(cell);
  const auto numbers = [](Cell at) { return fmt::format("{},{}", at.row(), at.col()); };
  Notice notice{Code::kBlocked,
                fmt::format("the {} {} is {}; ", point, mention(cell),
                            on_wall ? "on a wall" : phrase("within `radius` of a wall")),
                {{"cell", numbers(cell)}}};
  const auto nearest = nearest_open_cell(grid(), cell);
  notice.pattern += nearest ? "the nearest open cell is " + mention(*nearest) : "no cell is open";
  if (nearest) notice.facts["nearest"] = numbers(*nearest);
  if (on_wall && !map_->blocked_hint.empty()) notice.pattern += fmt::format(" ({})", map_->blocked_hint);
  return notice;
}

Notice radius_changes_nothing(bool other_unit) {
  return {Code::kIgnored,
          phrase("`radius` is less than one cell, and so changes nothing{}",
                 other_unit ? phrase("; it is in cells unless you pass `coords=world`") : ""),
          {{"option", "radius"}}};
}

}  // namespace gridpath
