#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "grid/row_bits.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// A shortest route need turn only beside the corner of a wall: diagonally off it where corners are never cut, and
/// else at either end of a step that cuts it. These are the jump points of JPS and the subgoals of a subgoal graph.
///
/// For 64 cells at once, from which of a diagonal's end and its two sides are open: whether a cell is one of them on
/// account of that diagonal.
constexpr uint64_t turns_at(Corners rule, uint64_t end, uint64_t side, uint64_t other_side) {
  if (rule == Corners::kNever) return ~end & side & other_side;
  return end & (rule == Corners::kOne ? side ^ other_side : ~(side & other_side));
}

/// Numbers those corner cells row by row, in a quarter of a byte a cell.
class CornerCells {
 public:
  CornerCells(const Grid& grid, Corners rule) : words_per_row_((static_cast<size_t>(grid.cols()) + 63) / 64) {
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
          return turns_at(rule, west(side), side[at], west(here)) | turns_at(rule, east(side), side[at], east(here));
        };
        add_word(here[at] & (toward(above) | toward(below)), Cell(row, static_cast<int>(at - 1) * 64));
      }
    }
  }

  [[nodiscard]] size_t size() const { return cells_.size(); }
  Cell operator[](size_t number) const { return cells_[number]; }

  [[nodiscard]] bool contains(Cell cell) const {
    return (words_[cell.row() * words_per_row_ + cell.col() / 64].corners >> (cell.col() % 64) & 1) != 0;
  }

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
