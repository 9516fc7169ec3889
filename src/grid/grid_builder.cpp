// A caller with an array pays for this on every call, so it must be quick beside one search.

#include <cmath>
#include <cstring>

#include "grid/grid.hpp"

namespace gridpath {

void Grid::Builder::set_row(int row, std::span<const double> costs) {
  if (!grid_.costs_.empty()) return set_irregular_row(row, costs);
  // Most maps are patches of one cost.
  constexpr size_t kPatch = 8;
  Kind* const kinds = this->row(row);
  for (size_t first = 0; first < costs.size(); first += kPatch) {
    const bool is_patch = first + kPatch <= costs.size() &&
                          std::memcmp(&costs[first], &costs[first + 1], (kPatch - 1) * sizeof(double)) == 0;
    if (const Kind kind = kind_for(costs[first]); is_patch && kind != kIrregularKind) {
      std::memset(kinds + first, kind, kPatch);
      continue;
    }
    for (size_t col = first; col < std::min(first + kPatch, costs.size()); ++col) {
      kinds[col] = kind_for(costs[col]);
      if (kinds[col] == kIrregularKind) grid_.store(grid_.index(row, static_cast<int>(col)), kinds[col], costs[col]);
    }
  }
}

void Grid::Builder::set_irregular_row(int row, std::span<const double> costs) {
  using Two = double __attribute__((vector_size(16)));
  const Two endless{HUGE_VAL, HUGE_VAL};
  Two cheapest = endless;
  Two dearest{};
  Two ease{};
  Kind* const kinds = this->row(row);
  double* const stored = &grid_.costs_[grid_.index(row, 0)];
  std::ranges::copy(costs, stored);
  // After an odd number of cells comes the border's wall.
  for (size_t col = 0; col < costs.size(); col += 2) {
    const Two two{stored[col], stored[col + 1]};
    const auto is_open = two > 0;
    const Two open = is_open ? two : endless;
    cheapest = open < cheapest ? open : cheapest;
    dearest = two > dearest ? two : dearest;
    ease += 1 / open;
    kinds[col] = static_cast<Kind>(is_open[0]);
    kinds[col + 1] = static_cast<Kind>(is_open[1]);
  }
  static_assert(kIrregularKind == static_cast<Kind>(-1), "a true comparison of vectors has every bit set");
  grid_.cheapest_irregular_ = std::min({grid_.cheapest_irregular_, cheapest[0], cheapest[1]});
  grid_.dearest_irregular_ = std::max({grid_.dearest_irregular_, dearest[0], dearest[1]});
  grid_.irregular_ease_ += ease[0] + ease[1];
}

/// Counting one kind vectorises, which a histogram does not.
void Grid::Builder::count_kinds(std::span<const Kind> kinds) {
  constexpr size_t kFewKinds = 12;
  size_t left = kinds.size();
  const auto count = [&](Kind wanted) {
    uint16_t found = 0;
    for (const Kind kind : kinds) found += kind == wanted ? 1 : 0;
    grid_.counts_[wanted] += found;
    left -= found;
  };
  count(kWallKind);
  if (grid_.palette_.size() == 2) {
    grid_.counts_[1] += left;
  } else if (grid_.palette_.size() <= kFewKinds) {
    for (Kind kind = 1; left > 0; ++kind) count(kind);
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
