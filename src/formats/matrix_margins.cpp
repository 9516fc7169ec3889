// What surrounds the numbers of a spreadsheet or a data frame: trailing separators, empty rows, a header, an index.

#include <fmt/format.h>

#include <cmath>

#include "formats/number_matrix.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

using Row = NumberMatrix::Row;

bool is_empty(double value) { return value == NumberMatrix::kEmpty; }
bool is_empty_row(const Row& row) { return std::ranges::all_of(row.values, is_empty); }

template <class Test>
bool any_value(std::span<const Row> rows, Test test) {
  return std::ranges::any_of(rows, [&](const Row& row) { return std::ranges::any_of(row.values, test); });
}

template <class Values>
bool counts_up(const Values& values, double first) {
  return std::ranges::all_of(values, [&](double value) { return value == first++; });
}

bool first_column_counts_up(std::span<const Row> rows, double first) {
  return std::ranges::all_of(rows, [&](const Row& row) { return !row.values.empty() && row.values[0] == first++; });
}

void drop_first_column(NumberMatrix& matrix) {
  for (Row& row : matrix.rows) row.values.erase(row.values.begin());
}

void drop_trailing_separators(NumberMatrix& matrix) {
  size_t width = 0;
  for (const Row& row : matrix.rows) {
    const auto last = std::find_if_not(row.values.rbegin(), row.values.rend(), is_empty);
    width = std::max<size_t>(width, row.values.rend() - last);
  }
  if (width == 0) return;
  const bool dropped = matrix.rows.front().values.size() > width;
  for (Row& row : matrix.rows) row.values.resize(std::min(width, row.values.size()));
  const auto has_gap = [](const Row& row) { return !is_empty_row(row) && std::ranges::any_of(row.values, is_empty); };
  if (dropped && std::ranges::any_of(matrix.rows, has_gap)) {
    matrix.warnings.push_back(
        {Code::kGuess, "the separator that ends every row was ignored; if the last column is floor, fill it in"});
  }
}

/// Where the floor is written out, a row with nothing in it is padding. Where the floor is left empty, it is floor.
void settle_empty_rows(NumberMatrix& matrix, std::string_view file) {
  std::vector<Row>& rows = matrix.rows;
  if (std::ranges::none_of(rows, is_empty_row)) return;
  const auto spells_floor = [](double value) { return value == 0 || value > 3 || value == NumberMatrix::kFloor; };
  const auto has_gap = [](const Row& row) { return !is_empty_row(row) && std::ranges::any_of(row.values, is_empty); };
  if (!any_value(rows, spells_floor) || std::ranges::any_of(rows, has_gap)) return;
  const size_t before = rows.size();
  while (is_empty_row(rows.back())) rows.pop_back();
  rows.erase(rows.begin(), std::ranges::find_if_not(rows, is_empty_row));
  if (rows.size() < before) {
    matrix.warnings.push_back(
        {Code::kGuess, fmt::format("skipped {} around the matrix", counted(before - rows.size(), "empty row"))});
  }
  if (const auto inner = std::ranges::find_if(rows, is_empty_row); inner != rows.end()) {
    throw error_at({file, inner->line}, Code::kBadMap,
                   "this row is empty, so it could be floor or a gap; fill it in or delete it");
  }
}

/// A first row of 0, 1, 2 and so on is what pandas writes for a header, but a short one is a fine row of a map.
bool has_counting_header(const NumberMatrix& matrix, std::string_view file, const ReadOptions& options) {
  const std::vector<double>& first = matrix.rows.front().values;
  if (matrix.rows.size() < 2 || first.size() < 3 || !counts_up(first, 0)) return false;
  if (first.size() > 4) return true;
  const auto rest = std::span(matrix.rows).subspan(1);
  if (options.values != Values::kCosts) {
    if (any_value(rest, [](double value) { return value == 2 || value > 3 || value != std::floor(value); }))
      return true;
    const auto has = [&](double wanted) { return any_value(rest, [&](double value) { return value == wanted; }); };
    if (first.size() == 3 && has(3) && has(0)) return false;
  }
  throw error_at({file, matrix.rows.front().line}, Code::kBadMap,
                 phrase("this row counts up from 0, so it could be a pandas header or a row of the map; pass "
                        "`header=yes` or `header=no`"));
}

}  // namespace

void strip_margins(NumberMatrix& matrix, std::string_view file, const ReadOptions& options) {
  std::vector<Row>& rows = matrix.rows;
  if (rows.empty()) return;
  drop_trailing_separators(matrix);
  settle_empty_rows(matrix, file);
  if (options.header == false) return;

  const std::span<const double> first = rows.front().values;
  const auto rest = std::span(rows).subspan(1);
  const auto has_both = [&](double from) {
    return counts_up(first.subspan(1), from) && first_column_counts_up(rest, from);
  };
  // Counting from 1, two cells a side are too few to tell from walls beside an empty corner.
  if (first.size() > 1 && !rest.empty() && is_empty(first[0]) && (has_both(0) || (first.size() > 3 && has_both(1)))) {
    rows.erase(rows.begin());
    drop_first_column(matrix);
    matrix.warnings.push_back(
        {Code::kGuess, phrase("skipped a header row and an index column; if they are cells, pass `header=no`")});
    return;
  }
  if (!options.header && has_counting_header(matrix, file, options)) {
    rows.erase(rows.begin());
    matrix.warnings.push_back(
        {Code::kGuess, phrase("skipped a header row; if it is a row of the map, pass `header=no`")});
  }
  const bool labelled = !matrix.warnings.empty() || options.header.has_value();
  const bool evident = matrix.header_has_empty_corner;
  const bool from_0 = first_column_counts_up(rows, 0) && (evident || rows.size() > (labelled ? 2U : 4U));
  const bool from_1 = first_column_counts_up(rows, 1) && (evident || (labelled && rows.size() > 3));
  if (rows.front().values.size() > 1 && (from_0 || from_1)) {
    drop_first_column(matrix);
    matrix.warnings.push_back(
        {Code::kGuess, phrase("skipped an index column; if it is a column of the map, pass `header=no`")});
  }
}

}  // namespace gridpath
