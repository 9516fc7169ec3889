#pragma once

#include "formats/cells.hpp"
#include "formats/guesses.hpp"
#include "formats/reading.hpp"
#include "protocol/settings.hpp"

namespace gridpath {

/// In place of meanings, for a file that is read for `ReadOptions::heights_for`: open ground with these heights.
MapData take_as_heights(const Cells& cells, Warnings warnings);

/// Gives a map the heights of another, which was read from `origin`. Throws unless the two are of one size.
void lay_heights(MapData& map, const MapData& heights, std::string_view origin);
void lay_heights(MapData& map, Source source);

/// A file's numbers just as they are, for a map of this size. NaN stands for any that is missing or not finite.
CellNumbers read_cell_numbers(const std::string& path, int rows, int cols);

}  // namespace gridpath
