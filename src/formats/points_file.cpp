#include "formats/points_file.hpp"

#include "formats/input_file.hpp"
#include "formats/matrix.hpp"
#include "planning/checks.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

/// Where semicolons or tabs separate the fields, a comma is a decimal one.
std::vector<std::string> fields_of_point(std::string_view line) {
  const bool has_decimal_commas =
      trim(line.substr(0, line.find_last_not_of(";\t") + 1)).find_first_of(";\t") != std::string_view::npos &&
      line.find(",\t") == std::string_view::npos;
  std::string text(line);
  for (char& letter : text) {
    if (letter == ',' && has_decimal_commas) letter = '.';
    if (std::string_view(",;\t()[]\"").find(letter) != std::string_view::npos) letter = ' ';
  }
  const auto words = split_words(text);
  return {words.begin(), words.end()};
}

/// Where a header has put the numbers of a point, among any other columns.
struct Columns {
  /// The same line with only those.
  [[nodiscard]] std::string pick(std::string_view line) const {
    const std::vector<std::string_view> fields = fields_of(line, separator);
    std::string picked;
    for (const size_t place : places) picked.append(place < fields.size() ? fields[place] : "").push_back(separator);
    return picked;
  }

  char separator;
  std::vector<size_t> places{};
};

std::string axis_named(const std::string& word) {
  if (word == "column") return "col";
  if (word == "easting" || word == "lon" || word == "longitude" || word.ends_with("_x")) return "x";
  if (word == "northing" || word == "lat" || word == "latitude" || word.ends_with("_y")) return "y";
  return word;
}

/// Throws if the header names other coordinates than those in force.
std::optional<Columns> columns_named_in(std::string_view header, const Coordinates& coordinates) {
  const size_t separator = header.find_first_of(";\t,");
  Columns columns{separator == std::string_view::npos ? ' ' : header[separator]};
  std::vector<std::string> names;
  // A name is its first word, so that a unit may follow it.
  for (const std::string_view field : fields_of(header, columns.separator)) {
    const std::vector<std::string> words = fields_of_point(lower_case(field));
    names.push_back(words.empty() ? "" : axis_named(words[0]));
  }
  const auto has = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  const bool wants_rows = coordinates.coords() == Coords::kRowCol;
  const bool has_rows = has("row") && has("col");
  const bool has_axes = has("x") && has("y");
  if (!has_rows && !has_axes) return std::nullopt;
  if (wants_rows ? !has_rows : !has_axes) {
    throw Error(
        Code::kAmbiguousMap,
        wants_rows ? phrase("the header names x and y, but points are ROW,COL here; pass `coords=xy` or `coords=world`")
                   : phrase("the header names rows and columns, but points are X,Y here; pass `coords=rc`"));
  }
  for (const std::string_view name :
       {coordinates.has_floors() ? "floor" : "", wants_rows ? "row" : "x", wants_rows ? "col" : "y"}) {
    if (!name.empty() && has(name)) columns.places.push_back(std::ranges::find(names, name) - names.begin());
  }
  return columns;
}

/// As "#N/A" is a spreadsheet's error, a comment has a space.
bool is_comment(std::string_view line) { return line == "#" || line.starts_with("# "); }

TypedPoint point_of_line(std::string_view line, const std::optional<Columns>& columns, const Coordinates& coordinates) {
  const std::vector<std::string> fields =
      fields_of_point(columns ? columns->pick(line) : line.substr(0, line.find(" # ")));
  std::vector<double> numbers(fields.size());
  std::ranges::transform(fields, numbers.begin(),
                         [](const std::string& field) { return parse_number(field).value_or(NAN); });
  const bool has_extra_column = numbers.size() == 3 && !coordinates.has_floors();
  if (auto point = point_of_numbers(numbers); point && !has_extra_column) return std::move(*point);
  if (coordinates.frame().names && !columns && !point_of_numbers(numbers)) return std::string(trim(line));
  throw Error(Code::kBadLine, fmt::format("{} is no point; give one on each line, such as {}3,4, in UTF-8, and for "
                                          "other columns a header that names row and col, or x and y",
                                          quote(line), coordinates.has_floors() ? "0," : ""));
}

}  // namespace

std::vector<Cell> read_points_file(const std::string& path, const Coordinates& coordinates,
                                   std::vector<Notice>& warnings) {
  LineReader reader(path);
  std::vector<Cell> cells;
  std::optional<Columns> columns;
  std::optional<Place> gap;
  try {
    while (const auto whole = reader.next()) {
      const std::string_view line = trim(*whole);
      require_one_line(line);
      const std::vector<std::string> fields = fields_of_point(line);
      const auto is_number = [](const std::string& field) { return parse_number(field).has_value(); };
      if (cells.empty() && !columns && !fields.empty() && std::ranges::none_of(fields, is_number)) {
        columns = columns_named_in(is_comment(line) ? trim(line.substr(1)) : *whole, coordinates);
        if (columns) continue;
        if (!is_comment(line) && fields.size() > 1 && !coordinates.frame().names) {
          warnings.push_back(
              placed(Notice{Code::kGuess, "skipped a header: " + quote(line), {{"guess", "labels"}}}, reader.place()));
          continue;
        }
      }
      if (fields.empty() && !line.empty() && !cells.empty() && !gap) gap = reader.place();
      if (fields.empty() || is_comment(line)) continue;
      // Passing over it would give every later point another row of the matrix.
      if (gap) throw error_at(*gap, Code::kBadLine, "this row is empty; fill in its point, or delete the line");
      cells.push_back(coordinates.find(point_of_line(*whole, columns, coordinates), "point"));
      check_matrix_size(cells.size(), 1);
    }
  } catch (const Error& error) {
    throw placed(error, reader.place());
  }
  if (!cells.empty()) return cells;
  throw error_at({reader.file().name()}, Code::kMissingPoint,
                 "the file has no points; give one on each line, such as 3,4");
}

}  // namespace gridpath
