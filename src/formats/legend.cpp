#include "formats/legend.hpp"

#include <utf8.h>

#include <algorithm>

#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr size_t kMostEntries = 1000;

std::optional<Meaning> parse_meaning(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "wall") return Meaning{kWall};
  if (word == "floor") return kFloor;
  if (word == "start") return Meaning{1, Mark::kStart};
  if (word == "goal") return Meaning{1, Mark::kGoal};
  for (const Direction arrow : kStraights) {
    if (word == kArrowNames[arrow]) return Meaning{1, Mark::kNone, arrow};
  }
  if (word == "cost") return std::nullopt;
  if (const auto cost = parse_number(word); cost && is_valid_cost(*cost)) return Meaning{*cost};
  throw Error(Code::kBadValue,
              fmt::format("{} is no meaning for a cell; use wall, floor, start, goal or a positive cost, or for a "
                          "one-way cell up, right, down or left",
                          quote(text)),
              {{"option", "legend"}, {"value", std::string(text)}});
}

Error bad_legend_entry(std::string_view entry) {
  return {Code::kBadValue,
          phrase("`legend` cannot read {}; write KEY=MEANING, as in '%=wall,P=start,-1=wall,0..0.65=floor,else=5'",
                 quote(entry)),
          {{"option", "legend"}, {"value", std::string(entry)}}};
}

}  // namespace

Meaning as_cost(double number) {
  if (number > kMaxCost && std::isfinite(number)) {
    throw Error(Code::kOverLimit,
                fmt::format("the cost {} is over the limit of {}; lower it, or use inf for a wall", number, kMaxCost));
  }
  if (number > 0 && number < kMinCost) {
    throw Error(Code::kOverLimit,
                fmt::format("the cost {} is under the limit of {}; raise it, or use 0 for a wall", number, kMinCost));
  }
  return {is_valid_cost(number) ? number : kWall};
}

std::optional<char32_t> single_character(std::string_view text) {
  if (text.size() == 1 && (text[0] & 0x80) == 0) return text[0];
  if (text.size() > 4 || !utf8::is_valid(text.begin(), text.end()) || width_of(text) != 1) return std::nullopt;
  return utf8::unchecked::peek_next(text.begin());
}

void Legend::add_list(std::string_view list) {
  while (!list.empty()) {
    if (list.starts_with(' ') && !list.starts_with(" =")) list.remove_prefix(1);
    // A key's first character may be a comma or an equals sign.
    const size_t equals = list.find('=', 1);
    if (equals == std::string_view::npos || list.find(',', 1) < equals) throw bad_legend_entry(list);
    const size_t end = std::min(list.find(',', equals), list.size());
    add(list.substr(0, equals), list.substr(equals + 1, end - equals - 1));
    list.remove_prefix(std::min(end + 1, list.size()));
  }
}

Legend::Entry Legend::parse_key(std::string_view key) const {
  const auto one = [&](Value value) { return Entry{std::string(key), value, value}; };
  if (key.size() > 1) key = trim(key);
  if (key.empty()) throw bad_legend_entry(key);
  if (const auto character = single_character(key)) return one(Value::of_character(*character));
  if (const auto number = parse_number(key)) return one(Value::of_number(*number));
  const std::string name = lower_case(key);
  if (name == "na" || name == "nodata") return one(Value(Value::kNan));
  if (name == "empty") return one(Value(Value::kEmpty));
  if (name == "null" || name == "none") return one(Value(Value::kNull));
  if (name == "true" || name == "false") return one(Value::of_number(name == "true" ? 1 : 0));
  if (const size_t dots = key.find(".."); dots != std::string_view::npos) {
    const auto end = [](std::string_view text, double open) {
      return trim(text).empty() ? open : parse_number(trim(text)).value_or(NAN);
    };
    const double first = end(key.substr(0, dots), -HUGE_VAL);
    const double last = end(key.substr(dots + 2), HUGE_VAL);
    if (!(first <= last)) throw bad_legend_entry(key);
    return {std::string(key), Value::of_number(first), Value::of_number(last)};
  }
  // Anything else that has no letter is a slip, such as 1-5 or >100.
  if (std::ranges::none_of(key, [](unsigned char byte) { return std::isalpha(byte) != 0 || byte > 0x7F; }))
    throw bad_legend_entry(key);
  return one(word(key).value_or(Value(Value::kWord, static_cast<uint32_t>(entries_.size()))));
}

