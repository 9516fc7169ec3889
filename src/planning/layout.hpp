#pragma once

#include "grid/map_data.hpp"

namespace gridpath {

/// Checks a layout and adds it to what the map has. What it leaves empty stays as it is.
void add_layout(MapData& map, const Layout& layout, Coords coords = Coords::kRowCol);

Layout layout_of(const MapData& map);

/// With those shut whose end an edit has walled up, so that they can be read again.
std::vector<Link> usable_links(const MapData& map);

/// Throws unless the link has a cost and two ends on the map; and, if it is open and `needs_ground`, on open cells.
void check_link(const Link& link, const MapData& map, bool needs_ground, Coords coords = Coords::kRowCol);
Error unusable_height(std::string_view cell, double height);
void check_link_count(size_t count);
/// An edit may lead into a wall, which a later one may open; but it shuts only a link that is there.
void check_link_edits(std::span<const Link> links, const MapData& map);
/// For a cell that is to be opened.
void require_height(Cell cell, const MapData& map);

}  // namespace gridpath
