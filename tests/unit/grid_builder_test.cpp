#include "grid/grid_builder.hpp"

#include "asking.hpp"

namespace gridpath::test {
namespace {

template <class Number>
void expect_rows_to_match_cells(Random& random, int kinds) {
  const int rows = 1 + random.below(40);
  const size_t cols = 1 + random.below(150);
  std::vector<Number> numbers;
  while (numbers.size() < rows * cols) {
    const auto number = static_cast<Number>(random.chance(0.2) ? 0 : 1 + random.below(kinds));
    numbers.insert(numbers.end(), random.chance(0.05) ? random.below(60) : 1, number);
  }
  Grid::Builder builder(rows, cols);
  for (int row = 0; row < rows; ++row) {
    builder.set_row(row, std::span<const Number>(&numbers[row * cols], cols),
                    [](Number number, size_t /*col*/) { return static_cast<double>(number); });
  }
  const Grid by_rows = builder.finish();
  const Grid by_cells = Grid::from_costs(rows, cols, [&](int row, int col) { return numbers[row * cols + col]; });
  for (size_t at = 0; at < rows * cols; ++at) {
    const Cell cell(at / cols, at % cols);
    ASSERT_EQ(by_rows.cost(cell), numbers[at]);
    ASSERT_EQ(by_rows.open_neighbours(cell), by_cells.open_neighbours(cell));
  }
  const auto summary = [](const Grid& grid) {
    return std::tuple(grid.open_cells(), grid.cheapest(), grid.dearest(), grid.fingerprint());
  };
  EXPECT_EQ(summary(by_rows), summary(by_cells));
  EXPECT_NEAR(by_rows.usual_cost() / by_cells.usual_cost(), 1, 1e-9);
}

TEST(GridBuilder, RowsGiveWhatCellsDo) {
  Random random(52);
  for (int round = 0; round < 10; ++round) {
    for (const int kinds : {1, 5, 30, 254}) expect_rows_to_match_cells<uint8_t>(random, kinds);
    for (const int kinds : {1, 30, 260, 100'000}) {
      expect_rows_to_match_cells<double>(random, kinds);
      expect_rows_to_match_cells<float>(random, kinds);
      expect_rows_to_match_cells<int64_t>(random, kinds);
    }
  }
}

TEST(ZeroedArray, PagesThatAreUsedAgainAreZeroAgain) {
  constexpr size_t kSize = 100'000;
  for (int round = 0; round < 3; ++round) {
    ZeroedArray<uint32_t> array(kSize);
    array.expect_dense_use();
    EXPECT_EQ(std::count(array.data(), array.data() + kSize, 0U), kSize);
    std::fill_n(array.data(), kSize, 7);
  }
}

}  // namespace
}  // namespace gridpath::test
