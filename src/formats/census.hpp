#pragma once

#include <functional>
#include <map>

#include "formats/cells.hpp"

namespace gridpath {

/// Which values a map has, and how often.
struct Census {
  /// Of the cells whose value `counts_in` accepts.
  Census(const Cells& cells, const std::function<bool(Value)>& counts_in);

  [[nodiscard]] size_t of(Value value) const { return counts.contains(value) ? counts.at(value) : 0; }
  [[nodiscard]] size_t of(double number) const { return of(Value::of_number(number)); }

  /// "-1 (3 cells), 0 (7 cells) and 'x' (1 cell)".
  [[nodiscard]] std::string in_words() const;
  /// "-1=?,0=?,x=?".
  [[nodiscard]] std::string legend_to_fill_in() const;

  /// Every whole number from 0 to 255 that occurs, and the first few hundred other values.
  std::map<Value, size_t> counts;
  /// The cells of numbers that found no room there.
  size_t others = 0;
  /// The cells of all numbers, and the range of those that are finite.
  size_t numbers = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
};

/// As a legend's key.
std::string key_of(Value value);

}  // namespace gridpath
