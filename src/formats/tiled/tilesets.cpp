#include "formats/tiled/tilesets.hpp"

#include <fmt/format.h>

#include <cmath>

#include "grid/grid.hpp"
#include "support/text.hpp"

namespace gridpath {

int64_t whole_number(const Json& object, const char* key) {
  const double number = object.contains(key) && object[key].is_number() ? object[key].get<double>() : NAN;
  if (std::abs(number) <= 0x1p32 && number == std::floor(number)) return static_cast<int64_t>(number);
  throw Error(Code::kOverLimit,
              fmt::format("'{}' is missing or is no whole number within the limits; save the map again in Tiled", key));
}

bool is_collision_property(std::string_view name) {
  return lower_case(name) == "collides" || lower_case(name) == "collide";
}

void Tilesets::add(const Json& entry, const Source& map) {
  const int64_t first = whole_number(entry, "firstgid");
  const Json tileset = entry.contains("source") ? parse_tiled_document(map.read_beside(entry["source"])) : entry;
  alignment_from_[first] = tileset.value("objectalignment", "");
  for (const Json& tile : list_at(tileset, "tiles")) {
    for (const Json& property : list_at(tile, "properties")) {
      note(first + whole_number(tile, "id"), property.value("name", ""), property.value("value", Json()));
    }
  }
  // Before Tiled 1.2, properties were objects, kept apart from their tiles.
  const Json old_style = tileset.value("tileproperties", Json::object());
  for (const auto& [id, properties] : old_style.items()) {
    const auto number = static_cast<uint32_t>(first) + static_cast<uint32_t>(parse_integer(id).value_or(0));
    for (const auto& [name, value] : properties.items()) note(number, name, value);
  }
}

void Tilesets::note(uint32_t number, std::string_view property, const Json& value) {
  const std::string name = lower_case(property);
  if (!is_collision_property(name) && name != "cost") return;
  const std::string text = lower_case(value.is_string() ? value.get<std::string>() : value.dump());
  const auto amount = text == "true" ? 1 : text == "false" ? 0 : parse_number(text);
  if (!amount || std::isnan(*amount) || (name == "cost" && value.is_boolean())) {
    throw Error(Code::kBadMap, fmt::format("tile {} has the property {} = {}; make it {} in Tiled", number, name,
                                           quote(text), name == "cost" ? "a number" : "true or false"));
  }
  Tile& tile = tiles_[number];
  if (name == "cost") {
    tile.impassable = !is_valid_cost(*amount);
    tile.cost = tile.impassable ? 0 : *amount;
  } else {
    tile.collides = tile.collides || *amount != 0;
  }
}

std::string Tilesets::alignment(uint32_t number) const {
  const auto after = alignment_from_.upper_bound(number);
  return after == alignment_from_.begin() || std::prev(after)->second == "unspecified" ? "" : std::prev(after)->second;
}

}  // namespace gridpath
