// Number matrices as text: separated by commas, tabs, semicolons, spaces or nothing, or in Python's brackets.

#include <fmt/format.h>

#include "formats/number_matrix.hpp"
#include "formats/readers.hpp"
#include "formats/symbols.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr char kSpaces = ' ';
constexpr char kUnseparated = '\0';
constexpr size_t kNowhere = std::string_view::npos;

/// Turns the text of one cell into its stored value.
class CellReader {
 public:
  CellReader(const Legend& own, bool decimal_comma)
      : own_(own), legend_(typed_legend(own)), decimal_comma_(decimal_comma) {}

  [[nodiscard]] std::optional<double> operator()(std::string_view text) const {
    if (text.size() == 1 && text[0] >= '0' && text[0] <= '9' && own_.empty()) return text[0] - '0';
    text = trim(text);
    if (text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0]) {
      text = trim(text.substr(1, text.size() - 2));
    }
    if (text.empty()) return NumberMatrix::kEmpty;
    const auto character = single_character(text);
    if (!character || !own_.contains(*character)) {
      if (const auto number = read_number(text)) return NumberMatrix::stored(*number);
    }
    if (const auto known = character ? legend_.find(*character) : legend_.end(); known != legend_.end()) {
      const auto [cost, mark] = known->second;
      if (mark != Mark::kNone) return mark == Mark::kStart ? NumberMatrix::kStart : NumberMatrix::kGoal;
      return cost == kWall ? NumberMatrix::kBlocked : cost == 1 ? NumberMatrix::kFloor : cost;
    }
    const std::string word = lower_case(text.substr(0, 8));
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    if (word == "none" || word == "null") return NumberMatrix::kEmpty;
    return std::nullopt;
  }

  [[nodiscard]] double require(std::string_view text, const Place& place) const {
    try {
      if (const auto value = (*this)(text)) return *value;
    } catch (const Error& error) {
      throw placed(error, place);
    }
    if (trim(text) == "...") {
      throw error_at(place, Code::kBadMap,
                     "NumPy cut this array short with '...', and the rest is lost; save it with numpy.savetxt");
    }
    throw error_at(place, Code::kBadMap,
                   fmt::format("{} is not a number; correct it{}", quote(text),
                               single_character(trim(text)) ? phrase(", or give it a meaning with `legend`") : ""));
  }

 private:
  [[nodiscard]] std::optional<double> read_number(std::string_view text) const {
    if (!decimal_comma_ || text.find(',') == kNowhere) return parse_number(text);
    std::string with_point(text);
    std::ranges::replace(with_point, ',', '.');
    return parse_number(with_point);
  }

  const Legend& own_;
  Legend legend_;
  bool decimal_comma_;
};

