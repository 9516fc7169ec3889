#pragma once

#include <functional>
#include <memory>
#include <span>

#include "grid/components.hpp"
#include "grid/footprint.hpp"
#include "grid/map_data.hpp"
#include "gridpath/gridpath.hpp"

namespace gridpath {

/// A map as something of one size and one way of moving finds it. This is where the footprint is applied, and where
/// edits land.
class FittedMap {
 public:
  FittedMap(std::shared_ptr<MapData> map, const Rules& rules, const Footprint& footprint);
  FittedMap(const FittedMap&) = delete;
  FittedMap& operator=(const FittedMap&) = delete;

  [[nodiscard]] const MapData& map() const { return *map_; }
  /// What is searched: the map's own grid, unless the footprint changes it.
  [[nodiscard]] const Grid& grid() const { return fitted_ ? *fitted_ : map_->grid; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Footprint& footprint() const { return footprint_; }
  [[nodiscard]] const Rules& rules() const { return world_.rules(); }
  [[nodiscard]] const LazyComponents& components() const { return components_; }

  /// No edit changes what has been shared.
  [[nodiscard]] std::shared_ptr<MapData> share_map() const { return map_; }
  [[nodiscard]] std::shared_ptr<const Grid> share_grid() const;
  /// The grid for the same unit, if it could touch walls.
  [[nodiscard]] std::shared_ptr<const Grid> without_radius() const;

  /// Takes a copy of a map that others share, so that it can be edited. True if solvers must be made anew.
  bool own_map();

  [[nodiscard]] bool is_changed_by(std::span<const Edit> edits, std::span<const Link> links) const;
  struct Change {
    /// The cells of `grid` that have changed, and the ends of the links. Nothing if there are too many to follow.
    std::optional<std::vector<Cell>> cells;
    /// Whether the grid was made anew, so that nothing which points into it holds.
    bool is_rebuilt = true;
  };
  /// Applies all the edits to a map that is its own; or none, if any `approve` throws at the new cells.
  Change edit(std::span<const Edit> edits, std::span<const Link> links,
              const std::function<void(const World&)>& approve);

  /// Why a cell is not open: "on a wall", for one.
  [[nodiscard]] std::string why_blocked(Cell cell) const;
  /// Says that a point cannot be stood on, and where else to try.
  [[nodiscard]] Notice blocked(std::string_view point, Cell cell) const;

 private:
  using Approve = std::function<void(const World&)>;
  std::vector<Cell> edit_cell_by_cell(std::span<const Edit> edits, const Approve& approve);
  std::optional<std::vector<Cell>> edit_a_copy(std::span<const Edit> edits, const Approve& approve);
  std::vector<Cell> refit(std::span<const Edit> edits);

  std::shared_ptr<MapData> map_;
  Footprint footprint_;
  std::shared_ptr<Grid> fitted_;
  World world_;
  LazyComponents components_;
};

/// `other_unit` is for a map with a scale, on which the radius may have been meant in metres.
Notice radius_changes_nothing(bool other_unit);

}  // namespace gridpath
