#pragma once

#include "search/sweep/relaxer.hpp"

namespace gridpath {

/// The cheapest ways between one cell and the others of its cluster, without leaving it. A cluster is a tile's size.
class ClusterCosts {
 public:
  /// Returns how many cells are joined to it.
  uint32_t find(const TileRelaxer& relaxer, Cell root) {
    const Grid& grid = relaxer.world().grid();
    const Cell corner(root.row() / kTileSide * kTileSide, root.col() / kTileSide * kTileSide);
    window_ = {corner, std::min(kTileSide, grid.rows() - corner.row()),
               std::min(kTileSide, grid.cols() - corner.col())};
    tile_.clear();
    tile_.g.at(root.row() % kTileSide, root.col() % kTileSide) = 0;
    const TileLines lines = TileLines::through(root.row() % kTileSide, root.col() % kTileSide);
    return relaxer.sweep(tile_, window_, lines, lines, true).expanded;
  }

  [[nodiscard]] const Window& window() const { return window_; }

  // These are for a cell of the cluster.

  [[nodiscard]] double cost(Cell cell) const { return tile_.g.at(cell.row() % kTileSide, cell.col() % kTileSide); }
  [[nodiscard]] bool reaches(Cell cell) const { return cost(cell) < HUGE_VAL; }
  /// The first step toward the root, which has none.
  [[nodiscard]] Direction way(Cell cell) const {
    const uint8_t parent = tile_.parents[cell.row() % kTileSide][cell.col() % kTileSide];
    return parent == Tile::kNoParent ? kNoDirection : static_cast<Direction>(parent);
  }

  /// Appends the cells from `cell`, which is left out, to the root.
  void append_way_from(Cell cell, Route& route) const {
    while (way(cell) != kNoDirection) route.push_back(cell = moved(cell, way(cell)));
  }

 private:
  Tile tile_{};
  Window window_{};
};

}  // namespace gridpath
