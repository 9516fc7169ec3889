#pragma once

#include "formats/cells.hpp"
#include "formats/guesses.hpp"
#include "formats/reading.hpp"

namespace gridpath {

/// Trimmed, and still in any quotes.
std::vector<std::string_view> fields_of(std::string_view line, char separator);

/// Where the rows begin in "[[0, 1]]", "array([[0, 1]])", "maze = ((0, 1))" or "int m[1][2] = {{0, 1}}".
std::optional<size_t> find_brackets(std::string_view text);
Matrix parse_bracketed(Source& source, size_t begin, const Legend& legend);

/// The text without the lines that begin with # above and below it, if it is numbers and has no other #.
std::string_view between_comments(std::string_view text);
void drop_comments(std::vector<Line>& lines, const Source& source, const ReadOptions& options, Warnings& warnings);
void refuse_table_of_cells(std::span<const Line> lines, char separator, const ReadOptions& options);
/// Whether the first line, or the first field of each, is names in quotes, as R writes them even where they are
/// numbers.
bool has_quoted_header(std::span<const Line> lines, char separator);
bool has_quoted_index(std::span<const Line> lines, char separator);
/// Adds to the error about the first word without a meaning all the others.
Error unknown_words(std::span<const Line> lines, char separator, const Legend& legend, Error first);

/// What stood above the rows and has been taken off.
enum class Heading : uint8_t {
  kNone,
  kNames,
  /// Names with a gap where an index column's would be.
  kNamesOverIndex,
  /// Any names, and the index too.
  kAllTaken,
};

/// Takes off what spreadsheets and data frames put around the cells.
void strip_margins(Matrix& matrix, Heading heading, std::string_view file, const ReadOptions& options,
                   Warnings& warnings);

}  // namespace gridpath
