#include "formats/number_matrix.hpp"

#include <fmt/format.h>

#include <cmath>

#include "support/text.hpp"

namespace gridpath {
namespace {

struct Census {
  bool empty = false;
  bool not_positive = false;
  bool fits_walls = true;
  bool only_0_and_1 = true;
  size_t twos = 0;
};

Census take_census(const NumberMatrix& matrix) {
  Census census;
  for (const NumberMatrix::Row& row : matrix.rows) {
    for (const double value : row.values) {
      census.empty |= value == NumberMatrix::kEmpty;
      if (value < -1) continue;
      census.not_positive |= value <= 0;
      census.fits_walls &= value == 0 || value == 1 || value == 2 || value == 3;
      census.only_0_and_1 &= value == 0 || value == 1;
      census.twos += value == 2 ? 1 : 0;
    }
  }
  return census;
}

Values guess_values(const Census& census) {
  // A sheet that leaves its floor empty has no zeros either.
  if (census.fits_walls && (census.not_positive || (census.empty && census.twos <= 1))) return Values::kWalls;
  if (!census.not_positive) return Values::kCosts;
  throw Error(Code::kBadMap, phrase("the numbers are neither all positive costs nor 0 floor, 1 wall, 2 start, 3 goal; "
                                    "pass `values=costs` to read each as a cost, with 0 and below as walls"));
}

std::optional<Symbol> symbol_of(double value, Values values) {
  if (value == NumberMatrix::kEmpty || value == NumberMatrix::kFloor) return Symbol{1};
  if (value == NumberMatrix::kStart) return Symbol{1, Mark::kStart};
  if (value == NumberMatrix::kGoal) return Symbol{1, Mark::kGoal};
  if (value == NumberMatrix::kBlocked) return Symbol{kWall};
  if (values == Values::kCosts) return Symbol{is_valid_cost(value) ? value : kWall};
  if (value == 0 || value == 1) return Symbol{1 - value};
  if (value == 2 || value == 3) return Symbol{1, value == 2 ? Mark::kStart : Mark::kGoal};
  return std::nullopt;
}

}  // namespace

double NumberMatrix::stored(double number) {
  if (std::isnan(number))
    throw Error(Code::kBadMap, "a cost is NaN; give the cell a positive number, or inf for a wall");
  if (number > kMaxCost && std::isfinite(number)) {
    throw Error(Code::kOverLimit,
                fmt::format("the cost {} is over the limit of {}; lower it, or use inf for a wall", number, kMaxCost));
  }
  return number < 0 ? -1 : number;
}

void NumberMatrix::add(Row row) {
  // A header row and an index column may still come off.
  const int64_t height = std::ssize(rows);
  const int64_t width = std::ssize(row.values) - 2;
  if (height > kMaxSide || width > kMaxSide || height * width > kMaxCells) check_map_size(height + 1, width + 2);
  rows.push_back(std::move(row));
}

void NumberMatrix::require_even(std::string_view file) const {
  if (rows.empty()) throw Error(Code::kBadMap, "there are no numbers in it; give the map at least one row");
  for (size_t at = 0; at < rows.size(); ++at) {
    if (rows[at].values.size() == rows.front().values.size()) continue;
    throw error_at({file, rows[at].line}, Code::kBadMap,
                   fmt::format("the rows are ragged: row {} has {}, but row 0 has {}; make them equally long", at,
                               counted(rows[at].values.size(), "cell"), rows.front().values.size()));
  }
}

MapData interpret(const NumberMatrix& matrix, std::string_view file, std::optional<Values> values) {
  matrix.require_even(file);
  Grid::Builder builder(std::ssize(matrix.rows), std::ssize(matrix.rows.front().values));
  const Census census = take_census(matrix);
  const Values meaning = values ? *values : guess_values(census);
  Marks marks;
  for (int row = 0; row < std::ssize(matrix.rows); ++row) {
    const auto& [numbers, line] = matrix.rows[row];
    for (int col = 0; col < std::ssize(numbers); ++col) {
      const auto symbol = symbol_of(numbers[col], meaning);
      if (!symbol) {
        throw error_at(
            {file, line}, Code::kBadMap,
            phrase("the cell {},{} is not 0 floor, 1 wall, 2 start or 3 goal; correct it, or pass `values=costs`", row,
                   col));
      }
      builder.set(row, col, symbol->cost);
      if (symbol->mark == Mark::kNone) continue;
      marks.add(symbol->mark, {row, col}, {file, line},
                numbers[col] == 2 ? phrase(", or pass `values=costs` if 2 is a cost") : "");
    }
  }
  MapData map{builder.finish(), std::move(marks), {}, matrix.warnings};
  if (meaning == Values::kWalls && census.only_0_and_1) {
    map.blocked_hint = phrase("if 1 means floor in this matrix, pass `values=costs`");
  }
  return map;
}

}  // namespace gridpath
