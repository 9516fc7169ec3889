#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "grid/crs.hpp"
#include "grid/geometry.hpp"

namespace gridpath {

using Point = std::array<double, 2>;

/// How a map's cells lie in the coordinates of the program that made it.
struct Frame {
  /// Of Tiled maps, ROS maps and rasters.
  enum Unit : uint8_t { kPixels, kMetres, kMapUnits };

  struct World {
    [[nodiscard]] bool y_is_up() const { return unit != kPixels; }

    Unit unit;
    double cell_width;
    /// Negative for a raster whose first row is its southmost. Its first corner is then at the top left.
    double cell_height;
    /// Where the map's first corner is: the bottom left where y is up, and else the top left.
    double x;
    double y;
    double yaw;
    /// For Tiled's hexagons, whose shifted lines lie half a cell further on.
    Hex stagger = Hex::kNone;
  };

  /// The tile coordinates of cell (0, 0).
  int64_t first_x = 0;
  int64_t first_y = 0;
  std::optional<World> world;
  /// Where the objects of each name stand in the world, by the name in lower case. Null if a map has none.
  std::shared_ptr<const std::multimap<std::string, Point>> names;
  /// The world of each floor, where there are several. They differ from `world` only in where they lie.
  std::vector<World> floors{};
  /// Null where it is not known.
  std::shared_ptr<const Crs> crs{};
};

/// As in rasterio: the top left corner of a cell is at x = a * col + b * row + c and y = d * col + e * row + f.
using Transform = std::array<double, 6>;
/// Nothing unless y is up, and there is one floor.
std::optional<Transform> transform_of(const Frame& frame, int rows);
/// Throws unless the cells are rectangles.
Frame::World world_by(const Transform& transform, int rows);

enum class Coords : uint8_t { kRowCol, kXy, kWorld };
inline constexpr std::array<std::string_view, 3> kCoordsNames{"rc", "xy", "world"};

/// The number of a floor, and then a point on it.
using FloorPoint = std::array<double, 3>;

/// The cells that an array of this size marks.
struct Mask {
  size_t rows;
  size_t cols;
  std::shared_ptr<const std::vector<Cell>> cells;
};
/// Numbers, the name of an object, or an area.
using TypedPoint = std::variant<Point, FloorPoint, std::string, Mask>;
inline bool is_numbered(const TypedPoint& point) { return point.index() < 2; }

/// Nothing unless there are two or three, all finite.
std::optional<TypedPoint> point_of_numbers(std::span<const double> numbers);

/// Reads "3,4", "1,3,4" or a name. `what` names the point in an error.
TypedPoint parse_point(std::string_view text, std::string_view what);

/// The metres from a row of a floor to the next, and from a cell of it to the next. The map has a scale in metres, or
/// is a raster.
Point metres_across(const Frame& frame, int rows, double row);

/// Turns the user's points into cells and back.
class Coordinates {
 public:
  /// Throws if the map has no such coordinates.
  Coordinates(Geometry geometry, Frame frame, Coords coords);

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] bool has_floors() const { return geometry_.floors > 1; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] Coords coords() const { return coords_; }
  [[nodiscard]] std::string_view name() const { return kCoordsNames[static_cast<size_t>(coords_)]; }

  /// `what` names the point in the error that is thrown if it is off the map.
  [[nodiscard]] Cell to_cell(const Point& point, std::string_view what, int floor = 0) const;

  /// Nothing if it is off the map.
  [[nodiscard]] std::optional<Cell> locate(const Point& point, int floor = 0) const;

  /// The one cell of a point, or the cells of an area or of all the objects of a name.
  [[nodiscard]] std::vector<Cell> find_all(const TypedPoint& point, std::string_view what) const;
  /// Throws if there are several.
  [[nodiscard]] Cell find(const TypedPoint& point, std::string_view what) const;
  /// The same, but a point that is off the map gives a cell that is off every map.
  [[nodiscard]] Cell find_even_off_map(const TypedPoint& point, std::string_view what) const;

  /// Without its floor. In the world, the cell's centre.
  [[nodiscard]] Point to_point(Cell cell) const;

  /// The same for a real row and column, which are whole at a centre, on a map of squares; and back.
  [[nodiscard]] Point of_waypoint(Point waypoint) const;
  [[nodiscard]] Point to_waypoint(Point point) const;
  /// As it would be typed: "3,4", or with a floor "1,3,4".
  [[nodiscard]] std::string describe(Cell cell, std::string_view separator = ",") const;

  /// A distance in the user's unit, in steps north or south. On the globe that unit is the metre.
  [[nodiscard]] double to_cells(double distance) const;

 private:
  [[nodiscard]] const Frame::World& world_of(int floor) const {
    return frame_.floors.empty() ? world_ : frame_.floors[floor];
  }
  /// In cells from the map's first corner, and back.
  [[nodiscard]] static Point in_cells(const Frame::World& world, Point point);
  [[nodiscard]] static Point in_world(const Frame::World& world, Point cells);
  [[nodiscard]] Cell find_numbered(const TypedPoint& point, std::string_view what) const;
  [[nodiscard]] std::string extent(int floor) const;

  Geometry geometry_;
  Frame frame_;
  Frame::World world_;
  Coords coords_;
};

}  // namespace gridpath
