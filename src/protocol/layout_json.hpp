#pragma once

// Points, links and layouts as JSON, the same in a map, in a line of a batch and in a binding's options.

#include "grid/map_data.hpp"
#include "protocol/json_document.hpp"
#include "protocol/settings.hpp"

namespace gridpath {

inline constexpr std::array<std::string_view, 8> kLayoutKeys{"floors",  "hex",     "wrap",      "links",
                                                             "one_way", "heights", "transform", "crs"};

/// Nothing unless it is a point's numbers, or a name on a map that has some.
std::optional<TypedPoint> point_in(const Json& point, const Coordinates& coordinates);

/// Reads {"from": [0, 1], "to": [5, 6], "cost": 2, "both": true}, in which the cost may be "wall".
Link read_link(const Json& entry, const Coordinates& coordinates);
std::vector<Link> read_links(const Json& list, const Coordinates& coordinates);

/// Rows of numbers, floors of those, or one flat list. Null is NaN.
CellNumbers cell_numbers_in(const Json& list, std::string_view key);

/// Reads "0,1:5,6", which may go on with a cost, with "both", or with the two.
Link parse_link(std::string_view text, const Coordinates& coordinates);

/// Sets `transform` and `crs`, where an object has those keys.
void read_placement(const Json& object, Layout& layout);

/// Adds those of `kLayoutKeys` that an object has. `layout` is added with them.
void add_json_layout(MapData& map, const Json& object, Coords coords, Layout layout = {});

/// "[0, 1]", in rows and columns.
std::string point_as_json(Cell cell, const MapData& map);
std::string link_as_json(const Link& link, const MapData& map);

}  // namespace gridpath
