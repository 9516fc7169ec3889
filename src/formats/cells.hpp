#pragma once

// The first step of reading a map is to find its cells. meanings.hpp has the second.

#include <map>
#include <span>
#include <vector>

#include "formats/source.hpp"
#include "formats/value.hpp"

namespace gridpath {

/// A rectangle of values, in whatever form its file keeps them.
class Cells {
 public:
  /// Throws if a map may not have this size.
  Cells(std::string_view file, int64_t rows, int64_t cols);
  Cells(const Cells&) = delete;
  Cells& operator=(const Cells&) = delete;
  virtual ~Cells() = default;

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int cols() const { return cols_; }

  virtual void read(int row, std::span<Value> values) const = 0;

  /// The quick way, for a row that has a byte for each cell; null for another. Equal bytes are equal values.
  [[nodiscard]] virtual const uint8_t* bytes(int /*row*/) const { return nullptr; }

  [[nodiscard]] virtual Place place(Cell /*cell*/, Value /*value*/) const { return {file_}; }

 private:
  std::string_view file_;
  int rows_;
  int cols_;
};

/// Rows of characters, `spacing` apart. A short row ends in spaces.
class TextCells final : public Cells {
 public:
  /// Each row is a piece of `source`, or has the line number 0.
  TextCells(const Source& source, std::vector<Line> rows, size_t cols, size_t spacing = 1);

  void read(int row, std::span<Value> values) const override;
  [[nodiscard]] const uint8_t* bytes(int row) const override;
  [[nodiscard]] Place place(Cell cell, Value value) const override;

 private:
  const Source& source_;
  std::vector<Line> lines_;
  size_t spacing_;
};

/// Rows of values that have been parsed, while margins may still come off.
struct Matrix {
  struct Row {
    std::vector<Value> values;
    /// 0 where the file's lines are not known.
    size_t line = 0;
  };

  /// Throws before a matrix that is too large takes more memory.
  void add(Row row);
  /// Throws unless there are rows, all equally long.
  void require_even(std::string_view file) const;

  std::vector<Row> rows;
  /// Where each value that is no number first stands.
  std::map<Value, Place> first_places;
};

class MatrixCells final : public Cells {
 public:
  MatrixCells(std::string_view file, Matrix matrix);

  void read(int row, std::span<Value> values) const override;
  [[nodiscard]] Place place(Cell cell, Value value) const override;

 private:
  Matrix matrix_;
};

}  // namespace gridpath
