// Typed maps. A space may be floor, a separator or stray padding, so most of the work is telling which.

#include <fmt/format.h>
#include <utf8.h>

#include <set>

#include "formats/readers.hpp"
#include "formats/symbols.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

using Lines = std::vector<Line>;

bool is_blank(const Line& line) { return trim(line.text).empty(); }

bool any_has(const Lines& lines, std::string_view characters) {
  return std::ranges::any_of(characters, [&](char character) {
    return std::ranges::any_of(lines,
                               [&](const Line& line) { return line.text.find(character) != std::string_view::npos; });
  });
}

std::string_view trim_right(std::string_view text) { return text.substr(0, text.find_last_not_of(" \t") + 1); }

/// A title has words in it, and is set apart by its width or a blank line. A row with a slip in it is neither.
bool is_title(const Lines& lines, size_t at, const Legend& legend) {
  std::set<char32_t> unknown;
  const std::string_view text = lines[at].text;
  for (const char* next = text.begin(); next != text.end() && unknown.size() < 3;) {
    const char32_t code = utf8::unchecked::next(next);
    if (!legend.contains(code) && (code > 0x7F || std::isalpha(static_cast<int>(code)) != 0)) unknown.insert(code);
  }
  if (unknown.size() < 2 || at + 1 == lines.size()) return false;
  return is_blank(lines[at + 1]) || width_of(trim_right(text)) != width_of(trim_right(lines.back().text));
}

/// Puzzles often begin with a line of their height and width.
bool is_size_line(const Lines& lines, size_t at) {
  const auto words = split_words(lines[at].text.substr(0, 32));
  const std::array size{std::to_string(lines.size() - at - 1), std::to_string(width_of(trim(lines.back().text)))};
  return std::ranges::is_permutation(words, size);
}

/// Drops titles and blank lines. Where spaces are the floor, a line of them as wide as the map is a row.
void drop_surroundings(Lines& lines, const Legend& legend, bool spaces_are_cells, std::vector<Notice>& warnings) {
  Lines solid = lines;
  while (is_blank(solid.back())) solid.pop_back();
  size_t first = 0;
  for (size_t at = 0;
       at < solid.size() && (is_blank(solid[at]) || is_title(solid, at, legend) || is_size_line(solid, at)); ++at) {
    if (is_blank(solid[at])) continue;
    warnings.push_back({Code::kGuess, fmt::format("line {} is no row of the map, and was skipped as a title: {}",
                                                  at + 1, quote(solid[at].text))});
    first = at + 1;
  }
  lines.erase(lines.begin(), lines.begin() + static_cast<ptrdiff_t>(first));
  const size_t width = any_has(lines, ".") && !spaces_are_cells ? 0 : width_of(solid.back().text);
  const auto is_row = [&](const Line& line) { return !is_blank(line) || (width > 0 && line.text.size() == width); };
  while (!is_row(lines.back())) lines.pop_back();
  lines.erase(lines.begin(), std::ranges::find_if(lines, is_row));
}

bool is_spaced(const Line& line, bool blank_cells) {
  bool gap_next = false;
  for (const char byte : trim(line.text)) {
    if ((byte & 0xC0) == 0x80) continue;
    if (gap_next ? byte != ' ' : byte == ' ' && !blank_cells) return false;
    gap_next = !gap_next;
  }
  return true;
}

template <class Trim>
bool equally_wide(const Lines& lines, Trim trimmed) {
  const size_t width = width_of(trimmed(lines.front().text));
  return std::ranges::all_of(lines, [&](const Line& line) { return width_of(trimmed(line.text)) == width; });
}