/// Calls `visit(cell's text)` for each cell of a line. A separator inside double quotes is text.
template <class Visit>
void for_each_field(std::string_view line, char separator, Visit visit) {
  if (separator == kUnseparated) {
    for (const char& character : trim(line)) visit(std::string_view(&character, 1));
    return;
  }
  bool quoted = false;
  const char* begin = line.begin();
  const auto end_field = [&](const char* end) {
    if (separator != kSpaces || end != begin) visit(std::string_view(begin, end));
    begin = end + 1;
  };
  for (const char* at = begin; at != line.end(); ++at) {
    quoted = quoted != (*at == '"');
    if (!quoted && (*at == separator || (separator == kSpaces && *at == '\t'))) end_field(at);
  }
  end_field(line.end());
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

/// Judged by the last line, as the first may be a title.
char find_separator(const std::vector<Line>& lines, const Source& source) {
  const auto has = [&](char character) { return trim(lines.back().text).find(character) != kNowhere; };
  if (has(';')) return ';';
  if (has('\t') || is_tabbed(source)) return '\t';
  if (has(',')) return ',';
  if (has('|')) return '|';
  if (has(' ')) return kSpaces;
  // One column of numbers, or rows of digits: "010" is three cells, as nobody writes ten so.
  const auto as_wide_in_digits = [&](const Line& line) {
    return trim(line.text).size() == trim(lines.back().text).size() && line.text.find_first_of(".-") == kNowhere;
  };
  const auto is_number = [](const Line& line) { return parse_number(trim(line.text)).has_value(); };
  const bool leading_zero = std::ranges::any_of(
      lines, [](const Line& line) { return line.text.size() > 1 && line.text[0] == '0' && line.text[1] != '.'; });
  const bool one_column = std::ranges::all_of(lines, is_number) && !std::ranges::all_of(lines, as_wide_in_digits) &&
                          (source.extension() == ".csv" || lines.back().text.find('.') != kNowhere) && !leading_zero;
  return one_column ? ',' : kUnseparated;
}

/// A title, a comment or a header of names: it has words, and no number but in them.
bool is_label(const Line& line, char separator, const CellReader& read_cell) {
  size_t words = 0;
  size_t cells = 0;
  size_t letters = 0;
  for_each_field(line.text, separator, [&](std::string_view field) {
    if (trim(field).empty()) return;
    const bool letter = trim(field).size() == 1 && std::isalpha(static_cast<unsigned char>(trim(field)[0])) != 0;
    letters += letter ? 1 : 0;
    ++(parse_number(trim(field)) || read_cell(field) ? cells : words);
  });
  if (line.text.starts_with("# ") && words > 0) return true;
  return words > 0 && (separator == kUnseparated ? words >= 2 : words >= cells || letters == words + cells);
}

NumberMatrix parse_separated(Source& source, const ReadOptions& options) {
  std::vector<Line> lines = split_lines(source.text());
  std::erase_if(lines, [](const Line& line) { return line.text.find_first_not_of(' ') == kNowhere; });
  NumberMatrix matrix;
  if (lines.empty()) return matrix;
  const char separator = find_separator(lines, source);
  const CellReader read_cell(options.legend, separator != kSpaces);
  size_t first = 0;
  for (; first + 1 < lines.size() && options.header != false && is_label(lines[first], separator, read_cell); ++first) {
    matrix.warnings.push_back(
        {Code::kGuess, fmt::format("line {} has no cells, and was skipped as a title or header: {}",
                                   lines[first].number, quote(lines[first].text))});
  }
  if (first == 0 && options.header == true) first = 1;
  const std::string_view header = first > 0 ? lines[first - 1].text : "";
  matrix.header_has_empty_corner = header.starts_with(separator) || header.starts_with("\"\"");
  for (const Line& line : std::span(lines).subspan(first)) {
    NumberMatrix::Row row{{}, line.number};
    row.values.reserve(matrix.rows.empty() ? 0 : matrix.rows.back().values.size());
    for_each_field(line.text, separator, [&](std::string_view field) {
      if (row.values.size() > size_t{2} * kMaxSide) check_map_size(1, std::ssize(row.values));
      const size_t column = field.data() - line.text.data() + 1;
      row.values.push_back(read_cell.require(field, {source.name(), line.number, column}));
    });
    matrix.add(std::move(row));
    source.discard_before(line.text.data());
  }
  if (separator != kUnseparated) strip_margins(matrix, source.name(), options);
  return matrix;
}

/// Where the rows begin in "[[0, 1]]", "array([[0, 1]])" or "maze = [[0, 1]]".
size_t find_brackets(std::string_view text) {
  const size_t open = text.substr(0, 256).find('[');
  if (open == kNowhere) return kNowhere;
  const std::string_view before = trim(text.substr(0, open));
  const bool leads = before.empty() || before.ends_with('(') || before.ends_with('=');
  return leads && trim(text.substr(open + 1, 256)).starts_with('[') ? open : kNowhere;
}

/// Only brackets mark the rows, as NumPy wraps long ones.
NumberMatrix parse_bracketed(Source& source, size_t begin, const ReadOptions& options) {
  const std::string_view text = source.text();
  const CellReader read_cell(options.legend, false);
  const auto ends_cell = [](char character) {
    return character == ',' || character == ']' || character == '[' ||
           std::isspace(static_cast<unsigned char>(character)) != 0;
  };
  NumberMatrix matrix;
  NumberMatrix::Row row;
  size_t line = source.place(&text[begin]).line;
  size_t line_begin = text.rfind('\n', begin) + 1;
  int depth = 0;
  for (size_t at = begin; at < text.size(); ++at) {
    const Place place{source.name(), line, at - line_begin + 1};
    if (text[at] == '\n') {
      ++line;
      line_begin = at + 1;
    } else if (text[at] == '[') {
      if (++depth > 2)
        throw error_at(
            place, Code::kBadMap,
            "the lists are nested too deep: a matrix has two levels, and JSON a limit of 64; give one list for "
            "each row");
      row = {{}, line};
    } else if (text[at] == ']' && --depth == 0) {
      const std::string_view rest = trim(text.substr(at + 1));
      if (rest.find('[') == kNowhere && (rest.empty() || rest.ends_with(')') || rest == ";")) return matrix;
      throw error_at(place, Code::kBadMap, "there is more after the matrix ends here; remove it");
    } else if (text[at] == ']') {
      row.values.shrink_to_fit();
      matrix.add(std::exchange(row, {}));
      source.discard_before(&text[at]);
    } else if (!ends_cell(text[at])) {
      const bool quoted_space = text.substr(at, 3) == "' '" || text.substr(at, 3) == "\" \"";
      const size_t end = quoted_space ? at + 3 : std::find_if(&text[at], text.end(), ends_cell) - text.begin();
      const double value = read_cell.require(text.substr(at, end - at), place);
      if (depth != 2) throw error_at(place, Code::kBadMap, "this number is in no row; give one list for each row");
      if (row.values.size() > kMaxSide) check_map_size(1, std::ssize(row.values));
      row.values.push_back(value);
      at = end - 1;
    }
  }
  throw error_at({source.name(), line}, Code::kBadMap,
                 "the list is broken: a ']' is missing at the end; close every bracket");
}

}  // namespace

