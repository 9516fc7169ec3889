#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "grid/grid.hpp"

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
    double cell_height;
    /// Where the map's first corner is: the bottom left where y is up, and else the top left.
    double x;
    double y;
    double yaw;
  };

  /// The tile coordinates of cell (0, 0).
  int64_t first_x = 0;
  int64_t first_y = 0;
  std::optional<World> world;
  /// Where the objects of each name stand in the world, by the name in lower case. Null if a map has none.
  std::shared_ptr<const std::multimap<std::string, Point>> names;
};

enum class Coords : uint8_t { kRowCol, kXy, kWorld };
inline constexpr std::array<std::string_view, 3> kCoordsNames{"rc", "xy", "world"};

/// Two numbers, or the name of an object.
using TypedPoint = std::variant<Point, std::string>;

/// Turns the user's points into cells and back.
class Coordinates {
 public:
  /// Throws if the map has no such coordinates.
  Coordinates(const Grid& grid, const Frame& frame, Coords coords);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int cols() const { return cols_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] Coords coords() const { return coords_; }
  [[nodiscard]] std::string_view name() const { return kCoordsNames[static_cast<size_t>(coords_)]; }

  /// `what` names the point in the error that is thrown if it is off the map.
  [[nodiscard]] Cell to_cell(const Point& point, std::string_view what) const;

  /// Nothing if it is off the map.
  [[nodiscard]] std::optional<Cell> locate(const Point& point) const;

  /// The one cell of a point, or the cells of all the objects of a name.
  [[nodiscard]] std::vector<Cell> find_all(const TypedPoint& point, std::string_view what) const;
  /// Throws if a name has several.
  [[nodiscard]] Cell find(const TypedPoint& point, std::string_view what) const;

  /// In the world, the cell's centre.
  [[nodiscard]] Point to_point(Cell cell) const;

  /// As it would be typed: "3,4".
  [[nodiscard]] std::string describe(Cell cell) const;

  /// A distance in the user's unit, in cells.
  [[nodiscard]] double to_cells(double distance) const;

  /// Only for a map in metres.
  [[nodiscard]] std::optional<double> metres_per_cell() const;

 private:
  [[nodiscard]] std::string extent() const;

  int rows_;
  int cols_;
  Frame frame_;
  Frame::World world_;
  Coords coords_;
};

}  // namespace gridpath
