#pragma once

#include <bit>
#include <cstring>

#include "grid/beams.hpp"
#include "grid/line.hpp"

namespace gridpath {

/// Where a line may turn: the corner of an open cell that touches a wall there, between two other open cells. An end
/// of a line is any point of a cell.
struct Corner {
  [[nodiscard]] Vertex vertex() const { return Vertex::of(cell, toward); }
  /// The cell whose top left it is.
  [[nodiscard]] Cell cell_below() const { return {vertex().y >> Vertex::kShift, vertex().x >> Vertex::kShift}; }

  Cell cell;
  /// Diagonal, or `kNoDirection` for the centre.
  Direction toward;
};

/// The ways on from a corner, for a line that is pulled tight round it: from straight on, to along the wall.
struct Cone {
  static Cone after(Vertex before, Corner corner) {
    const int x = ((corner.vertex().x - before.x) >> (Vertex::kShift - 1)) * kColStep[corner.toward];
    const int y = ((corner.vertex().y - before.y) >> (Vertex::kShift - 1)) * kRowStep[corner.toward];
    return {corner, x > y, std::max(x, y), -std::min(x, y)};
  }

  /// The two directions along the wall, and away from it.
  [[nodiscard]] Direction along() const {
    return is_level ? direction_of(0, kColStep[corner.toward]) : direction_of(kRowStep[corner.toward], 0);
  }
  [[nodiscard]] Direction away() const {
    return is_level ? direction_of(-kRowStep[corner.toward], 0) : direction_of(0, -kColStep[corner.toward]);
  }

  /// How far a point lies in those two directions.
  [[nodiscard]] std::pair<int, int> offset_of(Vertex point) const {
    const int x = (point.x - corner.vertex().x) * kColStep[corner.toward];
    const int y = (point.y - corner.vertex().y) * kRowStep[corner.toward];
    return is_level ? std::pair(x, -y) : std::pair(y, -x);
  }
  [[nodiscard]] bool has(int64_t ahead, int64_t aside) const { return ahead * rise >= aside * run; }
  [[nodiscard]] bool has(Vertex point) const {
    const auto [ahead, aside] = offset_of(point);
    return ahead >= 0 && aside >= 0 && has(ahead, aside);
  }

  Corner corner;
  bool is_level;
  /// Straight on, in those two directions.
  int run;
  int rise;
};

/// The walls as bit rows, once for each straight direction, so that a scan always runs toward higher bits.
class WallBits {
 public:
  /// The lines of a quadrant, for `scan_beams`.
  struct Lines {
    static constexpr int kAtOnce = 56;

    /// That many of these bits hold.
    [[nodiscard]] uint64_t from(int line, int x) const {
      uint64_t bits = 0;
      std::memcpy(&bits, first + line * stride + ((origin + x) >> 3), sizeof bits);
      return bits >> ((origin + x) & 7);
    }
    [[nodiscard]] int next(uint64_t flip, int line, int x, int end) const {
      for (;; x += kAtOnce) {
        const int run = __builtin_ctzll((from(line, x) ^ flip) | uint64_t{1} << kAtOnce);
        if (run < kAtOnce || x + kAtOnce >= end) return x + run;
      }
    }
    [[nodiscard]] int next_wall(int line, int x, int end) const { return next(0, line, x, end); }
    [[nodiscard]] int next_open(int line, int x, int end) const { return next(~uint64_t{0}, line, x, end); }

    const uint8_t* first;
    ptrdiff_t stride;
    int origin;
  };

  explicit WallBits(const Grid& grid);
  void set(Cell cell, bool is_open);

  [[nodiscard]] Lines lines(Cell first, Direction along, Direction away) const {
    const auto [byte, origin] = place(first, along);
    const auto stride = static_cast<ptrdiff_t>(strides_[along % 2]);
    return {bytes_[along].data() + byte, (kRowStep[away] + kColStep[away]) * stride, origin};
  }

 private:
  /// The first byte of the cell's line, and its bit from there.
  [[nodiscard]] std::pair<size_t, int> place(Cell cell, Direction along) const {
    const auto [line, x] = along % 2 == 1 ? std::pair(cell.row(), cell.col()) : std::pair(cell.col(), cell.row());
    return {(line + 1) * strides_[along % 2], along == kEast || along == kSouth ? x : lengths_[along % 2] - 1 - x};
  }

  // Of columns and of rows, in whole words. There are walls after each line, and a line of them on either side.
  std::array<int, 2> lengths_;
  std::array<size_t, 2> strides_;
  std::array<std::vector<uint8_t>, 4> bytes_;
};

/// Finds the corners that a line can go to next, which are those that it would only touch. Of several on one ray it
/// finds the nearest, from which the line can go straight on. One thread has it at a time.
class CornerScanner {
 public:
  CornerScanner(const Grid& grid, const WallBits& walls) : grid_(grid), walls_(walls) {}

  // The corners are good until the next call.
  std::span<const Corner> in(const Cone& cone);
  /// From an end of a line, on its cell's side of any two walls that touch there.
  std::span<const Corner> around(Corner end);

 private:
  void scan(Cell first, Direction along, Direction away, bool from_centre, int64_t low, int64_t slope);
  void follow_edge(Cell first, Direction along, Direction away);
  void follow_edge_back(Cell first, Direction along, Direction away);

  const Grid& grid_;
  const WallBits& walls_;
  std::vector<Beam> waiting_;
  std::vector<Corner> found_;
};

}  // namespace gridpath
