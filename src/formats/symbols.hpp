#pragma once

#include <array>
#include <string_view>

#include "formats/reading.hpp"
#include "formats/source.hpp"

namespace gridpath {

/// "wall", "floor", "start", "goal" or a cost.
Symbol parse_symbol(std::string_view meaning);

/// The code point of a text that is one character.
std::optional<char32_t> single_character(std::string_view text);

/// Parses "%=wall,P=start,~=5".
Legend parse_legend(std::string_view text);

/// The characters of a typed map, with the user's own on top.
Legend typed_legend(const Legend& own);

/// Turns rows of characters into a grid.
class RowPainter {
 public:
  RowPainter(int64_t rows, int64_t cols, Legend legend);

  /// `text` has a character for each column, `spacing` apart; `place` is where its first one is.
  void paint(int row, std::string_view text, const Place& place, size_t spacing = 1);

  MapData finish() { return {builder_.finish(), std::move(marks_)}; }

 private:
  void paint_slowly(int row, std::string_view text, Place place, size_t spacing);

  Grid::Builder builder_;
  size_t cols_;
  Legend legend_;
  Marks marks_;
  /// The kind that a byte stands for, once it has been met; `kIrregularKind` if it needs more thought.
  std::array<Grid::Kind, 256> kind_of_byte_{};
};

}  // namespace gridpath
