#pragma once

#include <vector>

#include "grid/grid.hpp"

namespace gridpath {

/// How far each cell is from any wall, at the least, kept for squares of cells. It lets a look along a segment stride
/// over open ground.
class ElbowRoom {
 public:
  explicit ElbowRoom(const Grid& grid);

  /// Walls that are taken away need no notice.
  void add_wall(Cell cell);

  /// No wall is within this many steps of the cell, straight or diagonal.
  [[nodiscard]] int around(Cell cell) const {
    return kSide * free_rings_[cell.row() / kSide * cols_ + cell.col() / kSide];
  }

 private:
  static constexpr int kSide = 16;
  static constexpr int kMostRings = 12;

  int rows_;
  int cols_;
  /// For each square, how many rings of squares around it have no wall; -1 if it has one itself.
  std::vector<int8_t> free_rings_;
};

}  // namespace gridpath
