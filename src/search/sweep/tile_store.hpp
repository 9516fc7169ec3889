#pragma once

#include <memory>
#include <span>
#include <vector>

#include "search/sweep/tile.hpp"
#include "support/zeroed_array.hpp"

namespace gridpath {

/// The tiles that a sweep has come to. Time and memory go with their number, and not with the map's size.
class TileStore {
 public:
  explicit TileStore(Tiling tiling) : tiling_(std::move(tiling)), table_(tiling_.count()) {}

  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  /// Their numbers, in the order in which they were added.
  [[nodiscard]] std::span<const uint32_t> held() const { return held_; }
  [[nodiscard]] size_t bytes() const;

  /// Null unless it is held.
  [[nodiscard]] const Tile* find(uint32_t number) const { return table_[number].tile; }
  /// A tile to write in: a new one with no cell reached, or a copy of one that a snapshot has.
  Tile& own(uint32_t number) { return table_[number].is_own ? *table_[number].tile : make_own(number); }
  /// Keeps the memory, unless a snapshot has it.
  void clear();
  /// Takes the memory for a search of a small map now.
  void warm();

  /// A store that shares the tiles as they are now, and that no later writing changes.
  [[nodiscard]] TileStore snapshot();

  /// Infinity where the cell has not been reached.
  [[nodiscard]] double cost(Cell cell) const {
    const auto [number, row, col] = tiling_.place(cell);
    const Tile* const tile = find(number);
    return tile != nullptr ? std::min(HUGE_VAL, tile->g.at(row, col)) : HUGE_VAL;
  }

  /// Calls `visit(cell, cost)` for the cells that have been reached in a part of a tile.
  template <class Visit>
  void for_each_reached(uint32_t number, const Window& part, Visit visit) const {
    const Plane& g = find(number)->g;
    for (int row = 0; row < part.rows; ++row) {
      for (int col = 0; col < part.cols; ++col) {
        if (g.at(row, col) < HUGE_VAL) visit(part.cell(row, col), g.at(row, col));
      }
    }
  }
  /// The same for the whole map, and each cell once.
  template <class Visit>
  void for_each_reached(Visit visit) const {
    for (const uint32_t number : held_) for_each_reached(number, tiling_.own_part(tiling_.window(number)), visit);
  }

 private:
  struct Entry {
    Tile* tile;
    bool is_own;
  };

  Tile& make_own(uint32_t number);
  Tile* tile_at(size_t place);

  Tiling tiling_;
  ZeroedArray<Entry> table_;
  std::vector<uint32_t> held_;
  std::vector<std::shared_ptr<ZeroedArray<Tile>>> blocks_;
  /// How many tiles of the blocks have been taken, with those that a copy has replaced.
  size_t used_ = 0;
  bool is_shared_ = false;
};

}  // namespace gridpath
