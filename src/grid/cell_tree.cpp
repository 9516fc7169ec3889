#include "grid/cell_tree.hpp"

#include <cassert>

namespace gridpath {

CellTree::CellTree(std::span<const Cell> cells) : boxes_(2 * std::bit_ceil(cells.size())) {
  assert(!cells.empty());
  std::vector<Cell> own(cells.begin(), cells.end());
  split(1, own);
}

void CellTree::split(size_t node, std::span<Cell> cells) {
  const auto [highest, lowest] = std::ranges::minmax(cells, {}, [](Cell cell) { return cell.row(); });
  const auto [leftmost, rightmost] = std::ranges::minmax(cells, {}, [](Cell cell) { return cell.col(); });
  const Box& box = boxes_[node] = {highest.row(), leftmost.col(), lowest.row(), rightmost.col()};
  if (node >= boxes_.size() / 2) return;
  const size_t half = (cells.size() + 1) / 2;
  const bool tall = box.bottom - box.top > box.right - box.left;
  std::ranges::nth_element(cells, cells.begin() + static_cast<ptrdiff_t>(half), {},
                           [&](Cell cell) { return tall ? cell.row() : cell.col(); });
  split(2 * node, cells.first(half));
  split(2 * node + 1, cells.size() == 1 ? cells : cells.subspan(half));
}

}  // namespace gridpath
