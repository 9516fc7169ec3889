#include "protocol/settings_json.hpp"

#include "planning/options.hpp"
#include "protocol/layout_json.hpp"

namespace gridpath {
namespace {

std::string_view example_point_of(const Coordinates& coordinates) {
  return coordinates.has_floors() ? "[0, 2, 5]" : "[2, 5]";
}

std::string terrain_text(const Json& object) {
  constexpr std::string_view kWanted = R"(what some costs are to this unit, such as {"5": "wall", "3": 1})";
  if (!object.is_object() && !(object.is_array() && object.empty())) throw bad_key("terrain", kWanted);
  std::string text;
  for (const auto& [key, meant] : object.items()) {
    if ((key != "wall" && !is_valid_cost(parse_number(key).value_or(NAN))) ||
        (meant != "wall" && !(meant.is_number() && is_valid_cost(meant.get<double>()))))
      throw bad_key("terrain", kWanted);
    text += fmt::format("{}={},", key, meant.is_number() ? meant.get<double>() : kWall);
  }
  return text;
}

/// As it would be typed after a flag.
std::string text_in(const Json& value, const Option& option) {
  if (option.type == Option::kCosts) return terrain_text(value);
  if (option.type == Option::kNumbers) {
    std::string text;
    for (const Json& number : value) {
      if (!number.is_number() || value.is_object())
        throw bad_key(option.name, "a list of numbers, such as [10, 0, -2.5]");
      text += fmt::format("{}{}", text.empty() ? "" : ",", number.get<double>());
    }
    return text;
  }
  if (option.type == Option::kSwitch) {
    if (!value.is_boolean()) throw bad_key(option.name, "true or false");
    return std::string(kNoYes[value.get<bool>() ? 1 : 0]);
  }
  if (option.type == Option::kText || option.type == Option::kTexts) {
    if (!value.is_string()) throw bad_key(option.name, "text in quotes, or null");
    return value.get<std::string>();
  }
  if (!value.is_number())
    throw bad_key(option.name, option.type == Option::kWhole ? "a whole number" : "a number, 0 or more");
  const double number = value.get<double>();
  if (option.type == Option::kNumber || number != std::floor(number)) return fmt::format("{}", number);
  // A count that nothing will ever reach is as good as the largest.
  return number >= 0x1p63          ? std::to_string(INT64_MAX)
         : value.is_number_float() ? fmt::format("{:.0f}", number)
                                   : value.dump();
}

}  // namespace

const Wording& json_wording() {
  static const Wording kWording{[](std::string_view name, std::string_view value) {
    if (value.empty()) return fmt::format(R"("{}")", name);
    return parse_number(value) ? fmt::format(R"("{}": {})", name, value) : fmt::format(R"("{}": "{}")", name, value);
  }};
  return kWording;
}

Error bad_key(std::string_view key, std::string_view wanted) {
  return {Code::kBadLine, fmt::format(R"("{}" has a value that cannot be used; make it {})", key, wanted)};
}

bool is_switched_on(const Json& object, const char* key) {
  if (!object.contains(key) || object[key].is_null()) return false;
  if (!object[key].is_boolean()) throw bad_key(key, "true or false");
  return object[key].get<bool>();
}

TypedPoint point_at_key(const Json& point, std::string_view key, const Coordinates& coordinates) {
  if (auto typed = point_in(point, coordinates)) return std::move(*typed);
  throw bad_key(key, fmt::format("a point, such as {}", example_point_of(coordinates)));
}

Setting setting_in(const Json& value, std::string_view key, const Option& option, const Coordinates& coordinates) {
  Setting setting{option.name};
  if (option.type == Option::kPoint) {
    setting.points.push_back(point_at_key(value, key, coordinates));
  } else if (value.is_null() || (option.type == Option::kPoints && value.is_structured() && value.empty())) {
    return setting;
  } else if (option.is(Option::kByCell)) {
    setting.by_cell = [found = cell_numbers_in(value, key)](int /*rows*/, int /*cols*/) { return found; };
  } else if (option.type != Option::kPoints) {
    setting.texts.push_back(text_in(value, option));
  } else if (auto one = point_in(value, coordinates)) {
    setting.points.push_back(std::move(*one));
  } else {
    for (const Json& point : value) {
      auto typed = value.is_array() ? point_in(point, coordinates) : std::nullopt;
      if (!typed)
        throw bad_key(key, fmt::format("a point, such as {0}, or a list of points, such as [{0}]",
                                       example_point_of(coordinates)));
      setting.points.push_back(std::move(*typed));
    }
  }
  return setting;
}

void set_from_json(const Option& option, Slot slot, const Json& value) try {
  if (!value.is_null()) option.set(slot, value.is_string() ? value.get<std::string>() : text_in(value, option));
} catch (const Error& error) {
  if (error.code() != Code::kBadLine) throw;
  throw Error(Code::kBadValue, error.notice().pattern, {{"option", std::string(option.name)}});
}

Options options_in(const Json& object) {
  Options options;
  if (!object.is_object())
    throw Error(Code::kBadValue, R"(the options are no JSON object; write {"algo": "jps", "moves": 4})");
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::count(kLayoutKeys, key) > 0) continue;
    const OptionRow<Options>& row = find_option(option_table(), key);
    set_from_json(row, row.in(options), value);
  }
  return options;
}

}  // namespace gridpath
