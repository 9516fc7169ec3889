#include "grid/frame.hpp"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <cmath>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gridpath {

namespace {

/// Where a cell's centre is, in cells from the map's first corner.
Point centre_of(Hex stagger, int row, int col) {
  const double shift = is_shifted(stagger, row, col) ? 0.5 : 0;
  return {col + 0.5 + (shifts_rows(stagger) ? shift : 0), row + 0.5 + (shifts_cols(stagger) ? shift : 0)};
}

/// The column and the row of the hexagon around such a point.
Point hexagon_at(Hex stagger, Point point) {
  if (!(std::abs(point[0]) + std::abs(point[1]) < 4 * kMaxSide)) return {-1, -1};
  const auto [weight_x, weight_y] = shifts_rows(stagger) ? Point{4, 3} : Point{3, 4};
  Point nearest{};
  double least = HUGE_VAL;
  for (int at = 0; at < 9; ++at) {
    const int row = static_cast<int>(std::floor(point[1])) + at / 3 - 1;
    const int col = static_cast<int>(std::floor(point[0])) + at % 3 - 1;
    const auto [x, y] = centre_of(stagger, row, col);
    const double distance = weight_x * (x - point[0]) * (x - point[0]) + weight_y * (y - point[1]) * (y - point[1]);
    if (distance < least) {
      least = distance;
      nearest = Point{1.0 * col, 1.0 * row};
    }
  }
  return nearest;
}

}  // namespace

std::optional<Transform> transform_of(const Frame& frame, int rows) {
  if (!frame.world || !frame.world->y_is_up() || !frame.floors.empty()) return std::nullopt;
  const auto [unit, width, height, x, y, yaw, stagger] = *frame.world;
  const double b = height * std::sin(yaw) + 0.0;
  const double e = -height * std::cos(yaw);
  return Transform{width * std::cos(yaw), b, x - b * rows, width * std::sin(yaw), e, y - e * rows};
}

Frame::World world_by(const Transform& transform, int rows) {
  const auto [a, b, c, d, e, f] = transform;
  const double width = std::hypot(a, d);
  const double height = (b * d - e * a) / width;
  const bool is_sound = width > 1e-12 && std::abs(height) > 1e-12 &&
                        std::ranges::all_of(transform, [](double number) { return std::abs(number) <= 1e15; });
  if (is_sound && std::abs(a * b + d * e) <= 1e-6 * width * std::abs(height))
    return {Frame::kMapUnits, width, height, c + b * rows, f + e * rows, std::atan2(d, a)};
  throw Error(Code::kUnsupported,
              phrase("the transform {} {}; resample a raster with gdalwarp, or give `transform` in rasterio's order: "
                     "width, 0, left, 0, -height, top",
                     fmt::join(transform, ","), is_sound ? "shears the cells" : "gives the cells no size"),
              {{"option", "transform"}});
}

Point metres_across(const Frame& frame, int rows, double row) {
  const Frame::World& world = frame.world.value();
  const Point size{std::abs(world.cell_height), world.cell_width};
  const Crs* const crs = frame.crs.get();
  const double unit = crs != nullptr ? crs->unit : 1;
  if (crs == nullptr || crs->kind == Crs::kProjected) return {size[0] * unit, size[1] * unit};

  const double y = (world.y + (rows - row - 0.5) * world.cell_height - crs->false_northing) * unit;
  if (crs->kind == Crs::kMercator) {
    const double scale = unit / crs->scale / std::cosh(std::min(std::abs(y) / crs->scale / crs->semi_major_axis, 20.0));
    return {size[0] * scale, size[1] * scale};
  }
  // The ellipsoid's two radii of curvature.
  const double eccentricity_squared = crs->flattening * (2 - crs->flattening);
  const double bulge = 1 - eccentricity_squared * std::sin(y) * std::sin(y);
  const double prime_vertical = crs->semi_major_axis / std::sqrt(bulge);
  return {size[0] * unit * prime_vertical * (1 - eccentricity_squared) / bulge,
          size[1] * unit * prime_vertical * std::cos(y)};
}

