#include "grid/sight.hpp"

#include <algorithm>
#include <cmath>

#include "grid/beams.hpp"
#include "support/sort.hpp"

namespace gridpath {

namespace {

/// A quadrant's cells, with walls past the range.
struct CellsOfQuadrant {
  template <bool kWall>
  [[nodiscard]] int next(int line, int x, int end) const {
    const int last = line < lines ? std::min(end, length) : 0;
    while (x < last && (first[line * down + x * across] == Grid::kWallKind) != kWall) ++x;
    return kWall || x < last ? x : end;
  }
  [[nodiscard]] int next_wall(int line, int x, int end) const { return next<true>(line, x, end); }
  [[nodiscard]] int next_open(int line, int x, int end) const { return next<false>(line, x, end); }

  const Grid::Kind* first;
  ptrdiff_t across;
  ptrdiff_t down;
  int length;
  int lines;
};

/// Notes the runs of centres that beams pass.
struct SeenCentres {
  static constexpr bool kGrazes = true;

  void far_end(int /*x*/, int /*line*/) {}
  void near_end(int /*x*/, int /*line*/) {}
  void open_run(const Beam& beam, int first, int end) {
    constexpr int64_t kHalf = Beam::fixed(1) / 2;
    // The eastern quadrants have the origin's own column.
    first = std::max({first, Beam::whole(beam.low + beam.low_slope / 2 + kHalf), across < 0 ? 1 : 0});
    add(beam.line, first, std::min(end - 1, Beam::whole(beam.high + beam.high_slope / 2 - kHalf)));
  }
  void add(int line, int first, int last) {
    if (first > last) return;
    const int row = origin.row() + line * down;
    runs.emplace_back(Cell(row, origin.col() + across * (across < 0 ? last : first)), last - first + 1);
  }

  Cell origin;
  int across;
  int down;
  /// The first cell of each, and how many it has.
  std::vector<std::pair<Cell, int>>& runs;
};

}  // namespace

std::vector<Cell> cells_in_sight(const Grid& grid, const Geometry& geometry, Cell from, double range) {
  range = std::min(range * (1 + 2e-12), 1e6);
  const int row = geometry.row_of(from);
  const auto reach = [](double distance, int cells) { return static_cast<int>(std::min<double>(distance, cells)) + 1; };
  std::vector<std::pair<Cell, int>> runs;
  std::vector<Beam> waiting;
  runs.reserve(256);
  waiting.reserve(32);
  for (const Direction quadrant : kDiagonals) {
    const int across = kColStep[quadrant];
    const int down = kRowStep[quadrant];
    const CellsOfQuadrant cells{
        grid.kinds() + grid.index(from), across, down * grid.offset(kSouth),
        reach(range / geometry.least_gap(), across < 0 ? from.col() : grid.cols() - 1 - from.col()),
        reach(range, down < 0 ? row : geometry.rows - 1 - row)};
    SeenCentres seen{from, across, down, runs};
    if (down > 0) seen.add(0, across < 0 ? 1 : 0, cells.next_wall(0, 0, INT32_MAX) - 1);
    scan_beams(cells, true, Beam::fixed(1) / 2 - Beam::kNudge, 0, waiting, seen);
  }

  sort_all(runs, std::ranges::less(), &std::pair<Cell, int>::first);
  size_t count = 0;
  for (auto& [first, length] : runs) {
    const double down = first.row() - from.row();
    const double stretch = geometry.width_at(row) * geometry.width_at(geometry.row_of(first));
    const auto half = static_cast<int>(std::min<double>(std::sqrt((range * range - down * down) / stretch), kMaxSide));
    const int left = std::max(first.col(), from.col() - half);
    length = std::max(0, std::min(first.col() + length, from.col() + half + 1) - left);
    first = {first.row(), left};
    count += length;
  }
  std::vector<Cell> cells(count);
  for (Cell* next = cells.data(); const auto& [first, length] : runs) {
    for (int at = 0; at < length; ++at) *next++ = moved(first, kEast, at);
  }
  return cells;
}

}  // namespace gridpath
