#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "grid/row_bits.hpp"

namespace gridpath {

/// The diagonals, as a mask of directions, in which an open cell has the convex corner of a wall.
constexpr unsigned wall_corners(unsigned open_neighbours) {
  const unsigned both_sides_open = open_neighbours & ((open_neighbours >> 1 & 7) | open_neighbours << 3);
  return both_sides_open << 4 & ~open_neighbours & 0xF0;
}

/// Shortest routes that cut no corners need turn nowhere else, so these cells are the jump points of JPS and the
/// subgoals of a subgoal graph.
constexpr bool is_corner(unsigned open_neighbours) { return wall_corners(open_neighbours) != 0; }

/// Numbers the corner cells row by row, in a quarter of a byte a cell.
class CornerCells {
 public:
  explicit CornerCells(const Grid& grid) : words_per_row_((static_cast<size_t>(grid.cols()) + 63) / 64) {
    // Three rows of open bits at a time, with a word of walls at either end.
    std::vector<uint64_t> above(words_per_row_ + 2);
    std::vector<uint64_t> here(above);
    std::vector<uint64_t> below(above);
    words_.reserve(words_per_row_ * grid.rows());
    for (int row = -1; row < grid.rows(); ++row) {
      above.swap(here);
      here.swap(below);
      for (size_t at = 0; at < words_per_row_; ++at)
        below[at + 1] = open_bits(grid, row + 1, static_cast<int>(at * 64));
      for (size_t at = 1; row >= 0 && at <= words_per_row_; ++at) {
        const auto west = [at](const auto& line) { return line[at] << 1 | line[at - 1] >> 63; };
        const auto east = [at](const auto& line) { return line[at] >> 1 | line[at + 1] << 63; };
        const auto toward = [&](const auto& side) {
          return side[at] & ((west(here) & ~west(side)) | (east(here) & ~east(side)));
        };
        add_word(here[at] & (toward(above) | toward(below)), Cell(row, static_cast<int>(at - 1) * 64));
      }
    }
  }

  [[nodiscard]] size_t size() const { return cells_.size(); }
  Cell operator[](size_t number) const { return cells_[number]; }

  [[nodiscard]] uint32_t number(Cell corner) const {
    const Word& word = words_[corner.row() * words_per_row_ + corner.col() / 64];
    return word.earlier + std::popcount(word.corners & ((uint64_t{1} << (corner.col() % 64)) - 1));
  }

 private:
  struct Word {
    uint64_t corners;
    uint32_t earlier;
  };

  void add_word(uint64_t corners, Cell first) {
    words_.push_back({corners, static_cast<uint32_t>(cells_.size())});
    for (; corners != 0; corners &= corners - 1) cells_.push_back(moved(first, kEast, std::countr_zero(corners)));
  }

  size_t words_per_row_;
  std::vector<Word> words_;
  std::vector<Cell> cells_;
};

}  // namespace gridpath
