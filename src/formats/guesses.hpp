#pragma once

// Every guess that a reader makes which could change a route, and every reading that looks wrong, is on this list.
// Each says what was done and how to say otherwise.

#include <vector>

#include "support/error.hpp"

namespace gridpath {

struct Guess {
  std::string_view name;
  /// As for `phrase`.
  std::string_view words;
};

namespace guess {

// Finding the cells.
inline constexpr Guess kTitle{"title", "line {} is no row of the map, and was skipped as a title: {}"};
inline constexpr Guess kLabelLine{"title", "line {} has no cells, and was skipped as a title or header: {}"};
inline constexpr Guess kNumbersAsRow{
    "title", "line {} has the map's only numbers, and was read as a row; if it gives a size or a point, remove it"};
inline constexpr Guess kSpacesAsGaps{
    "spaces", "the spaces were read as gaps between cells; if they are floor, pass `legend= =floor`"};
inline constexpr Guess kTrailingSpaces{
    "spaces", "the spaces after every row were dropped; if they are floor, pass `legend= =floor`"};
inline constexpr Guess kShortRows{"short_rows", "{} filled out with floor"};
inline constexpr Guess kDigitsAsCells{
    "digits", "each digit was read as a cell; if each line is one number, end the lines with a comma"};
inline constexpr Guess kOneColumn{"digits",
                                  "each line was read as one number; if the dots are floor, pass `input_format=ascii`"};
inline constexpr Guess kThousands{"thousands",
                                  "{} was read as {}; if that is wrong, save the numbers without thousands separators"};
inline constexpr Guess kTrailingSeparators{
    "last_column", "the separator that ends every row was ignored; if the last column is floor, fill it in"};
inline constexpr Guess kEmptyRows{"empty_rows", "skipped {} around the matrix"};
inline constexpr Guess kHeaderAndIndex{"labels",
                                       "skipped a header row and an index column; if they are cells, pass `header=no`"};
inline constexpr Guess kHeader{"labels", "skipped a header row; if it is a row of the map, pass `header=no`"};
inline constexpr Guess kIndex{"labels", "skipped an index column; if it is a column of the map, pass `header=no`"};
inline constexpr Guess kCountingRow{
    "labels",
    "the first row counts up, but was read as cells; say whether it is a header with `header=yes` or `header=no`"};
inline constexpr Guess kCountingColumn{
    "labels",
    "the first column counts up, but was read as cells; if it is an index, remove it, and if not, pass `header=no`"};
inline constexpr Guess kOtherKey{"key",
                                 R"(there is no "grid" key, so the map was taken from {}; rename that key to be sure)"};

// Giving them meanings.
inline constexpr Guess kBlanks{
    "empty", "{} read as floor; if they are missing data, pass `legend=empty=wall`, and if not, `legend=empty=floor`"};
inline constexpr Guess kNulls{"empty",
                              "{} of null among the costs read as wall; if they are open, pass `legend=null=floor`"};
inline constexpr Guess kNullsAsFloor{
    "empty",
    "{} of null read as floor; if they are missing data, pass `legend=null=wall`, and if not, `legend=null=floor`"};
inline constexpr Guess kProbabilities{"probabilities",
                                      "every number is 1 or less, and was read as a cost; if they are chances of a "
                                      "wall, pass `legend=0..0.5=floor,else=wall`, and if not, `values=costs`"};
inline constexpr Guess kOtherBit{
    "bits", "the legend makes {0} floor, and {1} was read as floor too; if it is a wall, add `legend={1}=wall`"};
inline constexpr Guess kManyMarks{
    "marks", "the {1}s include {0} marked by {2}; if that means something else, fill in `legend={3}=?`"};
inline constexpr Guess kBuiltInMark{
    "marks",
    "the legend names its own {0}, and {1} still marks one in {2}; if it is not a {0}, fill in `legend={3}=?`"};
inline constexpr Guess kSeveralStarts{"marks", "the map marks more than one start, so none of its own was used"};
inline constexpr Guess kShadowedKey{
    "legend", "the legend's {} changes nothing, as an earlier entry matches first; put it before that one"};
inline constexpr Guess kUnexplored{"grey_205",
                                   "{} of grey 205, which marks unexplored space in a robot's map, came out open; read "
                                   "the map's .yaml, or pass `legend=205=wall`"};
inline constexpr Guess kUnexploredInRos{
    "grey_205",
    "{} of grey 205, which marks unexplored space, came out free; set free_thresh to 0.196 to keep routes out of it"};
inline constexpr Guess kOneSided{
    "threshold",
    "the image has greys from {} to {}, and all were read as {}; say which are walls with `threshold` or `legend`"};

// Layers.
inline constexpr Guess kBareMask{"mask",
                                 "its greys were read as costs, so white is the dearest ground; if it is a mask, in "
                                 "which white is free, that is inverted: name its .yaml instead"};
inline constexpr Guess kBitsAsCosts{"mask",
                                    "its numbers are all 0 and 1, and were read as costs, so 0 is a wall; if 1 marks "
                                    "what to keep out of, that is inverted: swap the two"};
inline constexpr Guess kLegendNotForLayers{
    "legend",
    "the legend's numbers are for the map, and were not applied here; to give this layer meanings, convert it first"};
inline constexpr Guess kUnknownInMask{
    "mask", "{} unknown, and left the map as it is; if they are to keep routes out, make them black"};
inline constexpr Guess kReplacedCosts{
    "layer",
    "the map's own costs were replaced by those of `costs`; to keep the dearer of the two, name the map there too"};

inline constexpr Guess kPartlyCovered{"layer",
                                      "`costs` leaves out {} of the map, where the cost is 1; to close them, give the "
                                      "layer the map's extent with 'gdalwarp -te', and no-data"};
inline constexpr Guess kOtherCrs{
    "crs", "{} is in {}, which was taken for the map's {}; if they differ, bring it there with gdalwarp"};
inline constexpr Guess kDegrees{
    "crs", "the raster names no reference system, and was taken to be in degrees; say which it is with `crs`"};
inline constexpr Guess kZoneZero{"zones",
                                 "the 0 in {} is a zone too, and the first; if it is the background, make it no-data"};

inline constexpr Guess kZonesOffMap{
    "zones", "left out {} off the map, such as {}; to have them in the matrix, use a larger map"};

// Worlds.
inline constexpr Guess kNoHeight{"heights", "{} with no height read as wall; if there is ground, give it a height"};
inline constexpr Guess kSmallFloor{
    "floors", "floor {} is {}x{}, and was filled out with walls to {}x{}, to its right and below it"};

// Tiled.
inline constexpr Guess kMissingPart{"missing",
                                    "the {} {} is missing, so what it says was not read; put it where the map says"};
inline constexpr Guess kLayerOffset{"offset", "the layer {} is offset by {},{} pixels, which was taken as {},{} tiles"};
inline constexpr Guess kNoWalls{"no_walls", "this Tiled map came out with no walls; if it has some, {}"};
inline constexpr Guess kShapesAsWalls{"shapes",
                                      "{} with a collision shape read as wall, whatever the shape's size; to choose "
                                      "the walls, pass `wall_layer` or `wall_property`"};
inline constexpr Guess kShapesIgnored{"shapes",
                                      "{} with a collision shape left open; to make walls of them too, pass "
                                      "`wall_property=collides` `wall_property=shape`"};
inline constexpr Guess kSolidObjects{
    "objects", "ignored {} that should collide; to make walls of them too, pass `wall_property=collides`"};
inline constexpr Guess kSolidTiles{
    "collides", "{} that should collide left open; to make walls of them too, pass `wall_property=collides`"};
inline constexpr Guess kObjectCosts{"objects", "ignored the cost of {}; if that is terrain, give its layer a cost too"};
inline constexpr Guess kCollisionLayer{"layer", "the layer {} made no walls; if it should, pass `wall_layer={}`{}"};
inline constexpr Guess kUnpainted{
    "unpainted", "{} with no tile read as floor; if what was never painted is closed, pass `legend=empty=wall`"};

}  // namespace guess

using Warnings = std::vector<Notice>;

template <class... Arguments>
void report(Warnings& warnings, const Guess& guess, const Arguments&... arguments) {
  warnings.push_back({Code::kGuess,
                      fmt::vformat(mark_options(guess.words), fmt::make_format_args(arguments...)),
                      {{"guess", std::string(guess.name)}}});
}

}  // namespace gridpath