/// Takes off the spaces that are no cells. Returns how far apart the cells are.
size_t settle_spaces(Lines& lines, std::vector<Notice>& warnings) {
  const bool other_floor = any_has(lines, ".123456789");
  const bool inner_spaces =
      std::ranges::any_of(lines, [](const Line& line) { return trim(line.text).find(' ') != std::string_view::npos; });
  const bool blank_cells = !other_floor && trim(lines.front().text).size() > 3 && is_spaced(lines.front(), false);
  const bool spaced = inner_spaces &&
                      std::ranges::all_of(lines, [&](const Line& line) { return is_spaced(line, blank_cells); }) &&
                      (other_floor || equally_wide(lines, trim));
  if (spaced && !other_floor) {
    warnings.push_back(
        {Code::kGuess, phrase("the spaces were read as gaps between cells; if they are floor, pass `legend= =floor`")});
  }
  if (spaced || (other_floor && !inner_spaces && equally_wide(lines, trim))) {
    for (Line& line : lines) line.text = trim(line.text);
    return spaced ? 2 : 1;
  }
  // Spaces that trail every row, or only some, are stray if the rows are even without them and end in walls.
  const auto ends_in_wall = [](const Line& line) {
    return trim_right(line.text).ends_with('#') || trim_right(line.text).ends_with("█");
  };
  const bool even_as_typed = equally_wide(lines, std::identity{});
  if (equally_wide(lines, trim_right) &&
      (!even_as_typed || (inner_spaces && std::ranges::all_of(lines, ends_in_wall)))) {
    if (even_as_typed && trim_right(lines.front().text) != lines.front().text) {
      warnings.push_back(
          {Code::kGuess, phrase("the spaces after every row were dropped; if they are floor, pass `legend= =floor`")});
    }
    for (Line& line : lines) line.text = trim_right(line.text);
  }
  return 1;
}

}  // namespace

MapData read_ascii(Source& source, const ReadOptions& options) {
  source.require_utf8();
  const Legend legend = typed_legend(options.legend);
  std::vector<Notice> warnings;
  Lines lines = split_lines(source.text());
  const bool spaces_are_cells = options.legend.contains(' ');
  drop_surroundings(lines, legend, spaces_are_cells, warnings);
  const Lines as_typed = lines;
  const size_t spacing = spaces_are_cells ? 1 : settle_spaces(lines, warnings);
  const auto cells_in = [&](const Line& line) { return (width_of(line.text) + spacing - 1) / spacing; };

  // Mazes marked A and B have spaces for floor and, by their convention, short rows that end in floor.
  const bool pads =
      spacing == 1 && any_has(lines, "A") && any_has(lines, "B") && any_has(lines, " ") && !any_has(lines, ".");
  const size_t cols = cells_in(pads ? std::ranges::max(lines, {}, cells_in) : lines.front());
  RowPainter painter(static_cast<int64_t>(lines.size()), static_cast<int64_t>(cols), legend);
  size_t padded_rows = 0;
  for (size_t row = 0; row < lines.size(); ++row) {
    const Line& line = lines[row];
    const size_t cells = cells_in(line);
    const size_t indent = line.text.empty() ? 0 : line.text.data() - as_typed[row].text.data();
    const Place place{source.name(), line.number, indent + 1};
    if (cells == cols) {
      painter.paint(static_cast<int>(row), line.text, place, spacing);
    } else if (pads) {
      painter.paint(static_cast<int>(row), std::string(line.text).append(cols - cells, ' '), place);
      ++padded_rows;
    } else {
      throw error_at(
          {source.name(), line.number, indent + std::min(cells, cols) * spacing + 1}, Code::kBadMap,
          fmt::format("the rows are ragged: this one has {}, but line {} has {}; make them equally long, with "
                      "'.' for floor or '#' for wall",
                      counted(cells, "cell"), lines.front().number, cols));
    }
  }
  if (padded_rows > 0)
    warnings.push_back({Code::kGuess, fmt::format("{} filled out with floor", counted(padded_rows, "short row"))});
  MapData map = painter.finish();
  map.warnings = std::move(warnings);
  return map;
}

}  // namespace gridpath
