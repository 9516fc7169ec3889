#include "solvers/taut/corner_scanner.hpp"

#include "grid/row_bits.hpp"
#include "search/open_lists.hpp"

namespace gridpath {

namespace {

/// The end of a run of walls is a corner if the two cells across the line from it are open.
struct SeenCorners {
  static constexpr bool kGrazes = false;

  SeenCorners(WallBits::Lines own, Cell origin, Direction along, Direction away, std::vector<Corner>& list)
      : lines(own),
        first(bits_of(origin)),
        x_stride(kStride[along]),
        y_stride(kStride[away]),
        toward_far(direction_of(kRowStep[along] - kRowStep[away], kColStep[along] - kColStep[away])),
        found(list) {}

  void add(int x, int line, Direction toward) {
    append(found, {cell_with_bits(first + x * x_stride + line * y_stride), toward});
  }
  void far_end(int x, int line) {
    if ((lines.from(line + 1, x - 1) & 3) == 0) add(x - 1, line + 1, toward_far);
  }
  void near_end(int x, int line) {
    if ((lines.from(line - 1, x - 1) & 3) == 0) add(x, line - 1, opposite(toward_far));
  }
  void open_run(const Beam& /*beam*/, int /*first*/, int /*end*/) {}

  WallBits::Lines lines;
  uint32_t first;
  uint32_t x_stride;
  uint32_t y_stride;
  Direction toward_far;
  std::vector<Corner>& found;
};

}  // namespace

WallBits::WallBits(const Grid& grid)
    : lengths_{(grid.rows() + 63) / 64 * 64, (grid.cols() + 63) / 64 * 64},
      strides_{static_cast<size_t>(lengths_[0] / 8 + 8), static_cast<size_t>(lengths_[1] / 8 + 8)} {
  for (const Direction along : kStraights)
    bytes_[along].assign(strides_[along % 2] * ((along % 2 == 1 ? grid.rows() : grid.cols()) + 3), 0xFF);
  for_each_open_word(grid, [&](Direction along, int first, int line, uint64_t open) {
    const std::array walls{~open, reversed(~open)};
    const size_t start = (line + 1) * strides_[along % 2];
    std::memcpy(&bytes_[along][start + first / 8], walls.data(), sizeof open);
    std::memcpy(&bytes_[opposite(along)][start + (lengths_[along % 2] - 64 - first) / 8], &walls[1], sizeof open);
  });
}

void WallBits::set(Cell cell, bool is_open) {
  for (const Direction along : kStraights) {
    const auto [first, x] = place(cell, along);
    uint8_t& byte = bytes_[along][first + x / 8];
    byte = is_open ? byte & ~(1U << x % 8) : byte | 1U << x % 8;
  }
}

[[gnu::flatten]] void CornerScanner::scan(Cell first, Direction along, Direction away, bool from_centre, int64_t low,
                                          int64_t slope) {
  const WallBits::Lines lines = walls_.lines(first, along, away);
  SeenCorners seen(lines, first, along, away, found_);
  scan_beams(lines, from_centre, low, slope, waiting_, seen);
}

/// Along the near edge of a quadrant's first line, to where a wall on either side ends. Where one begins, the line
/// could not turn.
void CornerScanner::follow_edge(Cell first, Direction along, Direction away) {
  constexpr int kStretch = WallBits::Lines::kAtOnce - 1;
  const WallBits::Lines lines = walls_.lines(first, along, away);
  for (int x = 0;; x += kStretch) {
    // Bit n is for the point between the cells n and n + 1.
    const uint64_t own = lines.from(0, x);
    const uint64_t other = lines.from(-1, x);
    const uint64_t barred = (own | own >> 1) & (other | other >> 1);
    const int stop = __builtin_ctzll(barred | (own & ~(own >> 1)) | (other & ~(other >> 1)) | uint64_t{1} << kStretch);
    if (stop == kStretch) continue;
    if ((barred >> stop & 1) != 0) return;
    const Direction side = (own >> stop & 1) != 0 ? away : opposite(away);
    const Cell cell = moved(side == away ? moved(first, opposite(away)) : first, along, x + stop + 1);
    return append(found_, {cell, direction_of(kRowStep[side] - kRowStep[along], kColStep[side] - kColStep[along])});
  }
}

/// The same way, to where a wall begins: the last corner of a line that comes from there.
void CornerScanner::follow_edge_back(Cell first, Direction along, Direction away) {
  const WallBits::Lines lines = walls_.lines(first, along, away);
  const int own = lines.next_wall(0, 0, INT32_MAX);
  const int other = lines.next_wall(-1, lines.next_open(-1, 0, own), own + 1);
  const int x = std::min(own, other);
  if (((lines.from(x == own ? -1 : 0, x - 1)) & 3) != 0) return;
  const Direction side = x == own ? away : opposite(away);
  const Cell cell = moved(side == away ? moved(first, opposite(away)) : first, along, x - 1);
  append(found_, {cell, direction_of(kRowStep[side] + kRowStep[along], kColStep[side] + kColStep[along])});
}

std::span<const Corner> CornerScanner::in(const Cone& cone) {
  found_.clear();
  const Direction along = cone.along();
  const Direction away = cone.away();
  const Cell first = moved(cone.corner.cell, along);
  follow_edge(first, along, away);
  if (cone.run == 0) follow_edge(first, away, along);  // NOLINT(*-suspicious-call-argument)
  if (cone.rise == 0) return found_;
  const int64_t slope = Beam::fixed(cone.run) / cone.rise;
  scan(first, along, away, false, cone.run == 0 ? Beam::kNudge : slope - Beam::kNudge, slope);
  return found_;
}

std::span<const Corner> CornerScanner::around(Corner end) {
  found_.clear();
  const bool from_centre = end.toward == kNoDirection;
  unsigned edges = 0;
  for (const Direction quadrant : kDiagonals) {
    const auto step = [&](const auto& steps) { return steps[quadrant] == steps[end.toward] ? steps[quadrant] : 0; };
    const Direction way = direction_of(step(kRowStep), step(kColStep));
    const unsigned open = grid_.open_neighbours(end.cell);
    if (way != kNoDirection && (Rules{.corners = Corners::kOne}.legal_moves(open) & bit(way)) == 0) continue;

    const Cell first = moved(end.cell, way);
    const Direction along = direction_of(0, kColStep[quadrant]);
    const Direction away = direction_of(kRowStep[quadrant], 0);
    for (const auto& [edge, side] : {std::pair(along, away), std::pair(away, along)}) {
      // Each half of the quadrant by the lines that its rays cross fewer of.
      scan(first, edge, side, from_centre, Beam::fixed(1) + (edge == along ? -Beam::kNudge : Beam::kNudge),
           Beam::fixed(1));
      if (from_centre || (edges & bit(edge)) != 0) continue;
      follow_edge(first, edge, side);
      follow_edge_back(first, edge, side);
    }
    edges |= bit(along) | bit(away);
  }
  return found_;
}

}  // namespace gridpath
