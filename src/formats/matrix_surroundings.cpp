// What only the text of a matrix shows to be no cells: comments, quoted names, and the header of a table.

#include <set>

#include "formats/cell_text.hpp"
#include "formats/matrix.hpp"

namespace gridpath {
namespace {

bool is_quoted(std::string_view field) { return field.size() >= 2 && field.front() == '"' && field.back() == '"'; }

bool has_typed_cell(std::string_view text) {
  return std::ranges::any_of(split_words(text.substr(0, 4096)),
                             [](std::string_view word) { return word == "S" || word == "G" || word == "."; });
}

/// A row of walls is no comment, nor is one of single characters with a start, a goal or floor among them.
bool may_be_comment(std::string_view line) {
  line = trim(line);
  if (has_typed_cell(line) && 2 * split_words(line).size() > line.size()) return false;
  const bool is_set_apart = line.size() > 1 && (std::string_view(" ,;\t").find(line[1]) != std::string_view::npos ||
                                                std::isalpha(static_cast<unsigned char>(line[1])) != 0);
  return line == "#" || (line.starts_with('#') && is_set_apart && line.find('#', 1) == std::string_view::npos);
}

}  // namespace

std::string_view between_comments(std::string_view text) {
  std::string_view body = trim(text);
  const auto first_line = [&] { return body.substr(0, body.find('\n')); };
  const auto last_line = [&] { return body.substr(body.rfind('\n') + 1); };
  while (may_be_comment(first_line())) body = trim(body.substr(first_line().size()));
  while (may_be_comment(last_line())) body = trim(body.substr(0, body.size() - last_line().size()));
  const std::string_view last = last_line();
  const bool is_numbers = last.find_first_not_of("0123456789+-.eE ,;\tnaNAif") == std::string_view::npos &&
                          last.find_first_of("0123456789") != std::string_view::npos &&
                          last.find_first_of("0 ,;\t") != std::string_view::npos;
  const bool is_typed =
      body.size() == trim(text).size() || body.find('#') != std::string_view::npos || has_typed_cell(body);
  return is_numbers && !is_typed ? body : trim(text);
}

void drop_comments(std::vector<Line>& lines, const Source& source, const ReadOptions& options, Warnings& warnings) {
  const std::string_view body = between_comments(source.text());
  if (options.header == false || options.legend.names(U'#') || body.size() == trim(source.text()).size()) return;
  const auto cells_in = [](std::string_view line) {
    std::string spaced(line.substr(0, kMaxLineBytes));
    std::ranges::replace_if(
        spaced, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
    const auto words = split_words(spaced);
    return std::ranges::all_of(words, [](std::string_view word) { return word == "#" || parse_number(word); })
               ? words.size()
               : 0;
  };
  const std::string_view last = body.substr(body.rfind('\n') + 1);
  std::erase_if(lines, [&](const Line& line) {
    if (!trim(line.text).starts_with('#')) return false;
    // A typed map has no 0, and a row has the separator of the others.
    const bool is_surely_comment =
        trim(line.text).starts_with("# ") &&
        (last.find_first_of(",;") != std::string_view::npos || body.find('0') != std::string_view::npos);
    if (!is_surely_comment && cells_in(line.text) == cells_in(last) && !options.header) {
      throw error_at({source.name(), line.number}, Code::kAmbiguousMap,
                     phrase("this line begins with #, so it could be a comment or a row with a wall; pass `header=yes` "
                            "for a comment, or `header=no`"));
    }
    // One of names may head an index, which is for the header's rules to find.
    if (!is_surely_comment && cells_in(line.text) == 0 && line.text.data() < body.data() &&
        !trim(line.text).starts_with("# ") && line.text.find_first_of(",;\t") != std::string_view::npos)
      return false;
    report(warnings, guess::kLabelLine, line.number, quote(line.text));
    return true;
  });
}

void refuse_table_of_cells(std::span<const Line> lines, char separator, const ReadOptions& options) {
  constexpr size_t kMostLinesOfHeading = 8;
  for (const Line& line : lines.first(options.header ? 0 : std::min(lines.size(), kMostLinesOfHeading))) {
    std::set<std::string> names;
    const std::vector<std::string_view> fields = fields_of(line.text.substr(0, 4096), separator);
    for (const std::string_view field : fields)
      names.insert(lower_case(is_quoted(field) ? field.substr(1, field.size() - 2) : field));
    const auto has = [&](const char* one, const char* other) {
      return names.contains(one) && names.contains(other) && !options.legend.names(static_cast<char32_t>(*one));
    };
    if (names.size() == fields.size() && names.size() > 2 &&
        (has("x", "y") || has("row", "col") || has("row", "column"))) {
      throw Error(
          Code::kUnknownFormat,
          phrase("this is a table with a line for each cell, which is not read; make a grid of it, as pandas does "
                 "with pivot, or pass `header=yes` if it is one"));
    }
  }
}

bool has_quoted_header(std::span<const Line> lines, char separator) {
  const std::vector<std::string_view> names = fields_of(lines.front().text, separator);
  const auto is_name = [](std::string_view name) {
    return is_quoted(name) && name.find(',') == std::string_view::npos;
  };
  const auto is_bare = [&](const Line& line) { return line.text.find('"') == std::string_view::npos; };
  return lines.size() > 1 && names.size() > 1 && std::ranges::all_of(names, is_name) &&
         std::set(names.begin(), names.end()).size() == names.size() &&
         (std::ranges::all_of(lines.subspan(1), is_bare) || has_quoted_index(lines.subspan(1), separator));
}

bool has_quoted_index(std::span<const Line> lines, char separator) {
  std::set<std::string_view> names;
  for (const Line& line : lines) {
    if (!trim(line.text).starts_with('"')) return false;
    const std::vector<std::string_view> fields = fields_of(line.text, separator);
    if (fields.size() < 2 || is_quoted(fields[1]) || fields[0].find(',') != std::string_view::npos ||
        !names.insert(fields[0]).second)
      return false;
  }
  // Some writers quote all text, and so a start or a wall.
  const Legend none;
  const auto is_cell = [&](std::string_view name) {
    return CellText(none)(name).kind() == Value::kCharacter && CellText(none).is_known(name);
  };
  return lines.size() > 1 && !std::ranges::all_of(names, is_cell);
}

Error unknown_words(std::span<const Line> lines, char separator, const Legend& legend, Error first) {
  constexpr size_t kMostWords = 12;
  const CellText cell_text(legend);
  std::vector<std::string_view> words;
  for (const Line& line : lines) {
    for (const std::string_view field : fields_of(line.text, separator)) {
      if (!cell_text.is_known(field) && std::ranges::count(words, field) == 0) words.push_back(field);
      if (words.size() > kMostWords || field.size() > 40) return first;
    }
  }
  if (words.size() < 2 || first.notice().pattern.find("is not a number") == std::string::npos) return first;
  std::string entries;
  for (const std::string_view word : words)
    entries += fmt::format("{}{}=?", entries.empty() ? "" : ",",
                           printable(is_quoted(word) ? word.substr(1, word.size() - 2) : word));
  Notice notice = first.notice();
  notice.pattern += phrase("; for all {} that have none, fill in `legend={}`", words.size(), entries);
  notice.facts["legend"] = entries;
  return Error(notice);
}

}  // namespace gridpath
