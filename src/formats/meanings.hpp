#pragma once

// The second step of reading a map, which is the same for every format: giving the cells their meanings.

#include <functional>

#include "formats/census.hpp"
#include "formats/guesses.hpp"
#include "formats/reading.hpp"

namespace gridpath {

/// What values mean in one kind of file, where the legend is silent.
struct Convention {
  std::function<std::optional<Meaning>(Value)> meaning_of;
  /// What to try besides a legend, when a value has no meaning.
  std::string other_remedy;
};

/// # wall, . floor, S start, G goal, 1 to 9 costs, and the others of docs/formats.md.
std::optional<Meaning> typed_meaning(Value value);

/// Each cell gets the legend's meaning, or else the convention's. Throws, with the values found and a legend to fill
/// in, if neither has one. The map's warnings are `warnings`, and then what looks wrong in the result.
MapData give_meanings(const Cells& cells, const Convention& convention, const Legend& legend, Warnings warnings);

/// The same for numbers: they are walls or costs as the options say, or as only one of the two fits; or heights.
MapData give_numbers_meanings(const Cells& cells, const ReadOptions& options, const Legend& legend, Warnings warnings);

/// For rows whose indents are about to be dropped. Throws if they draw hexagons, and nothing says that they are.
void refuse_staggered(std::span<const Line> lines, const ReadOptions& options);

}  // namespace gridpath
