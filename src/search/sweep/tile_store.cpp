#include "search/sweep/tile_store.hpp"

namespace gridpath {

Tile* TileStore::tile_at(size_t place) {
  const size_t block = place < kFirstBlock ? 0 : 1 + (place - kFirstBlock) / kLaterBlock;
  if (block == blocks_.size()) {
    blocks_.emplace_back(std::min<size_t>(block == 0 ? kFirstBlock : kLaterBlock, tiling_.count() - place),
                         ZeroedPages::kTiles);
    blocks_.back().expect_dense_use();
  }
  return &blocks_[block][block == 0 ? place : (place - kFirstBlock) % kLaterBlock];
}

Tile& TileStore::add(uint32_t number) {
  Tile& tile = *tile_at(held_.size());
  for (auto& row : tile.g.rows) row.fill(HUGE_VAL);
  held_.push_back(number);
  table_[number] = &tile;
  return tile;
}

void TileStore::clear() {
  for (const uint32_t number : held_) table_[number] = nullptr;
  held_.clear();
}

void TileStore::warm() {
  constexpr size_t kMostWarmed = 5000;
  for (size_t place = 0; place < std::min<size_t>(tiling_.count(), kMostWarmed); ++place) tile_at(place)->parents = {};
}

}  // namespace gridpath
