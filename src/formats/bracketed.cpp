// Finds the cells of a matrix that was pasted from a program. Only brackets mark its rows, as NumPy wraps long ones.

#include "formats/cell_text.hpp"
#include "formats/matrix.hpp"

namespace gridpath {

std::optional<size_t> find_brackets(std::string_view text) {
  const std::string_view head = text.substr(0, 256);
  for (size_t at = head.find_first_of("[({"); at != std::string_view::npos; at = head.find_first_of("[({", at + 1)) {
    const std::string_view before = trim(head.substr(0, at));
    const bool leads = before.empty() || before.ends_with('(') || before.ends_with('=') || before.ends_with("[]");
    if (leads && trim(text.substr(at + 1, 256)).starts_with(text[at])) return at;
  }
  return std::nullopt;
}

Matrix parse_bracketed(Source& source, size_t begin, const Legend& legend) {
  const std::string_view text = source.text();
  const char opens = text[begin];
  const char closes = opens == '[' ? ']' : opens == '(' ? ')' : '}';
  const CellText cell_text(legend);
  const auto ends_cell = [&](char character) {
    return character == ',' || character == closes || character == opens ||
           std::isspace(static_cast<unsigned char>(character)) != 0;
  };
  Matrix matrix;
  Matrix::Row row;
  size_t line = source.place(&text[begin]).line;
  size_t line_begin = text.rfind('\n', begin) + 1;
  int depth = 0;
  for (size_t at = begin; at < text.size(); ++at) {
    const Place place{source.name(), line, at - line_begin + 1};
    if (text[at] == '\n') {
      ++line;
      line_begin = at + 1;
    } else if (text[at] == opens) {
      if (++depth > 2) {
        throw error_at(place, Code::kBadMap,
                       "the lists are nested too deep: a matrix has two levels, and JSON a limit of 64; give one list "
                       "for each row");
      }
      row = {{}, line};
    } else if (text[at] == closes && --depth == 0) {
      const std::string_view rest = trim(text.substr(at + 1));
      if (rest.find('[') == std::string_view::npos && (rest.empty() || rest.ends_with(')') || rest == ";"))
        return matrix;
      throw error_at(place, Code::kBadMap, "there is more after the matrix ends here; remove it");
    } else if (text[at] == closes) {
      row.values.shrink_to_fit();
      matrix.add(std::exchange(row, {}));
      source.discard_before(&text[at]);
    } else if (!ends_cell(text[at])) {
      const bool quoted_character = (text[at] == '"' || text[at] == '\'') && at + 2 < text.size() &&
                                    text[at + 2] == text[at] && text[at + 1] != text[at];
      const size_t end = quoted_character ? at + 3 : std::find_if(&text[at], end_of(text), ends_cell) - text.data();
      cell_text.add(text.substr(at, end - at), place, false, row, matrix);
      if (depth != 2) throw error_at(place, Code::kBadMap, "this number is in no row; give one list for each row");
      at = end - 1;
    }
  }
  throw error_at({source.name(), line}, Code::kBadMap,
                 fmt::format("the list is broken: a '{}' is missing at the end; close every bracket", closes));
}

}  // namespace gridpath
