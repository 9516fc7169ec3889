#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "formats/reading.hpp"
#include "formats/source.hpp"

namespace gridpath {

/// Rows of numbers, before it is known whether they are walls or costs.
struct NumberMatrix {
  // Cells that are not numbers. No file can spell these values: `add` folds all others below 0 into -1.
  static constexpr double kEmpty = -2;
  static constexpr double kFloor = -3;
  static constexpr double kStart = -4;
  static constexpr double kGoal = -5;
  static constexpr double kBlocked = -6;

  struct Row {
    std::vector<double> values;
    /// 0 where the file's lines are not known.
    size_t line = 0;
  };

  /// A number as it is stored. Throws for NaN and for a cost that is too large.
  static double stored(double number);

  /// Throws before a matrix that is too large takes more memory.
  void add(Row row);

  /// Throws unless there are rows, all equally long.
  void require_even(std::string_view file) const;

  std::vector<Row> rows;
  /// Of a header row that has been taken off already: the sign of an index column.
  bool header_has_empty_corner = false;
  std::vector<Notice> warnings;
};

/// Reads the numbers as walls or as costs: as `values` says, or as only one of the two fits.
MapData interpret(const NumberMatrix& matrix, std::string_view file, std::optional<Values> values);

/// Reads separated or bracketed numbers, without any header row or index column.
NumberMatrix parse_matrix(Source& source, const ReadOptions& options);

/// Takes off what spreadsheets and data frames put around the numbers.
void strip_margins(NumberMatrix& matrix, std::string_view file, const ReadOptions& options);

}  // namespace gridpath
