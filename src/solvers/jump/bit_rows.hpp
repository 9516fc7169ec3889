#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>

#include "grid/grid.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// Which open cells end a straight scan, besides walls.
enum class StopAt : uint8_t {
  /// Those where a side opens up that was a wall one step back; or, if corners are cut, is about to.
  kJumpPoints,
  /// The corner cells at which a line that rises to the north-east can touch a wall.
  kRisingCorners,
  /// The same for a line that falls.
  kFallingCorners,
};

struct Scan {
  /// How many steps can be taken, counting the one onto the stop if it is open.
  uint32_t reach;
  bool found_stop;

  [[nodiscard]] uint32_t clear_steps() const { return reach - static_cast<uint32_t>(found_stop); }
};

/// The map as bit rows for travel in one straight direction, turned and mirrored so that travel always runs toward
/// higher bits. A scan is then one mask and one count of trailing zeros for each 64 cells.
class BitRows {
 public:
  class Cursor;

  /// For all four directions.
  static std::array<BitRows, 4> build(const Grid& grid, StopAt stop_at, Corners rule);

  [[nodiscard]] Scan scan(Cell from) const;

  void set_open(Cell cell, bool open);

 private:
  struct Word {
    uint64_t stops;
    uint64_t open;
  };

  /// A place in the rows: which row or column, and how far along it.
  struct Spot {
    uint32_t line;
    uint32_t along;
  };

  BitRows(const Grid& grid, Direction direction, StopAt stop_at, Corners rule);

  [[nodiscard]] Spot spot(Cell cell) const {
    const uint32_t line = bits_of(cell) >> line_shift_ & 0xFFFF;
    const uint32_t along = bits_of(cell) >> (16 - line_shift_) & 0xFFFF;
    return {line + 1, (along ^ mirror_) + origin_};
  }

  Word& word(size_t strip, size_t line) { return words_[strip * lines_ + line]; }
  [[nodiscard]] size_t word_count() const { return (strips_ + 1) * lines_; }
  void find_stops(size_t strip, size_t line);

  StopAt stop_at_;
  Corners rule_;
  uint32_t line_shift_;
  /// With a line of walls on either side.
  size_t lines_;
  /// Stretches of 64 cells along a line. One more, all wall, ends every scan.
  size_t strips_;
  uint32_t mirror_;
  uint32_t origin_;
  /// Strip by strip, so that the scans of a diagonal sweep read neighbouring words.
  Word* words_ = nullptr;
  /// The four directions lie in one block, as a large page is far quicker to get than many small ones.
  std::shared_ptr<ZeroedArray<Word>> block_;
};

/// Points at the cell ahead of one that scans start from.
class BitRows::Cursor {
 public:
  /// `diagonal` is the way that `step` goes.
  Cursor(const BitRows& rows, Cell from, Direction diagonal = kNorthEast)
      : strip_step_(static_cast<ptrdiff_t>(rows.lines_)),
        line_step_(rows.line_shift_ == 0 ? kColStep[diagonal] : kRowStep[diagonal]),
        word_(&rows.words_[(rows.spot(from).along + 1) / 64 * rows.lines_ + rows.spot(from).line]),
        flag_(uint64_t{1} << (rows.spot(from).along + 1) % 64) {}

  void step() {
    flag_ = std::rotl(flag_, 1);
    word_ += line_step_ + (flag_ == 1 ? strip_step_ : 0);
  }

  /// Whether the cell ahead is open, and the one beside it that `step` leads to.
  [[nodiscard]] bool is_open_ahead() const { return (word_->open & word_[line_step_].open & flag_) != 0; }

  [[nodiscard]] Scan scan() const {
    const Word* word = word_;
    uint64_t stops = word->stops & (0 - flag_);
    uint32_t passed = 0;
    for (; stops == 0; stops = word->stops) {
      word += strip_step_;
      passed += 64;
    }
    const bool stop_is_open = (stops & (0 - stops) & word->open) != 0;
    // Neither word is 0, and `std::countr_zero` would test for that.
    const uint32_t before_stop = passed + __builtin_ctzll(stops) - __builtin_ctzll(flag_);
    return {before_stop + static_cast<uint32_t>(stop_is_open), stop_is_open};
  }

 private:
  ptrdiff_t strip_step_;
  ptrdiff_t line_step_;
  const Word* word_;
  /// The cell's bit in its word.
  uint64_t flag_;
};

inline Scan BitRows::scan(Cell from) const { return Cursor(*this, from).scan(); }

using FourWayRows = std::array<BitRows, 4>;

/// Walks a diagonal, scanning ahead along both of its sides.
class DiagonalWalk {
 public:
  DiagonalWalk(const Grid& grid, const FourWayRows& bit_rows, Cell from, Direction diagonal)
      : left_(bit_rows[left_side(diagonal)], from, diagonal),
        right_(bit_rows[right_side(diagonal)], from, diagonal),
        neighbours_(grid.neighbours() + grid.index(from)),
        offset_(grid.offset(diagonal)) {}

  /// False where it would cut a corner.
  bool step() {
    if (!left_.is_open_ahead() || !right_.is_open_ahead()) return false;
    step_anyway();
    return true;
  }

  void step_anyway() {
    neighbours_ += offset_;
    left_.step();
    right_.step();
    ++steps_;
  }

  [[nodiscard]] uint32_t steps() const { return steps_; }
  [[nodiscard]] unsigned open_neighbours() const { return *neighbours_; }
  [[nodiscard]] Scan scan_left() const { return left_.scan(); }
  [[nodiscard]] Scan scan_right() const { return right_.scan(); }

 private:
  BitRows::Cursor left_;
  BitRows::Cursor right_;
  const uint8_t* neighbours_;
  ptrdiff_t offset_;
  uint32_t steps_ = 0;
};

}  // namespace gridpath
