// Finds the cells of a matrix in text: separated by commas, tabs, semicolons, bars, spaces or nothing.

#include "formats/matrix.hpp"

#include <utility>

#include "formats/cell_text.hpp"
#include "formats/meanings.hpp"
#include "formats/readers.hpp"

namespace gridpath {
namespace {

constexpr char kSpaces = ' ';
constexpr char kUnseparated = '\0';
constexpr size_t kNowhere = std::string_view::npos;

/// Calls `visit(cell's text)` for each cell of a line. A separator inside double quotes is text.
template <class Visit>
void for_each_field(std::string_view line, char separator, Visit visit) {
  if (separator == kUnseparated) {
    for (const char& character : trim(line)) visit(std::string_view(&character, 1));
    return;
  }
  bool quoted = false;
  const char* begin = line.data();
  const auto end_field = [&](const char* end) {
    if (separator != kSpaces || end != begin) visit(std::string_view(begin, end));
  };
  for (const char* at = begin; at != end_of(line); ++at) {
    quoted = quoted != (*at == '"');
    if (!quoted && (*at == separator || (separator == kSpaces && *at == '\t'))) {
      end_field(at);
      begin = at + 1;
    }
  }
  end_field(end_of(line));
}

/// A sheet pasted from a spreadsheet may have nothing in a row but its tabs. A typed map may be indented with some.
bool is_tabbed(const Source& source) {
  const std::string_view text = source.text().substr(0, source.text().find_last_not_of("\r\n") + 1);
  if (text.find('\t') == kNowhere) return false;
  if (source.extension() == ".tsv") return true;
  const std::string_view last_line = text.substr(text.rfind('\n') + 1);
  const auto tabs = std::ranges::count(last_line, '\t');
  const auto is_cell = [](std::string_view word) { return word.size() == 1 || parse_number(word); };
  return tabs > 1 && tabs == std::ranges::count(text.substr(0, text.find('\n')), '\t') &&
         std::ranges::all_of(split_words(text.substr(0, 4096)), is_cell);
}

bool is_sheet(const Source& source) { return source.extension() == ".csv" || source.extension() == ".tsv"; }

/// Whether each line is one number, and not a row of digits: "010" is three cells, as nobody writes ten so.
bool is_one_column(const std::vector<Line>& lines, const Source& source, Warnings& warnings) {
  const auto could_be_number = [](const Line& line) {
    const std::string_view text = trim(line.text);
    return parse_number(text) && (text.size() == 1 || text[0] != '0' || text[1] == '.');
  };
  if (!std::ranges::all_of(lines, could_be_number)) return false;
  const size_t width = trim(lines.back().text).size();
  const bool even_digits = std::ranges::all_of(lines, [&](const Line& line) {
    return trim(line.text).size() == width && line.text.find_first_of(".-") == kNowhere;
  });
  if (even_digits && is_sheet(source) && width > 1 && width < 5) report(warnings, guess::kDigitsAsCells);
  if (even_digits || (!is_sheet(source) && lines.back().text.find('.') == kNowhere)) return false;
  if (!is_sheet(source)) report(warnings, guess::kOneColumn);
  return true;
}

/// As Excel's "sep=" line says, which is then taken off. Else it is judged by the last line, as the first may be a
/// title.
char take_separator(std::vector<Line>& lines, const Source& source, Warnings& warnings) {
  const std::string_view first = lines.front().text;
  if (lines.size() > 1 && first.size() > 4 && lower_case(first.substr(0, 4)) == "sep=") {
    lines.erase(lines.begin());
    return first[4];
  }
  for (const char separator : {';', '\t', ',', '|', kSpaces}) {
    if (fields_of(trim(lines.back().text), separator).size() > 1 || (separator == '\t' && is_tabbed(source)))
      return separator;
  }
  return is_one_column(lines, source, warnings) || lines.back().text.starts_with('"') ? ',' : kUnseparated;
}

/// A title, a comment or a header of names: it has words, and no number but in them.
bool is_label(const Line& line, char separator, const CellText& cell_text) {
  size_t words = 0;
  size_t cells = 0;
  size_t letters = 0;
  for (const std::string_view field : fields_of(line.text, separator)) {
    if (field.empty()) continue;
    letters += field.size() == 1 && std::isalpha(static_cast<unsigned char>(field[0])) != 0 ? 1 : 0;
    ++(cell_text.is_known(field) ? cells : words);
  }
  if (line.text.starts_with("# ") && words > 0) return true;
  return words > 0 && (separator == kUnseparated ? words >= 2 : words >= cells || letters == words + cells);
}

/// What a line above the rows is to a matrix this wide. One of another width is only a title.
Heading heading_of(const Line& line, char separator, size_t width) {
  const auto names = fields_of(line.text, separator);
  const auto is_gap = [](std::string_view name) { return name.empty() || name == R"("")"; };
  if (names.size() > width || names.size() + 1 < width) return Heading::kNone;
  if (names.size() > 1 && std::all_of(names.begin() + 1, names.end(), is_gap)) return Heading::kNone;
  // R leaves out the corner, and quotes the names or numbers them: V1, V2.
  const auto is_numbered = [](std::string_view name) {
    return name.size() > 1 && std::isdigit(static_cast<unsigned char>(name.back())) != 0;
  };
  const bool over_index = names.size() == width ? is_gap(names[0])
                                                : names[0].starts_with('"') ||
                                                      (names.size() > 1 && std::ranges::all_of(names, is_numbered));
  return over_index ? Heading::kNamesOverIndex : Heading::kNames;
}

/// Takes the titles and any header of names off the top.
Heading take_heading(std::span<const Line>& lines, char separator, const ReadOptions& options, Warnings& warnings) {
  const CellText cell_text(options.legend);
  const size_t width = fields_of(lines.back().text, separator).size();
  const auto is_size_line = [&](const Line& line) {
    return fields_of(line.text, separator).size() != width && gives_size(line.text, lines.size() - 1, width);
  };
  // Where the last line has no cells either, the map is made of unknown words, and those are to be named.
  const bool has_titles = options.header != false && !is_label(lines.back(), separator, cell_text);
  Heading heading = Heading::kNone;
  for (; lines.size() > 1 && ((has_titles && is_label(lines[0], separator, cell_text)) || is_size_line(lines[0]));
       lines = lines.subspan(1)) {
    report(warnings, guess::kLabelLine, lines[0].number, quote(lines[0].text));
    heading = is_size_line(lines[0]) ? Heading::kNone : heading_of(lines[0], separator, width);
  }
  if (heading != Heading::kNone || options.header != true) return heading;
  heading = std::max(Heading::kNames, heading_of(lines[0], separator, width));
  lines = lines.subspan(1);
  return heading;
}

Matrix parse_separated(Source& source, const ReadOptions& options, Warnings& warnings) {
  std::vector<Line> all = split_lines(source.text());
  std::erase_if(all, [](const Line& line) { return line.text.find_first_not_of(' ') == kNowhere; });
  drop_comments(all, source, options, warnings);
  const char separator = take_separator(all, source, warnings);
  std::span<const Line> lines = all;
  if (separator != kUnseparated) refuse_table_of_cells(lines, separator, options);
  Heading heading = take_heading(lines, separator, options, warnings);
  if (separator == kUnseparated ||
      (separator == kSpaces && trim(lines[0].text).size() == trim(lines.back().text).size() &&
       trim(lines[0].text).size() == trim(lines[lines.size() > 1 ? 1 : 0].text).size()))
    refuse_staggered(lines, options);
  if (options.header != false && heading == Heading::kNone && has_quoted_header(lines, separator)) {
    report(warnings, guess::kHeader);
    lines = lines.subspan(1);
    heading = Heading::kNames;
  }
  const bool has_row_names = options.header != false && has_quoted_index(lines, separator);
  if (has_row_names) report(warnings, guess::kIndex);

  CellText cell_text(options.legend);
  if (source.text().find(separator == ',' ? '"' : ',') != kNowhere) {
    for (const Line& line : lines)
      for_each_field(line.text, separator, [&](std::string_view field) { cell_text.study(field); });
    cell_text.conclude(separator == ';', source.name(), warnings);
  }
  Matrix matrix;
  std::optional<Error> stray_label;
  for (const Line& line : lines) {
    Matrix::Row row{{}, line.number};
    row.values.reserve(matrix.rows.empty() ? 0 : matrix.rows.back().values.size());
    bool is_name = has_row_names;
    const auto add_cell = [&](std::string_view field) {
      if (std::exchange(is_name, false)) return;
      const Place place{source.name(), line.number, static_cast<size_t>(field.data() - line.text.data()) + 1};
      cell_text.add(field, place, row.values.empty(), row, matrix);
      if (row.values.back().kind() == Value::kLabel && !stray_label) stray_label = not_a_number(field, place);
    };
    try {
      for_each_field(line.text, separator, add_cell);
    } catch (const Error& error) {
      throw unknown_words({&line, lines.data() + lines.size()}, separator, options.legend, error);
    }
    matrix.add(std::move(row));
    source.discard_before(line.text.data());
  }
  if (separator != kUnseparated)
    strip_margins(matrix, has_row_names ? Heading::kAllTaken : heading, source.name(), options, warnings);
  const auto is_labelled = [](const Matrix::Row& row) {
    return !row.values.empty() && row.values[0].kind() == Value::kLabel;
  };
  if (std::ranges::any_of(matrix.rows, is_labelled)) throw Error(*stray_label);
  return matrix;
}

}  // namespace

std::vector<std::string_view> fields_of(std::string_view line, char separator) {
  std::vector<std::string_view> fields;
  for_each_field(line.substr(0, kMaxLineBytes), separator,
                 [&](std::string_view field) { fields.push_back(trim(field)); });
  return fields;
}

bool is_matrix(const Source& source) {
  const std::string_view text = trim(source.text());
  if (between_comments(text).size() < text.size()) return true;
  if (find_brackets(text) || is_tabbed(source) || lower_case(text.substr(0, 4)) == "sep=") return true;
  const std::string_view body = text.substr(std::min(text.size(), text.find('\n') + 1));
  const std::string_view last_line = trim(text.substr(text.rfind('\n') + 1));
  // Separators come after every cell or so, and a stray one in a typed map is a slip.
  const auto separators = std::ranges::count_if(
      last_line, [](char byte) { return byte == ',' || byte == ';' || byte == '\t' || byte == '|'; });
  const bool digits = last_line.find_first_of("0123456789") != kNowhere && last_line.find('#') == kNowhere;
  if (separators > 0 && (digits || is_sheet(source) || 3 * separators + 2 >= std::ssize(last_line))) return true;

  // Without them, it is one if it is all numbers, or all digits with a 0 among them, which no typed map has.
  const Legend none;
  const auto is_value = [cell_text = CellText(none)](std::string_view word) {
    return cell_text(word).kind() != Value::kLabel && cell_text(word).kind() != Value::kCharacter;
  };
  const auto words = split_words(last_line.substr(0, 4096));
  const auto is_decimal = [](std::string_view word) {
    return parse_number(word) && word.find('.') - 1 < word.size() - 2;
  };
  const bool one_column =
      words.size() == 1 &&
      std::ranges::all_of(split_words(text.substr(0, 4096)),
                          is_sheet(source) ? std::function<bool(std::string_view)>(is_value) : is_decimal);
  const bool spaced = last_line.find_first_of(" +") != kNowhere && !words.empty() &&
                      (is_value(words[0]) || words[0].starts_with('"')) &&
                      std::all_of(words.begin() + 1, words.end(), is_value);
  if ((one_column || spaced) && body.find_first_of("#SG") == kNowhere) return true;
  if (spaced && (words.back().size() > 1 || last_line.find('0') != kNowhere) && body.find('#') == kNowhere) return true;
  if (separators > 0 && std::ranges::all_of(fields_of(last_line.substr(0, 4096), ','), is_value)) return true;
  return body.find_first_not_of("0123456789SGsgE \r\n") == kNowhere &&
         (text.find('0') != kNowhere || text.find_first_not_of("123456789 \r\n") == kNowhere);
}

MapData read_matrix(Source& source, const ReadOptions& options) {
  source.require_utf8();
  Warnings warnings;
  const auto brackets = find_brackets(source.text());
  Matrix matrix =
      brackets ? parse_bracketed(source, *brackets, options.legend) : parse_separated(source, options, warnings);
  return give_numbers_meanings(MatrixCells(source.name(), std::move(matrix)), options, options.legend,
                               std::move(warnings));
}

}  // namespace gridpath
