#include "grid/cell_tree.hpp"

#include <cassert>

namespace gridpath {

CellTree::CellTree(std::span<const Cell> cells, const Geometry& geometry)
    : geometry_(geometry),
      period_(geometry.period()),
      weights_(geometry.weights()),
      boxes_(2 * std::bit_ceil(cells.size())) {
  assert(!cells.empty());
  std::vector<Box> own(cells.size());
  std::ranges::transform(cells, own.begin(), [&](Cell cell) { return box_of(cell, cell); });
  split(1, own);
}

bool CellTree::has_any_near(Cell first, Cell last, double limit) const {
  bool found = false;
  descend(box_of(first, last), limit, [&](const Box& /*cell*/, uint64_t /*distance*/) {
    found = true;
    return false;
  });
  return found;
}

void CellTree::split(size_t node, std::span<Box> cells) {
  Box& box = boxes_[node] = cells.front();
  for (const Box& cell : cells) {
    box = {std::min(box.top, cell.top),     std::min(box.left, cell.left),     std::max(box.bottom, cell.bottom),
           std::max(box.right, cell.right), std::min(box.lowest, cell.lowest), std::max(box.highest, cell.highest)};
  }
  if (node >= boxes_.size() / 2) return;
  const size_t half = (cells.size() + 1) / 2;
  const bool tall = box.bottom - box.top > box.right - box.left;
  std::ranges::nth_element(cells, cells.begin() + static_cast<ptrdiff_t>(half), {},
                           box.lowest < box.highest ? &Box::lowest
                           : tall                   ? &Box::top
                                                    : &Box::left);
  split(2 * node, cells.first(half));
  split(2 * node + 1, cells.size() == 1 ? cells : cells.subspan(half));
}

}  // namespace gridpath
