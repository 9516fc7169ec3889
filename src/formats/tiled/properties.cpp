#include "formats/tiled/properties.hpp"

#include "formats/legend.hpp"

namespace gridpath {
namespace {

std::optional<bool> flag_in(std::string_view text) {
  if (text == "true" || text == "yes") return true;
  if (text == "false" || text == "no" || text.empty()) return false;
  const auto number = parse_number(text);
  return number ? std::optional(*number != 0) : std::nullopt;
}

/// 1 if the name ends in one of the words, which it then loses.
int take_ending(std::string_view& name, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    if (!name.ends_with(word)) continue;
    name.remove_suffix(word.size());
    name = name.substr(0, name.find_last_not_of("-_ .") + 1);
    return 1;
  }
  return 0;
}

}  // namespace

void Properties::add_from(const Json& thing) {
  // A layer's type says what kind of layer it is. Elsewhere it is the older name of the class.
  const bool is_layer =
      thing.contains("data") || thing.contains("chunks") || thing.contains("objects") || thing.contains("layers");
  for (const char* key : {"type", "class"}) {
    const std::string name = lower_case(thing.value(key, ""));
    if (!name.empty() && name != "tileset" && (!is_layer || key[0] == 'c')) set("class", name);
  }
  if (thing.contains("properties")) add(thing["properties"]);
}

void Properties::add(const Json& properties, const std::string& prefix) {
  const auto add_one = [&](std::string_view given_name, const Json& value) {
    const std::string name = lower_case(trim(given_name));
    if (value.is_structured()) return add(value, name + ".");
    const std::string text = value.is_number()   ? fmt::format("{}", value.get<double>())
                             : value.is_string() ? lower_case(trim(value.get_ref<const std::string&>()))
                                                 : value.dump();
    set(prefix + name, text);
    if (!prefix.empty()) set(name, text);
  };
  // Before Tiled 1.2, and for a class's members in JSON, they are an object.
  for (const auto& [key, entry] : properties.items()) {
    if (properties.is_object()) {
      add_one(key, entry);
    } else if (entry.contains("name")) {
      add_one(entry.value("name", ""), entry.value(entry.contains("properties") ? "properties" : "value", Json("")));
    }
  }
}

bool Properties::pass(std::string_view test) const {
  const size_t equals = test.find('=');
  const std::string_view name = trim(test.substr(0, equals));
  const auto found = texts_.find(name == "type" && !has("type") ? "class" : name);
  if (found == texts_.end()) return false;
  return equals == std::string_view::npos ? flag_in(found->second).value_or(true)
                                          : found->second == trim(test.substr(equals + 1));
}

Error Properties::bad(const std::string& name, std::string_view owner, std::string_view wanted) const {
  return {Code::kBadMap,
          fmt::format("{} has the property {} = {}; make it {} in Tiled", owner, name, quote(texts_.at(name)), wanted)};
}

std::optional<double> Properties::cost(std::string_view owner) const {
  if (!has("cost")) return std::nullopt;
  const auto number = parse_number(texts_.at("cost"));
  if (!number || std::isnan(*number)) throw bad("cost", owner, "a number");
  return as_cost(*number).cost;
}

void Properties::require_flag(const std::string& name, std::string_view owner) const {
  if (has(name) && !flag_in(texts_.at(name))) throw bad(name, owner, "true or false");
}

std::map<std::string, Direction> Properties::closed_sides() const {
  std::map<std::string, Direction> sides;
  for (const auto& [key, text] : texts_) {
    std::string_view name = key;
    const auto has_part = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
    const bool collides = has_part("collid") || has_part("collision") || has_part("block") || has_part("solid");
    const bool is_one_way = has_part("oneway") || has_part("one_way") || has_part("one-way");
    const int across = take_ending(name, {"right", "east"}) - take_ending(name, {"left", "west"});
    const int down = take_ending(name, {"down", "bottom", "south"}) - take_ending(name, {"up", "top", "north"});
    if ((is_one_way || (collides && (down != 0 || across != 0))) && pass(key))
      sides.emplace(key, is_one_way ? kNoDirection : direction_of(down, across));
  }
  return sides;
}

std::optional<std::string> Properties::level() const {
  for (const char* name : {"ge_charlayer", "charlayer", "level", "elevation", "floor", "storey"}) {
    const auto found = texts_.find(name);
    if (found != texts_.end() && found->second != "true" && found->second != "false")
      return name + ("=" + found->second);
  }
  return std::nullopt;
}

void Properties::list_tests(std::set<std::string>& tests) const {
  for (const auto& [name, text] : texts_) {
    const auto flag = flag_in(text);
    // Offered as they are, these would turn the map inside out.
    if (flag && (name == "walkable" || name == "passable" || name == "iswalkable" || name == "is_walkable")) {
      if (flag == false) tests.insert(fmt::format("{}={}", name, text));
    } else if (flag != false && name != "cost") {
      tests.insert(flag ? name : fmt::format("{}={}", name, text));
    }
  }
}

}  // namespace gridpath
