#include "solvers/jump/bit_rows.hpp"

#include "solvers/jump/corner_cells.hpp"

namespace gridpath {

BitRows::BitRows(const Grid& grid, Direction direction, StopAt stop_at, Corners rule) : stop_at_(stop_at), rule_(rule) {
  const bool along_rows = direction == kEast || direction == kWest;
  const bool mirrored = direction == kWest || direction == kNorth;
  line_shift_ = along_rows ? 16 : 0;
  lines_ = static_cast<size_t>(along_rows ? grid.rows() : grid.cols()) + 2;
  strips_ = static_cast<size_t>((along_rows ? grid.cols() : grid.rows()) + 63) / 64;
  mirror_ = mirrored ? ~uint32_t{0} : 0;
  origin_ = mirrored ? strips_ * 64 : 0;
}

FourWayRows BitRows::build(const Grid& grid, StopAt stop_at, Corners rule) {
  FourWayRows bit_rows{BitRows(grid, kNorth, stop_at, rule), BitRows(grid, kEast, stop_at, rule),
                       BitRows(grid, kSouth, stop_at, rule), BitRows(grid, kWest, stop_at, rule)};
  const auto memory =
      std::make_shared<ZeroedArray<Word>>(2 * (bit_rows[kNorth].word_count() + bit_rows[kEast].word_count()));
  memory->expect_dense_use();
  Word* unused = memory->data();
  for (BitRows& rows : bit_rows) {
    rows.block_ = memory;
    rows.words_ = unused;
    unused = std::fill_n(unused, rows.word_count(), Word{~uint64_t{0}, 0});
  }
  const auto store = [&](Direction forward, int first_along, int line, uint64_t bits) {
    BitRows& backward = bit_rows[opposite(forward)];
    bit_rows[forward].word(first_along / 64, line + 1).open = bits;
    backward.word(backward.strips_ - 1 - first_along / 64, line + 1).open = reversed(bits);
  };
  for_each_open_word(grid, store);
  for (BitRows& rows : bit_rows) {
    for (size_t strip = 0; strip < rows.strips_; ++strip) {
      for (size_t line = 1; line + 1 < rows.lines_; ++line) rows.find_stops(strip, line);
    }
  }
  return bit_rows;
}

void BitRows::find_stops(size_t strip, size_t line) {
  const auto behind = [&](size_t at) {
    return word(strip, at).open << 1 | (strip > 0 ? word(strip - 1, at).open >> 63 : 0);
  };
  const auto ahead = [&](size_t at) { return word(strip, at).open >> 1 | word(strip + 1, at).open << 63; };
  uint64_t stops = ~word(strip, line).open;
  const size_t side_with_corner_ahead = (stop_at_ == StopAt::kRisingCorners) == (mirror_ == 0) ? line + 1 : line - 1;
  for (const size_t side : {line - 1, line + 1}) {
    // A step that cuts a corner runs at right angles to the diagonal that points at it.
    const bool looks_ahead =
        (stop_at_ != StopAt::kJumpPoints && side == side_with_corner_ahead) == (rule_ == Corners::kNever);
    const uint64_t beside = word(strip, side).open;
    const uint64_t turns = looks_ahead ? turns_at(rule_, ahead(side), beside, ahead(line))
                                       : turns_at(rule_, behind(side), beside, behind(line));
    stops |= stop_at_ == StopAt::kJumpPoints && rule_ != Corners::kNever ? turns & ~beside : turns;
  }
  word(strip, line).stops = stops;
}

void BitRows::set_open(Cell cell, bool open) {
  const auto [line, along] = spot(cell);
  const size_t strip = along / 64;
  const uint64_t flag = uint64_t{1} << (along % 64);
  word(strip, line).open = open ? word(strip, line).open | flag : word(strip, line).open & ~flag;
  // A stop depends on the cells next to it, and so on the next strip only at a strip's end.
  const size_t last = std::min<size_t>((along + 1) / 64, strips_ - 1);
  for (size_t near = along > 0 ? (along - 1) / 64 : 0; near <= last; ++near) {
    for (size_t beside = std::max<size_t>(line - 1, 1); beside < std::min<size_t>(line + 2, lines_ - 1); ++beside) {
      find_stops(near, beside);
    }
  }
}

}  // namespace gridpath