std::optional<TypedPoint> point_of_numbers(std::span<const double> numbers) {
  if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); })) return std::nullopt;
  if (numbers.size() == 2) return Point{numbers[0], numbers[1]};
  if (numbers.size() == 3) return FloorPoint{numbers[0], numbers[1], numbers[2]};
  return std::nullopt;
}

TypedPoint parse_point(std::string_view text, std::string_view what) {
  const std::string_view bare = trim(text);
  const bool bracketed =
      (bare.starts_with('(') && bare.ends_with(')')) || (bare.starts_with('[') && bare.ends_with(']'));
  std::vector<double> numbers;
  for (const std::string_view part : split(bracketed ? bare.substr(1, bare.size() - 2) : bare, ','))
    numbers.push_back(parse_number(trim(part)).value_or(NAN));
  if (auto point = point_of_numbers(numbers)) return std::move(*point);
  const bool has_letter =
      std::ranges::any_of(bare, [](unsigned char byte) { return std::isalpha(byte) != 0 || byte > 0x7F; });
  if (has_letter && numbers.size() != 2) return std::string(bare);
  throw Error(Code::kBadValue,
              fmt::format("{} cannot be {}; give two numbers with a comma and no space between them, such as 3,4", what,
                          quote(text)));
}

Coordinates::Coordinates(Geometry geometry, Frame frame, Coords coords)
    : geometry_(std::move(geometry)),
      frame_(std::move(frame)),
      world_(frame_.world.value_or(Frame::World{})),
      coords_(coords) {
  if (coords == Coords::kWorld && !frame_.world) {
    throw Error(
        Code::kBadValue,
        phrase(
            "`coords=world` needs a ROS or Tiled map or a raster, and this one has no scale; use `coords=rc` or xy"));
  }
}

std::optional<Cell> Coordinates::locate(const Point& point, int floor) const {
  auto [row, col] = point;
  if (coords_ == Coords::kXy) {
    row = point[1] - static_cast<double>(frame_.first_y);
    col = point[0] - static_cast<double>(frame_.first_x);
  } else if (coords_ == Coords::kWorld) {
    const Frame::World& world = world_of(floor);
    Point cells = in_cells(world, point);
    if (world.stagger != Hex::kNone) cells = hexagon_at(world.stagger, cells);
    col = std::floor(cells[0]);
    row = world.y_is_up() ? geometry_.rows - 1 - std::floor(cells[1]) : std::floor(cells[1]);
    // As in GDAL, a point on the line between two cells of a raster is in the later one, however the division rounds.
    if (world.unit == Frame::kMapUnits) {
      col = std::floor(cells[0] + 1e-7);
      row = std::floor(geometry_.rows - cells[1] + (cells[1] > 0.5 ? 1e-7 : -1e-7));
    }
  }
  if (row >= 0 && row < geometry_.rows && col >= 0 && col < geometry_.cols)
    return geometry_.cell(floor, static_cast<int>(row), static_cast<int>(col));
  return std::nullopt;
}

Cell Coordinates::to_cell(const Point& point, std::string_view what, int floor) const {
  const auto [first, second] = point;
  if (coords_ != Coords::kWorld && (first != std::floor(first) || second != std::floor(second))) {
    throw Error(Code::kBadValue, fmt::format("{} {},{} is not a cell; use whole numbers{}", what, first, second,
                                             frame_.world ? phrase(", or `coords=world`") : ""));
  }
  if (const auto cell = locate(point, floor)) return *cell;
  std::string remedy = "choose a point inside it";
  if (locate({second, first}, floor)) {
    remedy = fmt::format("swapping its {}two numbers would fit: points are {}{}", has_floors() ? "last " : "",
                         has_floors() ? "FLOOR," : "",
                         coords_ == Coords::kRowCol ? phrase("ROW,COL unless you pass `coords=xy`") : "X,Y here");
  } else if (frame_.world && coords_ != Coords::kWorld) {
    remedy += phrase(", or pass `coords=world` for {}", std::array{"pixels", "metres", "map coordinates"}[world_.unit]);
  }
  throw Error(Code::kOffMap,
              fmt::format("{} {}{},{} is off the map, {}; {}", what, has_floors() ? fmt::format("{},", floor) : "",
                          first, second, extent(floor), remedy),
              {{"point", std::string(what)},
               {"rows", std::to_string(geometry_.rows)},
               {"cols", std::to_string(geometry_.cols)}});
}

