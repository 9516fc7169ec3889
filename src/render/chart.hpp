#pragma once

// What every kind of drawing shows of a world alike.

#include <vector>

#include "grid/map_data.hpp"
#include "gridpath/query.hpp"

namespace gridpath {

/// A step that is not drawn as a line between its cells, as it takes a link or wraps.
struct Leap {
  size_t step;
  /// `kByLink`, or the way over the edge.
  Direction direction;
};
/// A step between cells that do not touch takes a link, even if it is none of `link_steps`.
std::vector<Leap> leaps_of(std::span<const Cell> path, std::span<const size_t> link_steps, const Geometry& geometry);

/// The side of a cell that cannot be crossed, as the links over it are shut.
struct ThinWall {
  Cell cell;
  Direction side;
  /// Whether it can be crossed into the cell, as a ledge can.
  bool is_one_sided;
};
/// Row by row, and each once.
std::vector<ThinWall> thin_walls_of(const MapData& map);
/// The other links, in the order of their letters.
std::vector<Link> lettered_links(const MapData& map);

/// A letter that no other symbol of an overlay has; and once those are used up, a letter and a number.
std::string link_label(size_t link);

/// A cell at which links end.
struct LinkEnd {
  enum Kind : uint8_t { kEntrance, kExitOnly, kClosed };
  static constexpr std::string_view kSeveral = "+";

  Cell cell;
  /// That of its link, "a,b" for two, or `kSeveral`.
  std::string label;
  /// The most open of them.
  Kind kind;
};
/// In the order of their cells.
std::vector<LinkEnd> link_ends_of(const MapData& map);

/// A line for each link that has an end in one of these cells, which are in order; only the first few.
std::vector<std::string> links_in_words(const MapData& map, const Coordinates& coordinates,
                                        std::span<const Cell> cells);

/// A line for each of the first few.
std::string thin_walls_in_words(const MapData& map, const Coordinates& coordinates);

/// From a cell's centre to a neighbour's, across and down.
Point page_step(Direction direction, Hex hex);

/// How many floors a picture has side by side.
int floors_across(const Geometry& geometry);

}  // namespace gridpath
