#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "grid/geometry.hpp"

namespace gridpath {

inline constexpr int kTileSide = 16;
inline constexpr int kLastLine = kTileSide - 1;

/// Where a column lies in a row of a tile. The four lanes of a vector hold columns that are four apart, so the
/// neighbours of one vector are the next vector, and only the two at the ends of a row need their lanes moved.
constexpr int slot_of(int col) { return col % 4 * 4 + col / 4; }

/// A number for each cell of a tile.
struct alignas(64) Plane {
  double& at(int row, int col) { return rows[row][slot_of(col)]; }
  [[nodiscard]] double at(int row, int col) const { return rows[row][slot_of(col)]; }

  std::array<std::array<double, kTileSide>, kTileSide> rows;
};

struct Tile {
  static constexpr uint8_t kNoParent = 255;

  void clear() {
    for (auto& row : g.rows) row.fill(HUGE_VAL);
  }

  /// The least cost found for each cell. Infinity or NaN where there is none.
  Plane g;
  /// For each cell, the least `Direction` on the grid to a cell of this tile that gives it its g.
  /// They are written only on request.
  std::array<std::array<uint8_t, kTileSide>, kTileSide> parents;
};

/// Some rows and some columns of a tile, as masks. A set of cells is summed up by the lines that pass through it.
struct TileLines {
  static constexpr TileLines through(int row, int col) {
    return {static_cast<uint16_t>(1 << row), static_cast<uint16_t>(1 << col)};
  }

  [[nodiscard]] bool empty() const { return rows == 0; }
  [[nodiscard]] TileLines transposed() const { return {cols, rows}; }
  TileLines& operator|=(TileLines more) { return *this = std::bit_cast<TileLines>(bits() | more.bits()); }
  [[nodiscard]] uint32_t bits() const { return std::bit_cast<uint32_t>(*this); }

  uint16_t rows;
  uint16_t cols;
};

/// The places of a mask's bits, for a loop.
class BitsIn {
 public:
  explicit BitsIn(unsigned mask) : mask_(mask) {}
  [[nodiscard]] BitsIn begin() const { return *this; }
  [[nodiscard]] static BitsIn end() { return BitsIn(0); }
  int operator*() const { return std::countr_zero(mask_); }
  void operator++() { mask_ &= mask_ - 1; }
  friend bool operator==(BitsIn, BitsIn) = default;

 private:
  unsigned mask_;
};

/// Of masks of `bit(direction)`.
constexpr unsigned with_diagonals_between(unsigned straight) {
  return straight | (straight & (straight >> 1 | straight << 3)) << 4;
}

/// The part of the grid that a tile covers. It is smaller than a tile where the floor ends.
struct Window {
  [[nodiscard]] Cell cell(int row, int col) const { return cell_with_bits(bits_of(corner) + (row << 16) + col); }

  Cell corner;
  int rows;
  int cols;
};

/// How the floors of a map are cut into tiles, which are numbered row by row. Tiles share their edges, so every step
/// lies inside one, with the cells that it passes. For knight's moves, an edge is two lines deep.
class Tiling {
 public:
  struct Place {
    uint32_t tile;
    int row;
    int col;
  };

  Tiling(const Geometry& geometry, int overlap)
      : geometry_(geometry),
        pitch_(kTileSide - overlap),
        per_pitch_((1 << 20) / pitch_ + 1),
        down_(tiles_along(geometry.rows)),
        across_(tiles_along(geometry.cols)) {}

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] int pitch() const { return pitch_; }
  [[nodiscard]] int overlap() const { return kTileSide - pitch_; }
  [[nodiscard]] uint32_t count() const { return geometry_.floors * down_ * across_; }

  [[nodiscard]] Window window(uint32_t tile) const {
    const uint32_t line = tile / across_;
    const auto floor = static_cast<int>(geometry_.floors == 1 ? 0 : line / down_);
    const int top = static_cast<int>(line - floor * down_) * pitch_;
    const int left = static_cast<int>(tile % across_) * pitch_;
    return {geometry_.cell(floor, top, left), std::min(kTileSide, geometry_.rows - top),
            std::min(kTileSide, geometry_.cols - left)};
  }

  /// In the last of the tiles that hold the cell.
  [[nodiscard]] Place place(Cell cell) const {
    const int row = geometry_.row_of(cell);
    const int down = std::min<int>(static_cast<int>(row * per_pitch_ >> 20), down_ - 1);
    const int across = std::min<int>(static_cast<int>(cell.col() * per_pitch_ >> 20), across_ - 1);
    return {(geometry_.floor_of(cell) * down_ + down) * across_ + across, row - down * pitch_,
            cell.col() - across * pitch_};
  }

  /// Calls `visit(place)` for each of the one, two or four tiles that hold a cell.
  template <class Visit>
  void for_each_place(Cell cell, Visit visit) const {
    const auto [tile, row, col] = place(cell);
    const bool has_above = row < overlap() && geometry_.row_of(cell) > row;
    const bool has_left = col < overlap() && cell.col() > col;
    visit(Place{tile, row, col});
    if (has_left) visit(Place{tile - 1, row, col + pitch_});
    if (has_above) visit(Place{tile - across_, row + pitch_, col});
    if (has_above && has_left) visit(Place{tile - across_ - 1, row + pitch_, col + pitch_});
  }

  /// The directions in which a tile has neighbours, as a mask of `bit(direction)`.
  [[nodiscard]] unsigned neighbours(const Window& window) const {
    const int top = geometry_.row_of(window.corner);
    const int left = window.corner.col();
    const unsigned straight = (top > 0 ? bit(kNorth) : 0) | (left + kTileSide < geometry_.cols ? bit(kEast) : 0) |
                              (top + kTileSide < geometry_.rows ? bit(kSouth) : 0) | (left > 0 ? bit(kWest) : 0);
    return with_diagonals_between(straight);
  }
  [[nodiscard]] uint32_t neighbour(uint32_t tile, Direction direction) const {
    return tile + kRowStep[direction] * across_ + kColStep[direction];
  }

  /// The part of a window that `place` finds in it, and not in a later one.
  [[nodiscard]] Window own_part(const Window& window) const {
    const unsigned around = neighbours(window);
    return {window.corner, (around & bit(kSouth)) != 0 ? pitch_ : window.rows,
            (around & bit(kEast)) != 0 ? pitch_ : window.cols};
  }

 private:
  [[nodiscard]] uint32_t tiles_along(int cells) const { return std::max(1, (cells - overlap() + pitch_ - 1) / pitch_); }

  Geometry geometry_;
  int pitch_;
  /// Times this, over 2^20, divides any row or column by the pitch.
  int64_t per_pitch_;
  uint32_t down_;
  uint32_t across_;
};

}  // namespace gridpath
