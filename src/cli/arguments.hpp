#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grid/frame.hpp"
#include "support/option_table.hpp"

namespace gridpath {

/// What was typed after the command. Of a flag that is given twice, the last value counts, except for `all` and
/// `points`. A value that cannot be used throws an error that says what can.
class Arguments {
 public:
  using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

  Arguments(std::vector<std::string> operands, Values values)
      : operands_(std::move(operands)), values_(std::move(values)) {}

  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  [[nodiscard]] bool has(std::string_view flag) const { return values_.contains(flag); }
  /// The same as if this had been typed too.
  [[nodiscard]] Arguments with(const std::string& flag, const std::string& value) const {
    Arguments more = *this;
    more.values_[flag].push_back(value);
    return more;
  }
  [[nodiscard]] Arguments with_operands(std::vector<std::string> operands) const {
    return {std::move(operands), values_};
  }
  void remove(const std::string& flag) { values_.erase(flag); }
  [[nodiscard]] std::span<const std::string> all(std::string_view flag) const;
  /// For a flag that was given.
  [[nodiscard]] const std::string& last(std::string_view flag) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view flag) const;

  [[nodiscard]] std::optional<double> number(std::string_view flag, double least, double most) const;
  /// A finite number, 0 or more.
  [[nodiscard]] std::optional<double> amount(std::string_view flag) const;
  [[nodiscard]] std::optional<int64_t> integer(std::string_view flag, int64_t least, int64_t most = INT64_MAX) const;
  [[nodiscard]] std::optional<TypedPoint> point(std::string_view flag) const;
  [[nodiscard]] std::vector<TypedPoint> points(std::string_view flag) const;

  /// `names` are in the order of the enumeration.
  template <class Choice>
  [[nodiscard]] std::optional<Choice> choice(std::string_view flag, std::span<const std::string_view> names) const {
    if (!has(flag)) return std::nullopt;
    return static_cast<Choice>(read_choice(flag.substr(2), spelled_as_in(names, last(flag)), names));
  }

 private:
  std::vector<std::string> operands_;
  Values values_;
};

}  // namespace gridpath
