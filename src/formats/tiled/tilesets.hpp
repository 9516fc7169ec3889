#pragma once

#include <map>

#include "formats/tiled/properties.hpp"
#include "grid/frame.hpp"

namespace gridpath {

/// The tilesets of a map or of a template, which number their tiles each in its own way.
class Tilesets {
 public:
  struct Set {
    /// Which point of a tile object its position is, such as "bottomleft"; empty where it is not said.
    std::string alignment;
    /// How far its tiles are drawn from where they stand, in pixels.
    Point offset{};
    Properties properties;
  };

  /// Adds an entry of a file's list: a tileset, or the name of a file that holds one.
  void add(const Json& entry, const Source& file);

  [[nodiscard]] const Set& set_of(uint32_t number) const { return std::prev(sets_.upper_bound(number))->second; }

  /// With those of its set.
  [[nodiscard]] const Properties& properties(uint32_t number) const {
    const auto found = tiles_.find(number);
    return found == tiles_.end() ? set_of(number).properties : found->second;
  }

  /// Calls `visit(properties)` for all sets and all tiles, placed or not.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const auto& [first, set] : sets_) visit(set.properties);
    for (const auto& [number, properties] : tiles_) visit(properties);
  }

 private:
  /// By their first number.
  std::map<uint32_t, Set> sets_{{0, {}}};
  std::map<uint32_t, Properties> tiles_;
};

}  // namespace gridpath