bool is_matrix(const Source& source) {
  if (find_brackets(source.text()) != kNowhere || is_tabbed(source)) return true;
  const std::string_view text = trim(source.text());
  const std::string_view body = text.substr(std::min(text.size(), text.find('\n') + 1));
  const std::string_view last_line = trim(text.substr(text.rfind('\n') + 1));
  // Separators come after every cell or so, and a stray one in a typed map is a slip.
  const auto separators = std::ranges::count_if(
      last_line, [](char byte) { return byte == ',' || byte == ';' || byte == '\t' || byte == '|'; });
  const bool digits = last_line.find_first_of("0123456789") != kNowhere && last_line.find('#') == kNowhere;
  if (separators > 0 && (digits || 3 * separators + 2 >= std::ssize(last_line))) return true;
  if (std::ranges::all_of(split_words(last_line.substr(0, 4096)),
                          [](std::string_view word) { return parse_number(word).has_value(); }) &&
      last_line.find_first_of(" +") != kNowhere && body.find_first_of("#SG") == kNowhere) {
    return true;
  }
  return body.find_first_not_of("0123456789SGsgE \r\n") == kNowhere &&
         (text.find('0') != kNowhere || text.find_first_not_of("123456789 \r\n") == kNowhere);
}

NumberMatrix parse_matrix(Source& source, const ReadOptions& options) {
  source.require_utf8();
  const size_t brackets = find_brackets(source.text());
  return brackets == kNowhere ? parse_separated(source, options) : parse_bracketed(source, brackets, options);
}

MapData read_matrix(Source& source, const ReadOptions& options) {
  return interpret(parse_matrix(source, options), source.name(), options.values);
}

}  // namespace gridpath
