#include "search/depth_sort.hpp"

#include <gtest/gtest.h>

#include <random>

namespace gridpath {
namespace {

Cell cell_at(Position position) { return cell_with_bits(static_cast<uint32_t>(position >> 32)); }

TEST(DepthSort, PutsTheDeepestLastAndOfEqualsTheOldest) {
  std::mt19937 random(1);  // NOLINT(cert-msc*): the same levels in every run.
  // Rows from 32,768 up set the sign bit of a cell.
  for (const int corner : {0, 40'000}) {
    const Cell goal(corner + 9, corner + 5);
    const LinearEstimate estimate(33'461, 13'860, goal);
    for (size_t size = 1; size < 300; ++size) {
      std::vector<Position> level(size + 3);
      for (size_t at = 0; at < level.size(); ++at) {
        const Cell cell(corner + static_cast<int>(random() % 20), corner + static_cast<int>(random() % 20));
        level[at] = Position{bits_of(cell)} << 32 | at;
      }
      std::vector<Position> expected = level;
      const std::span sorted = std::span(expected).first(size);
      std::ranges::stable_sort(sorted, {}, [&](Position position) { return estimate(cell_at(position)); });
      std::ranges::reverse(sorted);

      DepthSort(estimate, goal)(std::span(level).first(size));
      for (std::vector<Position>* nodes : {&level, &expected}) nodes->resize(size);
      ASSERT_EQ(level, expected) << size << " nodes";
    }
  }
}

}  // namespace
}  // namespace gridpath
