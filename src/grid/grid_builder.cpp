#include "grid/grid_builder.hpp"

namespace gridpath {
namespace {

size_t count_of(Grid::Kind wanted, std::span<const Grid::Kind> kinds) {
  // So few can be counted in bytes, sixteen at a time.
  constexpr size_t kFew = 128;
  size_t count = 0;
  for (; kinds.size() >= kFew; kinds = kinds.subspan(kFew)) {
    uint8_t found = 0;
    for (const Grid::Kind kind : kinds.first<kFew>()) found += kind == wanted ? 1 : 0;
    count += found;
  }
  uint8_t found = 0;
  for (const Grid::Kind kind : kinds) found += kind == wanted ? 1 : 0;
  return count + found;
}

}  // namespace

void Grid::Builder::take_as_irregular(int row) {
  const double* const costs = &grid_.costs_[grid_.index(row, 0)];
  const size_t cols = grid_.cols_;
  Kind* __restrict const kinds = this->row(row);
  // A wall's bits are all zero. Testing them by halves vectorises on any processor.
  for (size_t col = 0; col < cols; ++col) {
    const uint64_t bits = bits_in(costs[col]);
    kinds[col] = static_cast<uint32_t>(bits | bits >> 32) != 0 ? kIrregularKind : kWallKind;
  }

  using Two = double __attribute__((vector_size(16)));
  const Two endless{HUGE_VAL, HUGE_VAL};
  Two cheapest = endless;
  Two dearest{};
  Two ease{};
  // After an odd number of cells comes the border's wall.
  for (size_t col = 0; col < cols; col += 2) {
    const Two two{costs[col], costs[col + 1]};
    const Two open = two > 0 ? two : endless;
    cheapest = open < cheapest ? open : cheapest;
    dearest = two > dearest ? two : dearest;
    ease += 1 / open;
  }
  grid_.cheapest_irregular_ = std::min({grid_.cheapest_irregular_, cheapest[0], cheapest[1]});
  grid_.dearest_irregular_ = std::max({grid_.dearest_irregular_, dearest[0], dearest[1]});
  grid_.irregular_ease_ += ease[0] + ease[1];
}

/// Counting one kind vectorises, which a histogram does not.
void Grid::Builder::count_kinds(std::span<const Kind> kinds) {
  constexpr size_t kFewKinds = 12;
  size_t left = kinds.size();
  const auto count = [&](Kind wanted) {
    const size_t found = count_of(wanted, kinds);
    grid_.counts_[wanted] += found;
    left -= found;
  };
  count(kWallKind);
  if (grid_.palette_.size() == 2) {
    grid_.counts_[1] += left;
  } else if (grid_.palette_.size() <= kFewKinds) {
    for (Kind kind = 1; kind < kFewKinds && left > 0; ++kind) count(kind);
  } else {
    count(kIrregularKind);
    for (const Kind kind : kinds.first(left > 0 ? kinds.size() : 0))
      grid_.counts_[kind] += kind != kWallKind && kind != kIrregularKind ? 1 : 0;
    if (left > 0) grid_.spell_out_costs(kinds.data() - grid_.kinds(), kinds.size());
  }
}

Grid Grid::Builder::finish() {
  for (int at = 0; at < grid_.rows_; ++at) {
    grid_.find_neighbours(grid_.index(at, 0), grid_.cols_);
    count_kinds({row(at), static_cast<size_t>(grid_.cols_)});
  }
  grid_.find_cost_range();
  return std::move(grid_);
}

}  // namespace gridpath
