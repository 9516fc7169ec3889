// Finds the cells of a typed map. A space may be floor, a separator or stray padding, so most of the work is telling
// which.

#include <utf8.h>

#include <set>

#include "formats/meanings.hpp"
#include "formats/readers.hpp"

namespace gridpath {
namespace {

using Lines = std::vector<Line>;

bool is_blank(const Line& line) { return trim(line.text).empty(); }
std::string_view trim_right(std::string_view text) { return text.substr(0, text.find_last_not_of(" \t") + 1); }

bool any_has(const Lines& lines, std::string_view characters) {
  return std::ranges::any_of(characters, [&](char character) {
    return std::ranges::any_of(lines,
                               [&](const Line& line) { return line.text.find(character) != std::string_view::npos; });
  });
}

/// A title has words in it, or at least something unknown and little of a map. A row with a slip in it has neither.
bool is_wordy(std::string_view text, const Legend& legend, bool odd_width) {
  std::set<char32_t> unknown_letters;
  size_t unknown = 0;
  size_t ground = 0;
  for (const char* next = text.data(); next != end_of(text) && unknown_letters.size() < 2;) {
    const char32_t code = utf8::unchecked::next(next);
    const Value value = Value::of_character(code);
    const bool known = legend.find(value) || typed_meaning(value) || value.kind() == Value::kNumber;
    unknown += known ? 0 : 1;
    ground += known && code != ' ' && value.kind() != Value::kNumber ? 1 : 0;
    if (!known && (code > 0x7F || std::isalpha(static_cast<int>(code)) != 0)) unknown_letters.insert(code);
  }
  return unknown_letters.size() == 2 || (odd_width && unknown > ground);
}

bool has_digit(const Line& line) { return line.text.find_first_of("0123456789") != std::string_view::npos; }
bool is_only_numbers(const Line& line) {
  return line.text.find_first_not_of("0123456789 -,\t") == std::string_view::npos;
}
size_t filled_width(const Line& line) { return width_of(trim_right(line.text)); }

/// A line that is surely a row: the last that has no words, unless most lines are of one width and all look wordy, as
/// they do in a maze of unknown letters.
Line model_row(const Lines& solid, const Legend& legend) {
  const auto is_plain = [&](const Line& line) { return !is_wordy(line.text, legend, true); };
  const auto plain = std::find_if(solid.rbegin(), solid.rend(), is_plain);
  if (plain == solid.rend()) return solid.back();
  const Line& middle = solid[solid.size() / 2];
  if (filled_width(middle) == filled_width(*plain) || is_plain(middle)) return *plain;
  const auto alike = static_cast<size_t>(std::ranges::count(solid, filled_width(middle), filled_width));
  return alike > 2 && alike * 2 > solid.size() ? middle : *plain;
}

/// Drops the titles above and below the map, each set apart by its width or a blank line, and then blank lines.
void drop_surroundings(Lines& lines, const Legend& legend, Warnings& warnings) {
  Lines solid = lines;
  std::erase_if(solid, is_blank);
  const Line row = model_row(solid, legend);
  const auto is_title = [&](const Line& line, size_t number_beside) {
    const bool odd_width = filled_width(line) != filled_width(row);
    return (odd_width || is_blank(lines[number_beside - 1])) && is_wordy(line.text, legend, odd_width);
  };
  std::span<const Line> rows = solid;
  size_t first = 0;
  size_t end = lines.size();
  Warnings below;
  for (; rows.back().number > row.number && is_title(rows.back(), rows.back().number - 1);
       rows = rows.first(rows.size() - 1)) {
    report(below, guess::kTitle, rows.back().number, quote(rows.back().text));
    end = rows.back().number - 1;
  }
  const auto is_size_line = [&](const Line& line) {
    const size_t count = rows.back().number - rows[1].number + 1;
    return gives_size(line.text, count, width_of(trim(row.text))) ||
           (split_words(row.text).size() != 2 && gives_size(line.text, count, split_words(row.text).size()));
  };
  // Counts and coordinates, above a map that has no digit.
  const auto body = std::ranges::find_if_not(rows, is_only_numbers);
  const bool has_counts = body != rows.begin() && body != rows.end() && std::none_of(body, rows.end(), has_digit);
  const auto is_count_line = [&](const Line& line) { return has_counts && line.number < body->number; };
  const auto is_heading = [&](const Line& line) {
    return is_title(line, line.number + 1) || is_size_line(line) ||
           (is_count_line(line) && filled_width(line) * 2 <= filled_width(*body));
  };
  for (; rows.size() > 1 && is_heading(rows[0]); rows = rows.subspan(1)) {
    report(warnings, guess::kTitle, rows[0].number, quote(rows[0].text));
    first = rows[0].number;
  }
  if (is_count_line(rows[0]) && split_words(rows[0].text).size() > 1)
    report(warnings, guess::kNumbersAsRow, rows[0].number);
  warnings.insert(warnings.end(), below.rbegin(), below.rend());
  lines = Lines(&lines[first], &lines[end - 1] + 1);

  // Where spaces are the floor, a line of them as wide as the map is a row.
  const size_t blank_row = any_has(lines, ".") && !legend.names(U' ') ? 0 : width_of(rows.back().text);
  const auto is_row = [&](const Line& line) {
    return !is_blank(line) || (blank_row > 0 && line.text.size() == blank_row);
  };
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
size_t settle_spaces(Lines& lines, const ReadOptions& options, Warnings& warnings) {
  const bool other_floor = any_has(lines, ".123456789");
  const bool inner_spaces =
      std::ranges::any_of(lines, [](const Line& line) { return trim(line.text).find(' ') != std::string_view::npos; });
  const bool blank_cells = !other_floor && trim(lines.front().text).size() > 3 && is_spaced(lines.front(), false);
  const bool spaced = inner_spaces &&
                      std::ranges::all_of(lines, [&](const Line& line) { return is_spaced(line, blank_cells); }) &&
                      (other_floor || equally_wide(lines, trim));
  if (spaced && !other_floor) {
    report(warnings, guess::kSpacesAsGaps);
  }
  if (spaced || (other_floor && !inner_spaces && equally_wide(lines, trim))) {
    refuse_staggered(lines, options);
    for (Line& line : lines) line.trim_both_ends();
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
      report(warnings, guess::kTrailingSpaces);
    }
    for (Line& line : lines) line.text = trim_right(line.text);
  }
  return 1;
}

}  // namespace

MapData read_ascii(Source& source, const ReadOptions& options) {
  source.require_utf8();
  Warnings warnings;
  Lines lines = split_lines(source.text());
  drop_surroundings(lines, options.legend, warnings);
  const size_t spacing = options.legend.names(U' ') ? 1 : settle_spaces(lines, options, warnings);
  const auto cells_in = [&](const Line& line) { return (width_of(line.text) + spacing - 1) / spacing; };

  // Mazes marked A and B have spaces for floor and, by their convention, short rows that end in floor.
  const bool pads =
      spacing == 1 && any_has(lines, "A") && any_has(lines, "B") && any_has(lines, " ") && !any_has(lines, ".");
  const size_t cols = cells_in(pads ? std::ranges::max(lines, {}, cells_in) : lines.front());
  check_map_size(std::ssize(lines), static_cast<int64_t>(cols));
  size_t short_rows = 0;
  for (const Line& line : lines) {
    const size_t cells = cells_in(line);
    short_rows += cells < cols ? 1 : 0;
    if (cells == cols || pads) continue;
    throw error_at({source.name(), line.number, line.indent + std::min(cells, cols) * spacing + 1}, Code::kBadMap,
                   fmt::format("the rows are ragged: this one has {}, but line {} has {}; make them equally long, with "
                               "'.' for floor or '#' for wall",
                               counted(cells, "cell"), lines.front().number, cols));
  }
  if (short_rows > 0) report(warnings, guess::kShortRows, counted(short_rows, "short row"));
  return give_meanings(TextCells(source, std::move(lines), cols, spacing), {typed_meaning}, options.legend,
                       std::move(warnings));
}

}  // namespace gridpath