void Legend::add(std::string_view key, std::string_view meaning) {
  Entry entry = parse_key(key);
  entry.meaning = parse_meaning(meaning);
  if (lower_case(entry.key) == "else") {
    otherwise_ = entry;
    return;
  }
  if (!entry.meaning && entry.first.kind() != Value::kNumber) {
    throw Error(Code::kBadValue, fmt::format("{} is no number, so it cannot be its own cost; give it one", quote(key)));
  }
  if (entries_.size() == kMostEntries)
    throw Error(Code::kOverLimit, "the legend is over the limit of 1,000 entries; use ranges");
  const auto same = std::ranges::find_if(
      entries_, [&](const Entry& old) { return old.first == entry.first && old.last == entry.last; });
  (same != entries_.end() ? *same : entries_.emplace_back()) = entry;
}

void Legend::add_beneath(const Legend& other) {
  for (Entry entry : other.entries_) {
    if (entry.first.kind() == Value::kWord) entry.first = entry.last = parse_key(entry.key).first;
    if (!names(entry.first) || entry.first != entry.last) entries_.push_back(entry);
  }
  if (!otherwise_) otherwise_ = other.otherwise_;
}

bool Legend::Entry::matches(Value value) const {
  if (value == first || (value.number() >= first.number() && value.number() <= last.number())) return true;
  // A null stands for a blank in some files and for missing data in others.
  const bool missing = value.kind() == Value::kNull || value.kind() == Value::kNoData;
  return (missing && first.kind() == Value::kNan) || (value.kind() == Value::kNull && first.kind() == Value::kEmpty);
}

std::optional<Meaning> Legend::find(Value value) const {
  for (const Entry& entry : entries_) {
    if (entry.matches(value)) return entry.meaning ? *entry.meaning : as_cost(value.number());
  }
  return std::nullopt;
}

std::optional<Meaning> Legend::otherwise(Value value) const {
  if (!otherwise_) return std::nullopt;
  // Missing data becomes ground only by name.
  if (value.kind() == Value::kNan && otherwise_->meaning != Meaning{kWall}) return std::nullopt;
  return otherwise_->meaning || value.kind() != Value::kNumber ? otherwise_->meaning : as_cost(value.number());
}

bool Legend::names(Value value) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.first == value && entry.last == value; });
}

bool Legend::gives(Mark mark) const {
  return std::ranges::any_of(entries_,
                             [&](const Entry& entry) { return entry.meaning && entry.meaning->mark == mark; });
}

bool Legend::has_numbers() const {
  return std::ranges::any_of(entries_, [](const Entry& entry) { return entry.first.kind() == Value::kNumber; });
}

std::optional<Value> Legend::word(std::string_view text) const {
  for (const Entry& entry : entries_) {
    if (entry.first.kind() == Value::kWord && entry.key == text) return entry.first;
  }
  return std::nullopt;
}

std::vector<std::string> Legend::shadowed_keys() const {
  std::vector<std::string> keys;
  for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
    const auto covers = [&](const Entry& earlier) {
      return earlier.matches(entry->first) && earlier.matches(entry->last);
    };
    if (std::any_of(entries_.begin(), entry, covers)) keys.push_back(entry->key);
  }
  return keys;
}

Legend Legend::of_missing_values() const {
  Legend kept;
  std::ranges::copy_if(entries_, std::back_inserter(kept.entries_), [](const Entry& entry) {
    const Value::Kind kind = entry.first.kind();
    return kind == Value::kNan || kind == Value::kEmpty || kind == Value::kNull;
  });
  return kept;
}

Legend Legend::with_precision(int bits) const {
  Legend rounded = *this;
  for (Entry& entry : rounded.entries_) {
    for (Value* end : {&entry.first, &entry.last}) {
      if (!std::isfinite(end->number())) continue;
      int exponent = 0;
      const double fraction = std::frexp(end->number(), &exponent);
      *end = Value::of_number(std::ldexp(std::nearbyint(std::ldexp(fraction, bits)), exponent - bits));
    }
  }
  return rounded;
}

}  // namespace gridpath