Cell Coordinates::find_numbered(const TypedPoint& point, std::string_view what) const {
  const int floors = geometry_.floors;
  if (const auto* flat = std::get_if<Point>(&point)) {
    if (floors == 1) return to_cell(*flat, what);
    throw Error(Code::kBadValue,
                fmt::format("{0} {1},{2} has no floor, and this map has {3}; put that first, as in 0,{1},{2}", what,
                            (*flat)[0], (*flat)[1], floors),
                {{"point", std::string(what)}});
  }
  const auto [floor, first, second] = std::get<FloorPoint>(point);
  if (floor >= 0 && floor < floors && floor == std::floor(floor))
    return to_cell({first, second}, what, static_cast<int>(floor));
  const std::string typed = fmt::format("{} {},{},{}", what, floor, first, second);
  if (floors == 1) {
    throw Error(Code::kBadValue, typed + " names a floor, and this map has none; give a pair of numbers, such as 3,4",
                {{"point", std::string(what)}});
  }
  throw Error(Code::kOffMap,
              fmt::format("{} is on a floor that does not exist; the floors are 0 to {}, and come first in a point",
                          typed, floors - 1),
              {{"point", std::string(what)}, {"floors", std::to_string(floors)}});
}

std::vector<Cell> Coordinates::find_all(const TypedPoint& point, std::string_view what) const {
  if (const auto* mask = std::get_if<Mask>(&point)) {
    const int rows = geometry_.floors * geometry_.rows;
    if (std::cmp_not_equal(mask->rows, rows) || std::cmp_not_equal(mask->cols, geometry_.cols)) {
      throw Error(Code::kBadValue,
                  fmt::format("the mask for the {} is {}x{}, but the map is {}x{}; give it the map's shape", what,
                              mask->rows, mask->cols, rows, geometry_.cols),
                  {{"point", std::string(what)}});
    }
    return *mask->cells;
  }
  const auto* name = std::get_if<std::string>(&point);
  if (name == nullptr) return {find_numbered(point, what)};
  if (!frame_.names) {
    throw Error(Code::kBadValue,
                fmt::format("the {} cannot be {}, as this map has no named objects; give {}", what, quote(*name),
                            has_floors() ? "three numbers, such as 0,3,4" : "two numbers, such as 3,4"));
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

Cell Coordinates::find_even_off_map(const TypedPoint& point, std::string_view what) const try {
  return find(point, what);
} catch (const Error& error) {
  if (error.code() != Code::kOffMap) throw;
  return {-1, -1};
}

Cell Coordinates::find(const TypedPoint& point, std::string_view what) const {
  if (is_numbered(point)) return find_numbered(point, what);
  const std::vector<Cell> cells = find_all(point, what);
  if (cells.size() == 1) return cells[0];
  if (std::holds_alternative<Mask>(point))
    throw Error(Code::kBadValue, fmt::format("the {} cannot be an area here; give one point", what),
                {{"point", std::string(what)}});
  throw Error(Code::kBadValue,
              fmt::format("{} objects are named {}, and there is one {}; give its point, such as {}", cells.size(),
                          quote(std::get<std::string>(point)), what, describe(cells[0])));
}

std::string Coordinates::extent(int floor) const {
  const int first_row =
      coords_ == Coords::kWorld && world_.y_is_up() && world_.cell_height > 0 ? geometry_.rows - 1 : 0;
  return fmt::format("which runs from {} to {}", describe(geometry_.cell(floor, first_row, 0)),
                     describe(geometry_.cell(floor, geometry_.rows - 1 - first_row, geometry_.cols - 1)));
}

Point Coordinates::to_point(Cell cell) const {
  const int row = geometry_.row_of(cell);
  if (coords_ == Coords::kRowCol) return {static_cast<double>(row), static_cast<double>(cell.col())};
  if (coords_ == Coords::kXy) {
    return {static_cast<double>(cell.col() + frame_.first_x), static_cast<double>(row + frame_.first_y)};
  }
  const Frame::World& world = world_of(geometry_.floor_of(cell));
  return in_world(world, centre_of(world.stagger, world.y_is_up() ? geometry_.rows - 1 - row : row, cell.col()));
}

Point Coordinates::of_waypoint(Point waypoint) const {
  const auto [row, col] = waypoint;
  if (coords_ == Coords::kRowCol) return waypoint;
  if (coords_ == Coords::kXy)
    return {col + static_cast<double>(frame_.first_x), row + static_cast<double>(frame_.first_y)};
  return in_world(world_, {col + 0.5, world_.y_is_up() ? geometry_.rows - 0.5 - row : row + 0.5});
}

Point Coordinates::to_waypoint(Point point) const {
  if (coords_ == Coords::kRowCol) return point;
  if (coords_ == Coords::kXy)
    return {point[1] - static_cast<double>(frame_.first_y), point[0] - static_cast<double>(frame_.first_x)};
  const auto [x, y] = in_cells(world_, point);
  return {world_.y_is_up() ? geometry_.rows - 0.5 - y : y - 0.5, x - 0.5};
}

Point Coordinates::in_cells(const Frame::World& world, Point point) {
  const double x = point[0] - world.x;
  const double y = point[1] - world.y;
  return {(x * std::cos(world.yaw) + y * std::sin(world.yaw)) / world.cell_width,
          (y * std::cos(world.yaw) - x * std::sin(world.yaw)) / world.cell_height};
}

Point Coordinates::in_world(const Frame::World& world, Point cells) {
  const double along = cells[0] * world.cell_width;
  const double across = cells[1] * world.cell_height;
  // To the nanometre, so that 0.075 does not print as 0.07500000000000107.
  const auto tidy = [](double value) { return std::round(value * 1e9) / 1e9 + 0.0; };
  return {tidy(world.x + along * std::cos(world.yaw) - across * std::sin(world.yaw)),
          tidy(world.y + along * std::sin(world.yaw) + across * std::cos(world.yaw))};
}

std::string Coordinates::describe(Cell cell, std::string_view separator) const {
  const auto [first, second] = to_point(cell);
  const std::string floor = has_floors() ? fmt::format("{}{}", geometry_.floor_of(cell), separator) : "";
  return fmt::format("{}{}{}{}", floor, first, separator, second);
}

double Coordinates::to_cells(double distance) const {
  if (coords_ != Coords::kWorld || distance == 0) return distance;
  if (!world_.y_is_up() && world_.cell_width != world_.cell_height) {
    throw Error(Code::kBadValue,
                phrase("a distance is ambiguous, as the cells are not square; use `coords=xy` and give it in cells"));
  }
  // 0.15 / 0.05 falls a hair short of 3, and a radius of exactly 3 cells must not pass for less.
  const bool is_on_globe = frame_.crs && frame_.crs->kind != Crs::kProjected;
  const double cells = distance / (is_on_globe ? metres_across(frame_, geometry_.rows, (geometry_.rows - 1) / 2.0)[0]
                                               : std::abs(world_.cell_height));
  return std::abs(cells - std::round(cells)) < 1e-9 ? std::round(cells) : cells;
}

}  // namespace gridpath
