#include "grid/elbow_room.hpp"

#include <cstring>

namespace gridpath {

ElbowRoom::ElbowRoom(const Grid& grid)
    : rows_((grid.rows() + kSide - 1) / kSide),
      cols_((grid.cols() + kSide - 1) / kSide),
      free_rings_(static_cast<size_t>(rows_) * cols_, kMostRings) {
  for (int row = 0; row < grid.rows(); ++row) {
    const Grid::Kind* const kinds = grid.kinds() + grid.index(row, 0);
    for (int col = 0; col < grid.cols(); col += kSide - col % kSide) {
      const auto* wall = static_cast<const Grid::Kind*>(std::memchr(kinds + col, Grid::kWallKind, grid.cols() - col));
      if (wall == nullptr) break;
      col = static_cast<int>(wall - kinds);
      add_wall({row, col});
    }
  }
}

void ElbowRoom::add_wall(Cell cell) {
  const int wall_row = cell.row() / kSide;
  const int wall_col = cell.col() / kSide;
  if (free_rings_[wall_row * cols_ + wall_col] < 0) return;
  for (int row = std::max(0, wall_row - kMostRings); row <= std::min(rows_ - 1, wall_row + kMostRings); ++row) {
    for (int col = std::max(0, wall_col - kMostRings); col <= std::min(cols_ - 1, wall_col + kMostRings); ++col) {
      int8_t& rings = free_rings_[row * cols_ + col];
      rings = std::min(rings, static_cast<int8_t>(std::max(std::abs(row - wall_row), std::abs(col - wall_col)) - 1));
    }
  }
}

}  // namespace gridpath
