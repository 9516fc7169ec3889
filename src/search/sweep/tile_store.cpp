#include "search/sweep/tile_store.hpp"

namespace gridpath {

// Tiles come from blocks: a small one, and then ones that fill a large page each.
constexpr size_t kFirstBlock = 96;
constexpr size_t kLaterBlock = ((size_t{2} << 20) - 1) / sizeof(Tile);

size_t TileStore::bytes() const {
  return (blocks_.size() > 1 ? kFirstBlock + (blocks_.size() - 1) * kLaterBlock : used_) * sizeof(Tile);
}

Tile* TileStore::tile_at(size_t place) {
  const size_t block = place < kFirstBlock ? 0 : 1 + (place - kFirstBlock) / kLaterBlock;
  if (block == blocks_.size()) {
    blocks_.push_back(std::make_shared<ZeroedArray<Tile>>(block == 0 ? kFirstBlock : kLaterBlock, ZeroedPages::kTiles));
    blocks_.back()->expect_dense_use();
  }
  return &(*blocks_[block])[block == 0 ? place : (place - kFirstBlock) % kLaterBlock];
}

Tile& TileStore::make_own(uint32_t number) {
  Tile& tile = *tile_at(used_);
  if (const Tile* const shared = find(number)) {
    tile = *shared;
  } else {
    held_.push_back(number);
    tile.clear();
  }
  ++used_;
  table_[number] = {&tile, true};
  return tile;
}

void TileStore::clear() {
  for (const uint32_t number : held_) table_[number] = {};
  held_.clear();
  used_ = 0;
  if (std::exchange(is_shared_, false)) blocks_.clear();
}

void TileStore::warm() {
  constexpr size_t kMostWarmed = 5000;
  for (size_t place = used_; place < std::min<size_t>(tiling_.count(), kMostWarmed); ++place)
    tile_at(place)->parents = {};
}

TileStore TileStore::snapshot() {
  // Copying all that is held, once as much again has been replaced, keeps the memory within twice the need.
  if (used_ > 2 * held_.size() + 64) {
    TileStore packed(tiling_);
    for (const uint32_t number : held_) packed.own(number) = *find(number);
    *this = std::move(packed);
  }
  TileStore copy(tiling_);
  copy.held_ = held_;
  copy.blocks_ = blocks_;
  is_shared_ = true;
  for (const uint32_t number : held_) copy.table_[number] = table_[number] = {table_[number].tile, false};
  return copy;
}

}  // namespace gridpath
