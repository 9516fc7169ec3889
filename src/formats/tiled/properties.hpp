#pragma once

#include <map>
#include <set>

#include "formats/tiled/document.hpp"
#include "grid/direction.hpp"

namespace gridpath {

/// The properties of a tile, a layer or an object, as text in lower case. A member of a class property stands under its
/// own name and under "property.member", and the thing's own class under "class".
class Properties {
 public:
  /// Lays those of `thing` over the ones that it inherits.
  void add_from(const Json& thing);
  /// The same for the list or the object that holds them.
  void add(const Json& properties, const std::string& prefix = "");
  void set(const std::string& name, std::string text) { texts_[name] = std::move(text); }

  [[nodiscard]] bool has(const std::string& name) const { return texts_.contains(name); }
  /// `test` is NAME, for any value but false, no and 0, or else NAME=VALUE.
  [[nodiscard]] bool pass(std::string_view test) const;

  /// `kWall` for a cost of 0 or less. Throws, naming the `owner`, for one that is no number.
  [[nodiscard]] std::optional<double> cost(std::string_view owner) const;
  /// Throws if the property is there, and is neither true nor false.
  void require_flag(const std::string& name, std::string_view owner) const;

  /// Those that are set and close a tile from one side, as "collide_down" does, each with its side. That is
  /// `kNoDirection` for one such as "one_way", which does not say.
  [[nodiscard]] std::map<std::string, Direction> closed_sides() const;
  /// One that puts a layer on a level, with its value: "elevation=2", for one.
  [[nodiscard]] std::optional<std::string> level() const;

  /// Adds the tests that these pass.
  void list_tests(std::set<std::string>& tests) const;

 private:
  [[nodiscard]] Error bad(const std::string& name, std::string_view owner, std::string_view wanted) const;

  std::map<std::string, std::string, std::less<>> texts_;
};

/// What a tile with a collision shape has, as if it were a property.
inline constexpr const char* kShapeProperty = "shape";

}  // namespace gridpath
