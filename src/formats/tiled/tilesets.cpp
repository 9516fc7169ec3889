#include "formats/tiled/tilesets.hpp"

namespace gridpath {

void Tilesets::add(const Json& entry, const Source& file) {
  const auto first = static_cast<uint32_t>(whole_number(entry, "firstgid"));
  const JsonDocument external =
      entry.contains("source") ? parse_tiled_document(file.read_beside(entry["source"])) : JsonDocument();
  const Json& tileset = entry.contains("source") ? *external : entry;
  Set& set = sets_[first];
  if (tileset.value("objectalignment", "unspecified") != "unspecified") set.alignment = tileset["objectalignment"];
  const Json offset = tileset.value("tileoffset", Json::object());
  set.offset = {offset.value("x", 0.0), offset.value("y", 0.0)};
  set.properties.add_from(tileset);

  const auto properties_of = [&](int64_t id) -> Properties& {
    return tiles_.try_emplace(first + id, set.properties).first->second;
  };
  // Before Tiled 1.2, tiles were an object with their numbers for keys, and their properties were another.
  for (const char* key : {"tiles", "tileproperties"}) {
    if (!tileset.contains(key)) continue;
    for (const auto& [id, tile] : tileset[key].items()) {
      Properties& own = properties_of(tileset[key].is_array() ? whole_number(tile, "id")
                                                              : static_cast<uint32_t>(parse_integer(id).value_or(0)));
      key == std::string_view("tiles") ? own.add_from(tile) : own.add(tile);
      if (tile.contains("objectgroup") && !list_at(tile["objectgroup"], "objects").empty())
        own.set(kShapeProperty, "true");
    }
  }
}

}  // namespace gridpath
