#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "grid/direction.hpp"

namespace gridpath {

/// Finds which of many cells are near a stretch of a row, without looking at them all: a k-d tree.
class CellTree {
 public:
  explicit CellTree(std::span<const Cell> cells);

  /// Calls `visit(the stretch's nearest cell, its squared distance)` for each of the cells that is within `limit` of
  /// the stretch from `first` to `last`. `visit` may lower the limit.
  template <class Visit>
  void for_each_near(Cell first, Cell last, const uint64_t& limit, Visit visit, size_t node = 1) const {
    const Box& box = boxes_[node];
    if (box.squared_distance(first, last) > limit) return;
    if (node >= boxes_.size() / 2) {
      const Cell nearest(first.row(), std::clamp(box.left, first.col(), last.col()));
      return visit(nearest, box.squared_distance(first, last));
    }
    const size_t nearer =
        2 * node +
        (boxes_[2 * node + 1].squared_distance(first, last) < boxes_[2 * node].squared_distance(first, last) ? 1 : 0);
    for (const size_t half : {nearer, nearer ^ 1}) for_each_near(first, last, limit, visit, half);
  }

 private:
  struct Box {
    [[nodiscard]] uint64_t squared_distance(Cell first, Cell last) const {
      const int64_t rows = std::max({0, top - first.row(), first.row() - bottom});
      const int64_t cols = std::max({0, left - last.col(), first.col() - right});
      return rows * rows + cols * cols;
    }

    int top, left, bottom, right;
  };

  void split(size_t node, std::span<Cell> cells);

  /// As in a heap: the halves of box n are 2n and 2n + 1. Each of the last row holds one cell, and some the same.
  std::vector<Box> boxes_;
};

}  // namespace gridpath
