#include "grid/grid.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <tuple>

#include "support/hash.hpp"

namespace gridpath {

Grid::Grid(int64_t rows, int64_t cols)
    : rows_(static_cast<int>(rows)), cols_(static_cast<int>(cols)), stride_(static_cast<size_t>(cols) + 2) {
  check_map_size(rows, cols);
  for (const Direction direction : kDirections) {
    offsets_[direction] = kRowStep[direction] * static_cast<ptrdiff_t>(stride_) + kColStep[direction];
  }
  // Rows are read in whole words and vectors, past the end of the last.
  constexpr size_t kSlack = 64;
  kinds_ = ZeroedArray<Kind>(index_count() + kSlack);
  neighbours_ = ZeroedArray<uint8_t>(index_count() + kSlack);
  kinds_.expect_dense_use();
  neighbours_.expect_dense_use();
}

Grid Grid::copy() const {
  Grid twin(rows_, cols_);
  std::copy_n(kinds(), index_count(), twin.kinds_.data());
  std::copy_n(neighbours(), index_count(), twin.neighbours_.data());
  if (!costs_.empty()) {
    twin.make_room_for_costs();
    std::copy_n(costs_.data(), index_count(), twin.costs_.data());
  }
  twin.palette_ = palette_;
  twin.kind_of_cost_ = kind_of_cost_;
  twin.counts_ = counts_;
  twin.cheapest_irregular_ = cheapest_irregular_;
  twin.dearest_irregular_ = dearest_irregular_;
  twin.irregular_ease_ = irregular_ease_;
  twin.find_cost_range();
  return twin;
}

Grid::Kind Grid::kind_for(double cost) {
  if (const auto found = kind_of_cost_.find(cost); found != kind_of_cost_.end()) return found->second;
  if (palette_.size() == kIrregularKind) return kIrregularKind;
  palette_.push_back(cost);
  return kind_of_cost_[cost] = static_cast<Kind>(palette_.size() - 1);
}

/// Edits leave kinds behind that no cell has any more. When the palette is full, a new cost takes one of those.
Grid::Kind Grid::kind_for_edit(double cost) {
  const Kind kind = kind_for(cost);
  if (kind != kIrregularKind) return kind;
  const auto unused = std::find(counts_.begin() + 1, counts_.end() - 1, 0) - counts_.begin();
  if (unused == kIrregularKind) return kind;
  kind_of_cost_.emplace(cost, unused);
  kind_of_cost_.erase(std::exchange(palette_[unused], cost));
  return static_cast<Kind>(unused);
}

void Grid::make_room_for_costs() {
  costs_ = ZeroedArray<double>(index_count());
  costs_.expect_dense_use();
}

void Grid::store(size_t index, Kind kind, double cost) {
  if (kind == kIrregularKind && costs_.empty()) make_room_for_costs();
  kinds_[index] = kind;
  if (kind != kIrregularKind) return;
  costs_[index] = cost;
  irregular_ease_ += 1 / cost;
  cheapest_irregular_ = std::min(cheapest_irregular_, cost);
  dearest_irregular_ = std::max(dearest_irregular_, cost);
}

void Grid::find_neighbours(size_t first, size_t count) {
  const Kind* here = &kinds_[first];
  const Kind* above = here - stride_;
  const Kind* below = here + stride_;
  uint8_t* __restrict masks = &neighbours_[first];
  const auto flag = [](Kind kind, Direction direction) -> uint8_t { return kind != kWallKind ? bit(direction) : 0; };
  for (ptrdiff_t at = 0; at < static_cast<ptrdiff_t>(count); ++at) {
    masks[at] = flag(above[at], kNorth) | flag(here[at + 1], kEast) | flag(below[at], kSouth) |
                flag(here[at - 1], kWest) | flag(above[at + 1], kNorthEast) | flag(below[at + 1], kSouthEast) |
                flag(below[at - 1], kSouthWest) | flag(above[at - 1], kNorthWest);
  }
}

void Grid::find_cost_range() {
  cheapest_ = uses(kIrregularKind) ? cheapest_irregular_ : kMaxCost;
  dearest_ = uses(kIrregularKind) ? dearest_irregular_ : 0;
  for (size_t kind = 1; kind < palette_.size(); ++kind) {
    if (counts_[kind] == 0) continue;
    cheapest_ = std::min(cheapest_, palette_[kind]);
    dearest_ = std::max(dearest_, palette_[kind]);
  }
  if (open_cells() == 0) cheapest_ = dearest_ = 1;
}

void Grid::spell_out_costs(size_t first, size_t count) {
  for (size_t at = first; !costs_.empty() && at < first + count; ++at) {
    if (kinds_[at] != kIrregularKind) costs_[at] = palette_[kinds_[at]];
  }
}

double Grid::usual_cost() const {
  double ease = irregular_ease_;
  for (size_t kind = 1; kind < palette_.size(); ++kind) ease += static_cast<double>(counts_[kind]) / palette_[kind];
  return ease > 0 ? std::clamp(static_cast<double>(open_cells()) / ease, cheapest_, dearest_) : cheapest_;
}

void Grid::set(Cell cell, double cost) {
  assert(contains(cell) && (cost == kWall || is_valid_cost(cost)));
  const size_t at = index(cell);
  const Kind old = kinds_[at];
  const Kind kind = kind_for_edit(cost);
  const bool had_costs = !costs_.empty();
  if (old == kIrregularKind) irregular_ease_ -= 1 / costs_[at];
  store(at, kind, cost);
  if (had_costs) {
    costs_[at] = cost;
  } else {
    spell_out_costs(0, index_count());
  }
  --counts_[old];
  ++counts_[kind];
  for (const Direction direction : kDirections) {
    uint8_t& mask = neighbours_[at + offset(direction)];
    const unsigned flag = bit(opposite(direction));
    mask = kind == kWallKind ? mask & ~flag : mask | flag;
  }
  find_cost_range();
}

bool Grid::is_copy_of(const Grid& other) const {
  if (rows_ != other.rows_ || cols_ != other.cols_ || palette_ != other.palette_ || counts_ != other.counts_)
    return false;
  if (costs_.empty() || other.costs_.empty()) return std::memcmp(kinds(), other.kinds(), index_count()) == 0;
  // NOLINTNEXTLINE(*-memory-comparison): no NaN is stored.
  return std::memcmp(costs(), other.costs(), index_count() * sizeof(double)) == 0;
}

uint64_t Grid::fingerprint() const {
  const uint64_t size = bits_of(Cell(rows_, cols_));
  if (!costs_.empty()) return hash_of(std::span(costs_.data(), index_count()), size);
  return hash_of(std::span(kinds(), index_count()), hash_of(palette(), size));
}

}  // namespace gridpath
