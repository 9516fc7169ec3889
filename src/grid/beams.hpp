// What can be seen from a point, in one quadrant: beams of rays cross the map a line of cells at a time, and each run
// of walls in a line cuts a shadow out of them. The rule is that of line.hpp.
//
// x runs along the lines and y across them, from the near corner of the quadrant's first cell.
#pragma once

#include <cstdint>
#include <vector>

namespace gridpath {

/// The rays between two, by where those meet the near edge of a line and how far they go on for each line.
///
/// The numbers have 40 bits after the point. A ray from a centre or a corner to another meets an edge either at a whole
/// number, or at least 2^-18 from one, and rounding adds less than 2^-23 over the largest map. So moving a bounding ray
/// by 2^-20 decides just whether it belongs to the beam, and no comparison is ever close.
struct Beam {
  static constexpr int kShift = 40;
  static constexpr int64_t kNudge = 1 << 20;

  static constexpr int64_t fixed(int x) { return int64_t{x} << kShift; }
  static constexpr int whole(int64_t x) { return static_cast<int>(x >> kShift); }

  int64_t low;
  int64_t high;
  int64_t low_slope;
  int64_t high_slope;
  int line;
};

/// Follows the rays from the one that meets line 1 at `low`, with that slope, to the one along line 0. They start at
/// the first cell's centre if `from_centre`, and else at its near corner.
///
/// `lines.next_wall(line, x, end)` and `next_open` give the first such cell from x on, or anything from `end` on.
/// `seen.far_end(x, line)` hears of a run of walls whose corner at (x, line + 1) is seen; `near_end(x, line)` of one
/// whose corner at (x, line) is; and `open_run(beam, first, end)` of the rays that get to some open cells.
/// A ray that touches such a corner goes on only if `Seen::kGrazes`.
template <class Lines, class Seen>
void scan_beams(const Lines& lines, bool from_centre, int64_t low, int64_t low_slope, std::vector<Beam>& waiting,
                Seen& seen) {
  constexpr int64_t kGraze = Seen::kGrazes ? Beam::kNudge : -Beam::kNudge;
  const auto slope_to = [half = from_centre ? 1 : 0](int x, int y) {
    return Beam::fixed(2 * x - half) / (2 * y - half);
  };

  const int first_wall = lines.next_wall(0, 0, INT32_MAX);
  if (Beam::fixed(first_wall) <= low) return;
  seen.far_end(first_wall, 0);
  waiting.assign(1, {low, Beam::fixed(first_wall) + kGraze, low_slope, slope_to(first_wall, 1), 1});

  while (!waiting.empty()) {
    Beam beam = waiting.back();
    waiting.pop_back();
    for (bool goes_on = true; goes_on; beam.low += beam.low_slope, beam.high += beam.high_slope, ++beam.line) {
      const int end = Beam::whole(beam.high + beam.high_slope) + 1;
      for (int open = Beam::whole(beam.low);;) {
        const int wall = lines.next_wall(beam.line, open, end);
        seen.open_run(beam, open, wall);
        if (wall >= end) break;

        const int64_t far_low = beam.low + beam.low_slope;
        const bool passes_before = Beam::fixed(wall) > far_low;
        open = lines.next_open(beam.line, wall, Beam::whole(beam.high) + 1);
        const bool passes_after = open <= Beam::whole(beam.high);
        if (passes_before) seen.far_end(wall, beam.line);
        if (!passes_after) {
          goes_on = passes_before;
          beam.high_slope = slope_to(wall, beam.line + 1);
          beam.high = Beam::fixed(wall) + kGraze - beam.high_slope;
          break;
        }
        if (passes_before)
          waiting.push_back(
              {far_low, Beam::fixed(wall) + kGraze, beam.low_slope, slope_to(wall, beam.line + 1), beam.line + 1});
        seen.near_end(open, beam.line);
        const bool is_pinched = Seen::kGrazes && lines.next_wall(beam.line - 1, open, open + 1) == open;
        beam.low = Beam::fixed(open) + (is_pinched ? Beam::kNudge : -kGraze);
        beam.low_slope = slope_to(open, beam.line);
      }
    }
  }
}

}  // namespace gridpath
