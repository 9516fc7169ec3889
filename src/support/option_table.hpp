#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gridpath {

/// The most that any amount may be.
inline constexpr double kLargestAmount = 1e290;

// These throw an error that says what `option` can be.
double read_number(std::string_view option, std::string_view text, double least = 0, double most = kLargestAmount);
int64_t read_integer(std::string_view option, std::string_view text, int64_t least, int64_t most = INT64_MAX);
size_t read_choice(std::string_view option, std::string_view text, std::span<const std::string_view> choices);

inline void check_amount(std::string_view option, std::string_view text) { read_number(option, text); }
inline void check_count(std::string_view option, std::string_view text) { read_integer(option, text, 0); }

inline constexpr std::array<std::string_view, 2> kNoYes{"no", "yes"};

/// Where one option's value is kept.
using Slot = std::variant<bool*, std::optional<bool>*, int*, std::optional<int>*, int64_t*, std::optional<uint64_t>*,
                          double*, std::optional<double>*, std::string*, std::vector<std::string>*,
                          std::map<double, double>*, Cell*, std::vector<Cell>*, std::vector<double>*>;

/// Both are of one type.
bool have_same_value(Slot one, Slot other);
void copy_value(Slot from, Slot to);

/// What there is to know of an option, whatever struct it is in. Flags, help, completions, the lines of a batch, the C
/// interface, Python's keywords and validation all read this.
struct Option {
  enum Type : uint8_t { kSwitch, kWhole, kNumber, kText, kTexts, kCosts, kPoint, kPoints, kNumbers };
  enum Trait : uint8_t {
    /// It is typed in the unit of the coordinates, and kept in cells.
    kDistance = 1U << 0,
    /// It bears on which routes are right, and not just on how one is found or told.
    kJudged = 1U << 1,
    /// A pathfinder has an option of this name too, which is the one that a flag sets.
    kOverride = 1U << 2,
    /// It has a number for each cell, and those never become text.
    kByCell = 1U << 3,
  };
  /// Throws for a value that cannot be used.
  using Check = void (*)(std::string_view name, std::string_view text);

  [[nodiscard]] bool is(Trait trait) const { return (traits & trait) != 0; }
  [[nodiscard]] bool takes_points() const { return type == kPoint || type == kPoints; }
  [[nodiscard]] bool is_list() const {
    return !is(kByCell) && (type == kTexts || type == kCosts || type == kPoints || type == kNumbers);
  }

  /// Throws unless the text is a value of this option.
  void check_text(std::string_view text) const;
  /// Sets the value from text, or adds to it if it is a list. Not for points.
  void set(Slot slot, std::string_view text) const;
  /// The value as text; none if it is empty, or is points.
  static std::vector<std::string> texts(Slot slot);

  std::string_view name;
  Type type = kSwitch;
  /// What stands for the value in the help; empty for a switch.
  std::string_view value;
  std::string help;
  std::vector<std::string_view> choices;
  /// Without it, the value must be one of any choices.
  Check check;
  unsigned traits = 0;
  /// What an error calls one of its points.
  std::string_view noun{};

 protected:
  /// `usual` is its slot in `defaults`, which lives for ever.
  Option(std::string_view key, const void* defaults, Slot usual, std::string_view placeholder, std::string_view words,
         std::span<const std::string_view> names, Check checker);

  /// The same member of another struct of that type.
  [[nodiscard]] Slot slot_in(const void* owner) const;
  [[nodiscard]] Slot usual() const { return usual_; }

 private:
  const void* defaults_;
  Slot usual_;
};

/// An option that is a member of `Owner`.
template <class Owner>
class OptionRow : public Option {
 public:
  template <class T>
  OptionRow(std::string_view key, T Owner::*member, std::string_view placeholder, std::string_view words,
            std::span<const std::string_view> names = {}, Check checker = nullptr)
      : Option(key, &defaults(), &(defaults().*member), placeholder, words, names, checker) {}

  [[nodiscard]] OptionRow with(unsigned more_traits, std::string_view point_noun = {}) && {
    traits = more_traits;
    noun = point_noun;
    return std::move(*this);
  }

  /// Nothing is written through the slot of an owner that is constant.
  [[nodiscard]] Slot in(const Owner& owner) const { return slot_in(&owner); }

  void set(Owner& owner, std::string_view text) const { Option::set(in(owner), text); }
  [[nodiscard]] std::vector<std::string> texts(const Owner& owner) const {
    return is(kByCell) ? std::vector<std::string>() : Option::texts(in(owner));
  }
  [[nodiscard]] bool is_given(const Owner& owner) const { return !have_same_value(in(owner), usual()); }
  void reset(Owner& owner) const { copy_value(usual(), in(owner)); }

  /// Throws unless the member has a value that `set` would take.
  void validate(const Owner& owner) const {
    if (!is_given(owner)) return;
    for (const std::string& text : texts(owner)) check_text(text);
  }

 private:
  static Owner& defaults() {
    static Owner unchanged;
    return unchanged;
  }
};

template <class Owner>
using OptionTable = std::vector<OptionRow<Owner>>;

/// Null if there is none.
template <class Owner>
const OptionRow<Owner>* option_named(const OptionTable<Owner>& table, std::string_view name) {
  for (const OptionRow<Owner>& row : table) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

template <class Owner>
std::vector<std::string_view> option_names(const OptionTable<Owner>& table) {
  std::vector<std::string_view> names;
  names.reserve(table.size());
  for (const Option& row : table) names.push_back(row.name);
  return names;
}

/// Throws an error that suggests the nearest name.
template <class Owner>
const OptionRow<Owner>& find_option(const OptionTable<Owner>& table, std::string_view name) {
  const OptionRow<Owner>* const row = option_named(table, name);
  return row != nullptr ? *row : table[choose("option", name, option_names(table))];
}

/// A warning that an option was ignored, "as" the reason says.
Notice ignored(std::string_view option, std::string_view reason);

}  // namespace gridpath
