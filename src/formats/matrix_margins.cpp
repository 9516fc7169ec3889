// What surrounds the cells of a spreadsheet or a data frame: trailing separators, empty rows, a header, an index.

#include <algorithm>

#include "formats/matrix.hpp"

namespace gridpath {
namespace {

using Row = Matrix::Row;
using Rows = std::vector<Row>;

bool is_empty(Value value) { return value.kind() == Value::kEmpty; }
bool is_empty_row(const Row& row) { return std::ranges::all_of(row.values, is_empty); }

template <class Test>
bool any_value(std::span<const Row> rows, Test test) {
  return std::ranges::any_of(rows, [&](const Row& row) { return std::ranges::any_of(row.values, test); });
}

std::vector<Value> first_column(std::span<const Row> rows) {
  std::vector<Value> column;
  for (const Row& row : rows) column.push_back(row.values.empty() ? Value(Value::kEmpty) : row.values[0]);
  return column;
}

bool counts_up(std::span<const Value> values, double from) {
  return std::ranges::all_of(values, [&](Value value) { return value.number() == from++; });
}

/// Labels are names, or numbers that only rise or only fall, such as a crop's positions or a raster's latitudes.
bool could_be_labels(std::span<const Value> values) {
  const auto all_pairs = [&](auto in_order) {
    return std::ranges::adjacent_find(
               values, [&](Value one, Value next) { return !in_order(one.number(), next.number()); }) == values.end();
  };
  const auto is_name = [](Value value) { return value.kind() == Value::kLabel || value.kind() == Value::kCharacter; };
  return !values.empty() &&
         (all_pairs(std::less()) || all_pairs(std::greater()) || std::ranges::all_of(values, is_name));
}

void drop_first_column(std::span<Row> rows) {
  for (Row& row : rows) {
    if (!row.values.empty()) row.values.erase(row.values.begin());
  }
}

void drop_trailing_separators(Rows& rows, Warnings& warnings) {
  size_t width = 0;
  for (const Row& row : rows) {
    width =
        std::max<size_t>(width, row.values.rend() - std::find_if_not(row.values.rbegin(), row.values.rend(), is_empty));
  }
  if (width == 0) return;
  if (rows.front().values.size() > width) report(warnings, guess::kTrailingSeparators);
  for (Row& row : rows) row.values.resize(std::min(width, row.values.size()));
}

/// Where the floor is written out, a row with nothing in it is padding. Where cells are left empty, it is such cells.
void settle_empty_rows(Rows& rows, std::string_view file, const Legend& legend, Warnings& warnings) {
  if (std::ranges::none_of(rows, is_empty_row) || legend.names(Value(Value::kEmpty))) return;
  const auto spells_floor = [](Value value) {
    return value.number() == 0 || value.number() > 3 || value == Value::of_character('.');
  };
  const auto has_gap = [](const Row& row) { return !is_empty_row(row) && std::ranges::any_of(row.values, is_empty); };
  if (!any_value(rows, spells_floor) || std::ranges::any_of(rows, has_gap)) return;
  const size_t before = rows.size();
  while (is_empty_row(rows.back())) rows.pop_back();
  rows.erase(rows.begin(), std::ranges::find_if_not(rows, is_empty_row));
  if (rows.size() < before) report(warnings, guess::kEmptyRows, counted(before - rows.size(), "empty row"));
  if (const auto inner = std::ranges::find_if(rows, is_empty_row); inner != rows.end()) {
    throw error_at({file, inner->line}, Code::kAmbiguousMap,
                   "this row is empty, so it could be floor or a gap; fill it in or delete it");
  }
}

/// A corner that is empty or left out, with labels along both edges.
bool has_header_and_index(const Rows& rows) {
  if (rows.size() < 2 || rows[0].values.empty()) return false;
  const bool left_out = rows[0].values.size() + 1 == rows[1].values.size();
  if (!left_out && !is_empty(rows[0].values[0])) return false;
  const auto across = std::span(rows[0].values).subspan(left_out ? 0 : 1);
  const std::vector<Value> down = first_column(std::span(rows).subspan(1));
  const auto are_numbers = [](std::span<const Value> labels) {
    return could_be_labels(labels) && labels[0].kind() == Value::kNumber;
  };
  if (!are_numbers(across) || !could_be_labels(down) || is_empty(down[0])) return false;
  // Two labels a side are too few to tell from the cells beside an empty one, unless they begin at 0.
  return (counts_up(across, 0) && counts_up(down, 0)) || (across.size() > 2 && down.size() > 1) ||
         down[0].kind() == Value::kLabel;
}

/// A first row of 0, 1, 2 and so on is what pandas writes for a header, but a short one is a fine row of a map.
bool has_counting_header(const Rows& rows, std::string_view file, const ReadOptions& options) {
  const std::vector<Value>& first = rows.front().values;
  if (rows.size() < 2 || first.size() < 3 || !counts_up(first, 0)) return false;
  if (first.size() > 4) return true;
  const auto rest = std::span(rows).subspan(1);
  const auto has = [&](double wanted) {
    return any_value(rest, [&](Value value) { return value.number() == wanted; });
  };
  if (options.values.value_or(Values::kWalls) == Values::kWalls || options.heights_for) {
    // Read as walls, its 2 is the start, which rules out another 2 and any cost.
    const auto rules_it_out = [](Value value) {
      return value.number() > 3 || value.number() - std::floor(value.number()) > 0;
    };
    if (has(2) || any_value(rest, rules_it_out)) return true;
    if (first.size() == 3 && has(3) && has(0)) return false;
  }
  throw error_at({file, rows.front().line}, Code::kAmbiguousMap,
                 phrase("this row counts up from 0, so it could be a pandas header or a row of the map; pass "
                        "`header=yes` or `header=no`"));
}

/// The fewer the signs above it, the longer a column must count for it to be an index.
bool has_index(const Rows& rows, Heading heading) {
  const std::vector<Value> down = first_column(rows);
  if (rows.front().values.size() < 2) return false;
  if (heading == Heading::kNamesOverIndex) return could_be_labels(down);
  if (heading == Heading::kNone) return counts_up(down, 0) && down.size() > 4;
  const bool named = std::ranges::all_of(down, [](Value value) { return value.kind() == Value::kLabel; });
  return named || (counts_up(down, 0) && down.size() > 2) || (counts_up(down, 1) && down.size() > 3);
}

}  // namespace

void strip_margins(Matrix& matrix, Heading heading, std::string_view file, const ReadOptions& options,
                   Warnings& warnings) {
  Rows& rows = matrix.rows;
  if (rows.empty()) return;
  // A ramp counts up as a header does.
  if (options.heights_for == std::pair<int, int>(rows.size(), rows.front().values.size())) return;
  drop_trailing_separators(rows, warnings);
  settle_empty_rows(rows, file, options.legend, warnings);
  if (options.header == false || heading == Heading::kAllTaken) return;

  if (has_header_and_index(rows)) {
    rows.erase(rows.begin());
    drop_first_column(rows);
    return report(warnings, guess::kHeaderAndIndex);
  }
  const auto counts_far = [](std::span<const Value> values) {
    return values.size() > 4 && counts_up(values, values[0].number());
  };
  if (!options.header && heading == Heading::kNone && has_counting_header(rows, file, options)) {
    rows.erase(rows.begin());
    heading = Heading::kNames;
    report(warnings, guess::kHeader);
  } else if (heading == Heading::kNone && rows.size() > 1 && counts_far(rows.front().values)) {
    report(warnings, guess::kCountingRow);
  }
  if (has_index(rows, heading)) {
    drop_first_column(rows);
    report(warnings, guess::kIndex);
  } else if (rows.front().values.size() > 1 && counts_far(first_column(rows))) {
    report(warnings, guess::kCountingColumn);
  }
}

}  // namespace gridpath
