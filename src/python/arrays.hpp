#pragma once

#include <nanobind/nanobind.h>

#include <span>

#include "grid/frame.hpp"
#include "gridpath/gridpath.hpp"

namespace gridpath::python {

/// An array's memory, which cannot be freed or resized meanwhile. Only making and dropping it need the interpreter.
class Array {
 public:
  /// `flags` are those of Python's buffer protocol.
  Array(nanobind::handle array, int flags);
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  ~Array() { PyBuffer_Release(&view_); }

  /// For two dimensions. NaN is a wall.
  [[nodiscard]] Map as_map() const;

  /// Nothing unless it has two columns of 64-bit integers, which are all rows and columns of the map.
  [[nodiscard]] std::optional<std::vector<Cell>> as_cells(const Geometry& geometry) const;

  [[nodiscard]] size_t bytes() const { return view_.len; }
  [[nodiscard]] void* data() const { return view_.buf; }

 private:
  template <class Number, bool kIsBoolean = false>
  [[nodiscard]] Map as_map_of() const;

  Py_buffer view_{};
};

/// As an array of pairs, or of triples with floors: doubles in the world's coordinates, and else 64-bit integers.
nanobind::object array_of_points(std::span<const Cell> cells, const Coordinates& coordinates);

/// Rows and columns, after the floors if there are several; and a cell's index in that.
nanobind::tuple shape_of(const Geometry& geometry);
nanobind::tuple index_of(Cell cell, const Geometry& geometry);

/// With the floors one below another.
nanobind::object array_of_costs(const Grid& grid);
nanobind::object array_of_costs(const Field& field, const Geometry& geometry);
nanobind::object array_of_costs(const CostMatrix& matrix);
/// The index of each cell's goal; -1 where there is none.
nanobind::object array_of_goals(const Field& field, const Geometry& geometry);
/// With one more axis, for the index of the next cell; -1 where there is none.
nanobind::object array_of_steps(const Field& field, const Geometry& geometry);

}  // namespace gridpath::python
