#pragma once

#include "formats/guesses.hpp"
#include "grid/map_data.hpp"

namespace gridpath {

/// Where the cells of a map lie on a layer: by their places if both have one, and else cell by cell.
class Alignment {
 public:
  /// Throws if the two are in different reference systems, lie apart, or have no places and differ in size. `option` is
  /// the one that named the layer.
  Alignment(const MapData& map, const MapData& layer, std::string_view option, Warnings& warnings);

  /// Of a centre, in the layer's rows and columns, which are whole at corners.
  [[nodiscard]] Point place(Cell cell) const { return apply(onto_layer_, cell); }
  static std::optional<Cell> cell_at(Point place, const Grid& grid);

  /// Calls `visit(map's cell, layer's cell)` for the centre of each cell of the map that is on the layer. Where the
  /// layer is finer, so that a thin line could pass between those, also for each of its own centres.
  void for_each_match(const std::function<void(Cell, Cell)>& visit) const;

 private:
  static Point apply(const Transform& by, Cell cell) {
    const double row = cell.row() + 0.5;
    const double col = cell.col() + 0.5;
    return {by[3] * col + by[4] * row + by[5], by[0] * col + by[1] * row + by[2]};
  }

  const Grid& map_;
  const Grid& layer_;
  Transform onto_layer_{1, 0, 0, 0, 1, 0};
  Transform onto_map_ = onto_layer_;
};

}  // namespace gridpath
