#pragma once

#include "formats/cells.hpp"
#include "formats/guesses.hpp"
#include "formats/legend.hpp"

namespace gridpath {

/// Turns the text of one cell of a matrix into its value.
class CellText {
 public:
  explicit CellText(const Legend& legend) : legend_(legend) {}

  /// "1,200" may be a fraction or over a thousand, and the other cells tell which. Where any cell may have a comma,
  /// show it them all first.
  void study(std::string_view text);
  /// `commas_are_decimal` says what to take where they do not tell; without it, such a cell is an error.
  void conclude(bool commas_are_decimal, std::string_view file, Warnings& warnings);

  /// `Value::kLabel` for text that is no value.
  [[nodiscard]] Value operator()(std::string_view text) const {
    return text.size() == 1 && text[0] >= '0' && text[0] <= '9' ? Value::of_number(text[0] - '0') : read(text);
  }

  /// Whether it has a meaning to hand, or is a number.
  [[nodiscard]] bool is_known(std::string_view text) const;

  /// Adds a cell to a row of `matrix`. Throws for a label, unless it `may_be_label`.
  void add(std::string_view text, const Place& place, bool may_be_label, Matrix::Row& row, Matrix& matrix) const;

 private:
  [[nodiscard]] Value read(std::string_view text) const;

  const Legend& legend_;
  /// For the comma and the point: whether some cell can only have it as a decimal mark, and one that need not.
  std::array<bool, 2> decimal_{};
  std::array<std::string, 2> doubtful_;
  /// The mark that groups thousands in the doubtful cells, if either does.
  char grouping_ = '\0';
};

Error not_a_number(std::string_view text, const Place& place);

}  // namespace gridpath
