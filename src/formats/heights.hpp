#pragma once

#include "formats/cells.hpp"
#include "formats/guesses.hpp"
#include "formats/reading.hpp"
#include "protocol/settings.hpp"

namespace gridpath {

/// In place of meanings, for `Values::kHeights`: ground that costs 1, unless the legend says otherwise.
MapData take_as_heights(const Cells& cells, const Legend& legend, Warnings warnings);

/// Gives a map the heights of another, which was read from `origin`. Both are placed, or else of one size.
void lay_heights(MapData& map, const MapData& heights, std::string_view origin);
void lay_heights(MapData& map, Source source);

/// A file read for its numbers, which become its heights. The map that it is for has this size.
MapData read_as_heights(Source& source, int rows, int cols);

/// A file's numbers just as they are, for a map of this size. NaN stands for any that is missing or not finite.
CellNumbers read_cell_numbers(const std::string& path, int rows, int cols);

}  // namespace gridpath
