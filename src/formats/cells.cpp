#include "formats/cells.hpp"

#include <utf8.h>

#include <algorithm>

#include "grid/grid.hpp"

namespace gridpath {
namespace {

int64_t even_width(const Matrix& matrix, std::string_view file) {
  matrix.require_even(file);
  return std::ssize(matrix.rows.front().values);
}

}  // namespace

Cells::Cells(std::string_view file, int64_t rows, int64_t cols)
    : file_(file), rows_(static_cast<int>(rows)), cols_(static_cast<int>(cols)) {
  check_map_size(rows, cols);
}

TextCells::TextCells(const Source& source, std::vector<Line> rows, size_t cols, size_t spacing)
    : Cells(source.name(), std::ssize(rows), static_cast<int64_t>(cols)),
      source_(source),
      lines_(std::move(rows)),
      spacing_(spacing) {}

void TextCells::read(int row, std::span<Value> values) const {
  const std::string_view text = lines_[row].text;
  const char* at = text.data();
  const auto next = [&] { return at == end_of(text) ? U' ' : utf8::unchecked::next(at); };
  for (Value& value : values) {
    value = Value::of_character(next());
    for (size_t gap = 1; gap < spacing_; ++gap) next();
  }
}

const uint8_t* TextCells::bytes(int row) const {
  const std::string_view text = lines_[row].text;
  const bool plain = spacing_ == 1 && std::ssize(text) == cols() && width_of(text) == text.size();
  return plain ? reinterpret_cast<const uint8_t*>(text.data()) : nullptr;
}

Place TextCells::place(Cell cell, Value /*value*/) const {
  const Line& line = lines_[cell.row()];
  if (line.number == 0) return {source_.name()};
  return {source_.name(), line.number, line.indent + cell.col() * spacing_ + 1};
}

void Matrix::add(Row row) {
  // A header row and an index column may still come off.
  const int64_t height = std::ssize(rows);
  const int64_t width = std::ssize(row.values) - 2;
  if (height > kMaxSide || width > kMaxSide || height * width > kMaxCells) check_map_size(height + 1, width + 2);
  rows.push_back(std::move(row));
}

void Matrix::require_even(std::string_view file) const {
  if (rows.empty()) throw Error(Code::kBadMap, "there are no numbers in it; give the map at least one row");
  for (size_t at = 0; at < rows.size(); ++at) {
    if (rows[at].values.size() == rows.front().values.size()) continue;
    throw error_at({file, rows[at].line}, Code::kBadMap,
                   fmt::format("the rows are ragged: row {} has {}, but row 0 has {}; make them equally long", at,
                               counted(rows[at].values.size(), "cell"), rows.front().values.size()));
  }
}

MatrixCells::MatrixCells(std::string_view file, Matrix matrix)
    : Cells(file, std::ssize(matrix.rows), even_width(matrix, file)), matrix_(std::move(matrix)) {}

void MatrixCells::read(int row, std::span<Value> values) const {
  std::ranges::copy(matrix_.rows[row].values, values.begin());
}

Place MatrixCells::place(Cell cell, Value value) const {
  const size_t line = matrix_.rows[cell.row()].line;
  const auto first = matrix_.first_places.find(value);
  if (first != matrix_.first_places.end() && first->second.line == line) return first->second;
  return {Cells::place(cell, value).file, line};
}

}  // namespace gridpath
