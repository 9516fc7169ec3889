#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "grid/geometry.hpp"

namespace gridpath {

/// Finds which of many cells are near a stretch of a row, without looking at them all: a k-d tree.
class CellTree {
 public:
  CellTree(std::span<const Cell> cells, const Geometry& geometry);

  /// Calls `visit(cell, its squared distance from the tree's)` for the cells from `first` to `last` that are the
  /// nearest to one of the tree's, if that is within `limit`. It may be called for others within the limit too, and
  /// may lower it.
  template <class Visit>
  void for_each_near(Cell first, Cell last, const double& limit, Visit visit) const {
    if (geometry_.is_flat() || first == last) {
      return descend(box_of(first, last), limit, [&](const Box& found, double distance) {
        visit(first == last ? first : Cell(first.row(), std::clamp(found.left, first.col(), last.col())), distance);
        return true;
      });
    }
    if (!has_any_near(first, last, limit)) return;
    const int middle = (first.col() + last.col()) / 2;
    for_each_near(first, {first.row(), middle}, limit, visit);
    for_each_near({first.row(), middle + 1}, last, limit, visit);
  }

  /// Exact for one cell. For a stretch of hexagons, true may be wrong.
  [[nodiscard]] bool has_any_near(Cell first, Cell last, double limit) const;

 private:
  /// Of spots and floors.
  struct Box {
    int top, left, bottom, right, lowest, highest;
  };

  [[nodiscard]] Box box_of(Cell first, Cell last) const {
    const Spot from = geometry_.spot(first);
    const Spot to = geometry_.spot(last);
    const int floor = geometry_.floor_of(first);
    // A row of hexagons whose columns are shifted goes up and down.
    if (shifts_cols(geometry_.hex) && first != last) return {from.y & ~1, from.x, from.y | 1, to.x, floor, floor};
    return {from.y, from.x, to.y, to.x, floor, floor};
  }

  [[nodiscard]] double squared_distance(const Box& one, const Box& other) const {
    const auto gap = [](int first, int last, int other_first, int other_last, int period) -> double {
      const int round_the_back = period - std::max(last, other_last) + std::min(first, other_first);
      return std::min(std::max({0, first - other_last, other_first - last}), round_the_back);
    };
    const double down = gap(one.top, one.bottom, other.top, other.bottom, period_.y);
    const double across = gap(one.left, one.right, other.left, other.right, period_.x);
    // Rows are narrowest at one end of a box.
    const auto narrowest = [&](const Box& box) {
      return std::min(geometry_.width_at(box.top), geometry_.width_at(box.bottom));
    };
    return (weights_.x * (narrowest(one) * narrowest(other)) * across * across + weights_.y * down * down) / 4 +
           Geometry::kSquaredStorey * std::max({0, one.lowest - other.highest, other.lowest - one.highest});
  }

  /// Goes on while `visit(a cell's box, its squared distance)` is true.
  template <class Visit>
  bool search(const Box& stretch, const double& limit, size_t node, double distance, Visit& visit) const {
    if (distance > limit) return true;
    if (node >= boxes_.size() / 2) return visit(boxes_[node], distance);
    const std::array halves{squared_distance(boxes_[2 * node], stretch),
                            squared_distance(boxes_[2 * node + 1], stretch)};
    const size_t nearer = halves[1] < halves[0] ? 1 : 0;
    return search(stretch, limit, 2 * node + nearer, halves[nearer], visit) &&
           search(stretch, limit, 2 * node + (nearer ^ 1), halves[nearer ^ 1], visit);
  }

  template <class Visit>
  void descend(const Box& stretch, const double& limit, Visit visit) const {
    search(stretch, limit, 1, squared_distance(boxes_[1], stretch), visit);
  }

  void split(size_t node, std::span<Box> cells);

  Geometry geometry_;
  Spot period_;
  Spot weights_;
  /// As in a heap: the halves of box n are 2n and 2n + 1. Each of the last row holds one cell, and some the same.
  std::vector<Box> boxes_;
};

}  // namespace gridpath
