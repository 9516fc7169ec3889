#include "grid/frame.hpp"

#include <fmt/format.h>

#include <cmath>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gridpath {

Coordinates::Coordinates(const Grid& grid, const Frame& frame, Coords coords)
    : rows_(grid.rows()),
      cols_(grid.cols()),
      frame_(frame),
      world_(frame.world.value_or(Frame::World{})),
      coords_(coords) {
  if (coords == Coords::kWorld && !frame.world) {
    throw Error(
        Code::kBadValue,
        phrase(
            "`coords=world` needs a ROS or Tiled map or a raster, and this one has no scale; use `coords=rc` or xy"));
  }
}

std::optional<Cell> Coordinates::locate(const Point& point) const {
  auto [row, col] = point;
  if (coords_ == Coords::kXy) {
    row = point[1] - static_cast<double>(frame_.first_y);
    col = point[0] - static_cast<double>(frame_.first_x);
  } else if (coords_ == Coords::kWorld) {
    const double x = point[0] - world_.x;
    const double y = point[1] - world_.y;
    col = std::floor((x * std::cos(world_.yaw) + y * std::sin(world_.yaw)) / world_.cell_width);
    row = std::floor((y * std::cos(world_.yaw) - x * std::sin(world_.yaw)) / world_.cell_height);
    if (world_.y_is_up()) row = rows_ - 1 - row;
  }
  if (row >= 0 && row < rows_ && col >= 0 && col < cols_) return Cell(static_cast<int>(row), static_cast<int>(col));
  return std::nullopt;
}

Cell Coordinates::to_cell(const Point& point, std::string_view what) const {
  const auto [first, second] = point;
  if (coords_ != Coords::kWorld && (first != std::floor(first) || second != std::floor(second))) {
    throw Error(Code::kBadValue, fmt::format("{} {},{} is not a cell; use whole numbers{}", what, first, second,
                                             frame_.world ? phrase(", or `coords=world`") : ""));
  }
  if (const auto cell = locate(point)) return *cell;
  std::string remedy = "choose a point inside it";
  if (locate({second, first})) {
    remedy = fmt::format("swapping its two numbers would fit: points are {}",
                         coords_ == Coords::kRowCol ? phrase("ROW,COL unless you pass `coords=xy`") : "X,Y here");
  } else if (frame_.world && coords_ != Coords::kWorld) {
    remedy += phrase(", or pass `coords=world` for {}", std::array{"pixels", "metres", "map coordinates"}[world_.unit]);
  }
  throw Error(Code::kOffMap, fmt::format("{} {},{} is off the map, {}; {}", what, first, second, extent(), remedy),
              {{"point", std::string(what)}, {"rows", std::to_string(rows_)}, {"cols", std::to_string(cols_)}});
}

std::vector<Cell> Coordinates::find_all(const TypedPoint& point, std::string_view what) const {
  const auto* name = std::get_if<std::string>(&point);
  if (name == nullptr) return {to_cell(std::get<Point>(point), what)};
  if (!frame_.names) {
    throw Error(Code::kBadValue,
                fmt::format("the {} cannot be {}, as this map has no named objects; give two numbers, such as 3,4",
                            what, quote(*name)));
  }
  Coordinates world = *this;
  world.coords_ = Coords::kWorld;
  std::vector<Cell> cells;
  for (auto [at, end] = frame_.names->equal_range(lower_case(trim(*name))); at != end; ++at) {
    cells.push_back(world.to_cell(at->second, fmt::format("the object {} at", quote(*name))));
  }
  if (!cells.empty()) return cells;
  std::vector<std::string_view> known;
  for (auto at = frame_.names->begin(); at != frame_.names->end(); at = frame_.names->upper_bound(at->first))
    known.emplace_back(at->first);
  const auto nearest = nearest_name(*name, known);
  known.resize(std::min<size_t>(known.size(), 12));
  throw Error(Code::kBadValue,
              fmt::format("the map has no object named {} for the {}; {}", quote(*name), what,
                          nearest ? fmt::format("did you mean {}?", quote(*nearest))
                                  : "use a point, or a name such as " + printable(list_in_words(known, "or"))));
}

Cell Coordinates::find(const TypedPoint& point, std::string_view what) const {
  const std::vector<Cell> cells = find_all(point, what);
  if (cells.size() == 1) return cells[0];
  throw Error(Code::kBadValue,
              fmt::format("{} objects are named {}, and there is one {}; give its point, such as {}", cells.size(),
                          quote(std::get<std::string>(point)), what, describe(cells[0])));
}

std::string Coordinates::extent() const {
  const int first_row = coords_ == Coords::kWorld && world_.y_is_up() ? rows_ - 1 : 0;
  return fmt::format("which runs from {} to {}", describe({first_row, 0}),
                     describe({rows_ - 1 - first_row, cols_ - 1}));
}

Point Coordinates::to_point(Cell cell) const {
  if (coords_ == Coords::kRowCol) return {static_cast<double>(cell.row()), static_cast<double>(cell.col())};
  if (coords_ == Coords::kXy) {
    return {static_cast<double>(cell.col() + frame_.first_x), static_cast<double>(cell.row() + frame_.first_y)};
  }
  const double along = (cell.col() + 0.5) * world_.cell_width;
  const double across = ((world_.y_is_up() ? rows_ - 1 - cell.row() : cell.row()) + 0.5) * world_.cell_height;
  // To the nanometre, so that 0.075 does not print as 0.07500000000000107.
  const auto tidy = [](double value) { return std::round(value * 1e9) / 1e9 + 0.0; };
  return {tidy(world_.x + along * std::cos(world_.yaw) - across * std::sin(world_.yaw)),
          tidy(world_.y + along * std::sin(world_.yaw) + across * std::cos(world_.yaw))};
}

std::string Coordinates::describe(Cell cell) const {
  const auto [first, second] = to_point(cell);
  return fmt::format("{},{}", first, second);
}

double Coordinates::to_cells(double distance) const {
  if (coords_ != Coords::kWorld || distance == 0) return distance;
  if (world_.cell_width != world_.cell_height) {
    throw Error(Code::kBadValue,
                phrase("a distance is ambiguous, as the cells are not square; use `coords=xy` and give it in cells"));
  }
  // 0.15 / 0.05 falls a hair short of 3, and a radius of exactly 3 cells must not pass for less.
  const double cells = distance / world_.cell_width;
  return std::abs(cells - std::round(cells)) < 1e-9 ? std::round(cells) : cells;
}

std::optional<double> Coordinates::metres_per_cell() const {
  return world_.unit == Frame::kMetres ? std::optional(world_.cell_width) : std::nullopt;
}

}  // namespace gridpath
