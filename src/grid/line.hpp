// Lines in the plane. One may run along walls and touch their corners, but not pass between two that touch.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "grid/route.hpp"

namespace gridpath {

/// A row and a column, which are whole at a cell's centre.
using Waypoint = std::array<double, 2>;

/// The cell whose centre or top left corner it is.
inline Cell cell_of(Waypoint point) {
  const auto line = [](double place) {
    return static_cast<int>(std::clamp(std::floor(place + 0.5001), -1.0, 1.0 * kMaxSide));
  };
  return {line(point[0]), line(point[1])};
}

/// A point in whole numbers, from the map's top left corner.
struct Vertex {
  static constexpr int kShift = 12;
  static constexpr int kCell = 1 << kShift;

  /// A cell's centre, or its corner in a diagonal direction.
  static constexpr Vertex of(Cell cell, Direction toward = kNoDirection) {
    return {(2 * cell.col() + 1 + kColStep[toward]) * (kCell / 2),
            (2 * cell.row() + 1 + kRowStep[toward]) * (kCell / 2)};
  }
  /// For a point that is on the map.
  static Vertex nearest(Waypoint point) {
    return {static_cast<int>(std::lround((point[1] + 0.5) * kCell)),
            static_cast<int>(std::lround((point[0] + 0.5) * kCell))};
  }
  [[nodiscard]] Waypoint waypoint() const { return {1.0 * y / kCell - 0.5, 1.0 * x / kCell - 0.5}; }
  friend bool operator==(Vertex, Vertex) = default;

  int x;
  int y;
};

/// In cells.
inline double length_between(Vertex from, Vertex to) {
  const double across = to.x - from.x;
  const double down = to.y - from.y;
  return std::sqrt(across * across + down * down) / Vertex::kCell;
}

double length_of(std::span<const Waypoint> line);

/// Follows a line from cell to cell. It is always in an open cell that touches the point that it has come to.
class LineWalker {
 public:
  /// Appends the cells after the first to `passed`, unless that is null. They are a route that cuts no corner,
  /// once `trim` has cut off the room to spare.
  LineWalker(const Grid& grid, Cell cell, Vertex at, Route* passed = nullptr)
      : grid_(grid), cell_(cell), at_(at), passed_(passed), size_(passed != nullptr ? passed->size() : 0) {}

  // Each is false if the way is barred.
  bool go_to(Vertex to);
  /// Another cell that touches the point.
  bool enter(Cell next);

  void trim() { passed_->resize(size_); }

 private:
  template <class Go>
  bool walk(size_t most_cells, Go go);

  const Grid& grid_;
  Cell cell_;
  Vertex at_;
  Route* passed_;
  size_t size_;
};

}  // namespace gridpath
