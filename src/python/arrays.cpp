#include "python/arrays.hpp"

#include <cmath>
#include <cstring>

#include "grid/grid_builder.hpp"
#include "planning/checks.hpp"
#include "planning/cost_field.hpp"
#include "planning/inside.hpp"
#include "support/interruption.hpp"

namespace gridpath::python {
namespace {

namespace nb = nanobind;

/// A new NumPy array, whose numbers `fill` writes in order.
template <class Number, class Fill>
nb::object new_array(const nb::tuple& shape, Fill fill) {
  // Importing could let go of the interpreter and deadlock here, but the package has imported NumPy already.
  static const nb::handle kEmpty = nb::object(nb::module_::import_("numpy").attr("empty")).release();
  static const nb::handle kType =
      nb::module_::import_("numpy")
          .attr("dtype")(fmt::format("{}{}", std::integral<Number> ? 'i' : 'f', sizeof(Number)).c_str())
          .release();
  nb::object array = kEmpty(shape, kType);
  fill(static_cast<Number*>(Array(array, PyBUF_WRITABLE).data()));
  return array;
}

template <class Visit>
void for_each_cell(int rows, int cols, Visit visit) {
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) visit(Cell(row, col));
  }
}

double cost_of(double number, Cell cell) try {
  return std::isnan(number) ? kWall : checked_cost(number, cell);
} catch (const Error& error) {
  Notice notice = error.notice();
  if (number < 0) notice.pattern += ", or mask it, or say what it stands for with a legend";
  throw Error(std::move(notice));
}

}  // namespace

Array::Array(nb::handle array, int flags) {
  if (PyObject_GetBuffer(array.ptr(), &view_, flags) != 0) throw nb::python_error();
}

Map Array::as_map() const {
  // Python converts the rarer types first.
  switch (view_.ndim == 2 ? std::string_view(view_.format).back() : ' ') {
    case '?': return as_map_of<uint8_t, true>();
    case 'B': return as_map_of<uint8_t>();
    case 'i': return as_map_of<int32_t>();
    case 'l':
    case 'q': return view_.itemsize == 8 ? as_map_of<int64_t>() : as_map_of<int32_t>();
    case 'f': return as_map_of<float>();
    case 'd': return as_map_of<double>();
    default: throw std::invalid_argument("the array was not converted");
  }
}

template <class Number, bool kIsBoolean>
Map Array::as_map_of() const {
  Grid::Builder builder(view_.shape[0], view_.shape[1]);
  std::vector<Number> gathered(view_.shape[1]);
  for (int row = 0; row < view_.shape[0]; ++row) {
    Interruption::poll();
    const char* const first = static_cast<const char*>(view_.buf) + row * view_.strides[0];
    const bool is_plain =
        view_.strides[1] == sizeof(Number) && reinterpret_cast<uintptr_t>(first) % alignof(Number) == 0;
    for (ptrdiff_t col = 0; !is_plain && col < view_.shape[1]; ++col)
      std::memcpy(&gathered[col], first + col * view_.strides[1], sizeof(Number));
    const std::span numbers(is_plain ? reinterpret_cast<const Number*>(first) : gathered.data(), gathered.size());
    builder.set_row(row, numbers, [row](Number number, size_t col) {
      // True is any byte but 0.
      return cost_of(static_cast<double>(kIsBoolean ? number != 0 : number), {row, col});
    });
  }
  return Inside::map(MapData{builder.finish()});
}

std::optional<std::vector<Cell>> Array::as_cells(const Geometry& geometry) const {
  const std::string_view format = view_.format;
  if (view_.ndim != 2 || view_.shape[1] != 2 || view_.itemsize != 8 || (format != "l" && format != "q"))
    return std::nullopt;
  std::vector<Cell> cells(view_.shape[0], Cell(0, 0));
  for (ptrdiff_t at = 0; at < view_.shape[0]; ++at) {
    std::array<uint64_t, 2> point{};
    for (ptrdiff_t axis = 0; axis < 2; ++axis)
      std::memcpy(&point[axis], static_cast<const char*>(view_.buf) + at * view_.strides[0] + axis * view_.strides[1],
                  8);
    if (point[0] >= static_cast<uint64_t>(geometry.rows) || point[1] >= static_cast<uint64_t>(geometry.cols))
      return std::nullopt;
    cells[at] = Cell(static_cast<int>(point[0]), static_cast<int>(point[1]));
  }
  return cells;
}

nb::object array_of_points(std::span<const Cell> cells, const Coordinates& coordinates) {
  const auto fill = [&]<class Number>(Number* out) {
    const bool is_plain = coordinates.coords() == Coords::kRowCol && !coordinates.has_floors();
    for (const Cell cell : cells) {
      if (coordinates.has_floors()) *out++ = coordinates.geometry().floor_of(cell);
      *out++ = is_plain ? cell.row() : static_cast<Number>(coordinates.to_point(cell)[0]);
      *out++ = is_plain ? cell.col() : static_cast<Number>(coordinates.to_point(cell)[1]);
    }
  };
  const nb::tuple shape = nb::make_tuple(cells.size(), coordinates.has_floors() ? 3 : 2);
  return coordinates.coords() == Coords::kWorld ? new_array<double>(shape, fill) : new_array<int64_t>(shape, fill);
}

nb::tuple shape_of(const Geometry& geometry) {
  return geometry.floors > 1 ? nb::make_tuple(geometry.floors, geometry.rows, geometry.cols)
                             : nb::make_tuple(geometry.rows, geometry.cols);
}

nb::tuple index_of(Cell cell, const Geometry& geometry) {
  return geometry.floors > 1 ? nb::make_tuple(geometry.floor_of(cell), geometry.row_of(cell), cell.col())
                             : nb::make_tuple(cell.row(), cell.col());
}

nb::object array_of_costs(const Grid& grid) {
  return new_array<double>(shape_of(Geometry(grid)), [&](double* out) {
    for_each_cell(grid.rows(), grid.cols(), [&](Cell cell) { *out++ = grid.cost(cell); });
  });
}

nb::object array_of_costs(const Field& field, const Geometry& geometry) {
  return new_array<double>(shape_of(geometry), [&](double* out) { Inside::of(field).write_costs(out); });
}

nb::object array_of_costs(const CostMatrix& matrix) {
  return new_array<double>(nb::make_tuple(matrix.rows, matrix.cols),
                           [&](double* out) { std::ranges::copy(matrix.cost, out); });
}

nb::object array_of_goals(const Field& field, const Geometry& geometry) {
  return new_array<int32_t>(shape_of(geometry), [&](int32_t* out) {
    for_each_cell(geometry.floors * geometry.rows, geometry.cols,
                  [&](Cell cell) { *out++ = static_cast<int32_t>(field.goal(cell).value_or(-1)); });
  });
}

nb::object array_of_steps(const Field& field, const Geometry& geometry) {
  const CostField& costs = Inside::of(field);
  const nb::tuple shape = shape_of(geometry);
  return new_array<int32_t>(nb::tuple(shape + nb::make_tuple(shape.size())), [&](int32_t* out) {
    for_each_cell(costs.rows(), costs.cols(), [&](Cell cell) {
      const std::optional next = field.next(cell);
      if (geometry.floors > 1) *out++ = next ? geometry.floor_of(*next) : -1;
      *out++ = next ? geometry.row_of(*next) : -1;
      *out++ = next ? next->col() : -1;
    });
  });
}

}  // namespace gridpath::python
