#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "grid/grid.hpp"

namespace gridpath {

/// Which open cells end a straight scan, besides walls.
enum class StopAt : uint8_t {
  /// Those where a side opens up that was a wall one step back.
  kJumpPoints,
  /// Those with the convex corner of a wall to the north-west or south-east, which a rising line can touch.
  kRisingCorners,
  /// Those with one to the north-east or south-west.
  kFallingCorners,
};

struct Scan {
  /// How many steps can be taken, counting the one onto the stop if it is open.
  uint32_t reach;
  bool found_stop;

  [[nodiscard]] uint32_t clear_steps() const { return reach - static_cast<uint32_t>(found_stop); }
};

/// The map as bit rows for travel in one straight direction, turned and mirrored so that travel always runs toward
/// higher bits. A scan is then one shift and one count of trailing zeros for each 64 cells.
class Lane {
 public:
  /// A place in a lane: which row or column, and how far along it.
  struct Spot {
    uint32_t line;
    uint32_t along;
  };

  /// All four lanes, by direction.
  static std::array<Lane, 4> build(const Grid& grid, StopAt stop_at);

  [[nodiscard]] Spot spot(Cell cell) const {
    const uint32_t line = cell.bits() >> line_shift_ & 0xFFFF;
    const uint32_t along = cell.bits() >> (16 - line_shift_) & 0xFFFF;
    return {line + 1, (along ^ mirror_) + origin_};
  }

  /// How a step in any direction changes `Spot::line`.
  [[nodiscard]] uint32_t line_step(Direction direction) const {
    return line_shift_ == 0 ? kColStep[direction] : kRowStep[direction];
  }

  [[nodiscard]] Scan scan(Spot from) const {
    const uint32_t first = from.along + 1;
    const Word* word = &words_[first / 64 * lines_ + from.line];
    uint64_t stops = word->stops >> (first % 64);
    uint64_t open = word->open >> (first % 64);
    uint32_t passed = 0;
    if (stops == 0) {
      for (passed = 64 - first % 64, word += lines_; word->stops == 0; word += lines_) passed += 64;
      stops = word->stops;
      open = word->open;
    }
    const int before_stop = std::countr_zero(stops);
    const auto stop_is_open = static_cast<uint32_t>(open >> before_stop & 1);
    return {passed + before_stop + stop_is_open, stop_is_open != 0};
  }
  [[nodiscard]] Scan scan(Cell from) const { return scan(spot(from)); }

  void set_open(Cell cell, bool open);

 private:
  struct Word {
    uint64_t stops;
    uint64_t open;
  };

  Lane(const Grid& grid, Direction direction, StopAt stop_at);
  Word& word(size_t strip, size_t line) { return words_[strip * lines_ + line]; }
  void find_stops(size_t strip, size_t line);

  StopAt stop_at_;
  uint32_t line_shift_;
  /// With a line of walls on either side.
  size_t lines_;
  /// Stretches of 64 cells along a line. One more, all wall, ends every scan.
  size_t strips_;
  uint32_t mirror_;
  uint32_t origin_;
  /// Strip by strip, so that the scans of a diagonal sweep read neighbouring words.
  std::vector<Word> words_;
};

using Lanes = std::array<Lane, 4>;

/// Walks a diagonal for as long as no corner is cut, scanning ahead along both of its sides.
class DiagonalWalk {
 public:
  DiagonalWalk(const Grid& grid, const Lanes& lanes, Cell from, Direction diagonal)
      : lanes_{&lanes[left_side(diagonal)], &lanes[right_side(diagonal)]},
        spots_{lanes_[0]->spot(from), lanes_[1]->spot(from)},
        line_steps_{lanes_[0]->line_step(diagonal), lanes_[1]->line_step(diagonal)},
        neighbours_(grid.neighbours() + grid.index(from)),
        offset_(grid.offset(diagonal)),
        needed_(bit(diagonal) | bit(left_side(diagonal)) | bit(right_side(diagonal))) {}

  bool step() {
    if ((*neighbours_ & needed_) != needed_) return false;
    neighbours_ += offset_;
    spots_[0] = {spots_[0].line + line_steps_[0], spots_[0].along + 1};
    spots_[1] = {spots_[1].line + line_steps_[1], spots_[1].along + 1};
    ++steps_;
    return true;
  }

  [[nodiscard]] uint32_t steps() const { return steps_; }
  [[nodiscard]] unsigned open_neighbours() const { return *neighbours_; }
  [[nodiscard]] Scan scan_left() const { return lanes_[0]->scan(spots_[0]); }
  [[nodiscard]] Scan scan_right() const { return lanes_[1]->scan(spots_[1]); }

 private:
  std::array<const Lane*, 2> lanes_;
  std::array<Lane::Spot, 2> spots_;
  std::array<uint32_t, 2> line_steps_;
  const uint8_t* neighbours_;
  ptrdiff_t offset_;
  unsigned needed_;
  uint32_t steps_ = 0;
};

}  // namespace gridpath
