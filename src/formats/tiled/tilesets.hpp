#pragma once

#include <map>
#include <unordered_map>

#include "formats/tiled/document.hpp"

namespace gridpath {

/// What a map's tilesets say about walls and costs.
class Tilesets {
 public:
  struct Tile {
    bool collides = false;
    /// 0 where the tile has none.
    double cost = 0;
    /// A cost of 0 or less is a wall, even where a wall layer overrides `collides`.
    bool impassable = false;
  };

  /// Adds an entry of the map's list: a tileset, or the name of a file that holds one.
  void add(const Json& entry, const Source& map);

  /// Whether any tile has a property that says what a wall or a cost is.
  [[nodiscard]] bool say_anything() const { return !tiles_.empty(); }

  [[nodiscard]] Tile operator[](uint32_t number) const {
    const auto found = tiles_.find(number);
    return found == tiles_.end() ? Tile{} : found->second;
  }

  /// Which point of a tile object its position is, such as "bottomleft"; empty if the tileset does not say.
  [[nodiscard]] std::string alignment(uint32_t number) const;

 private:
  void note(uint32_t number, std::string_view property, const Json& value);

  std::unordered_map<uint32_t, Tile> tiles_;
  std::map<uint32_t, std::string> alignment_from_;
};

bool is_collision_property(std::string_view name);

/// A number of the document as a whole one. Throws if it is missing or absurd.
int64_t whole_number(const Json& object, const char* key);

}  // namespace gridpath
