#pragma once

#include "search/goal_set.hpp"
#include "solvers/jump/scanning_jumper.hpp"

namespace gridpath {

/// Scans do not look for goals. This asks afterwards which cells of a goal set the rays from a cell have passed.
class GoalSpotter {
 public:
  GoalSpotter(const ScanningJumper& scanner, const GoalSet& goals)
      : scanner_(scanner), rows_(goals.along_rows()), cols_(goals.along_columns()) {}

  /// Valid until the next call.
  [[gnu::noinline]] std::span<const Cell> spot(Cell from, const RayLengths& lengths) {
    spotted_.clear();
    for (const Direction ray : kDirections) {
      if (lengths[ray] == 0) continue;
      if (scanner_.is_sweep(ray)) {
        look_beside(from, ray, lengths[ray], is_diagonal(ray) ? left_side(ray) : kEast);
        look_beside(from, ray, lengths[ray], is_diagonal(ray) ? right_side(ray) : kWest);
      } else if (const uint32_t steps = gap(from, ray); steps <= lengths[ray]) {
        spotted_.push_back(moved(from, ray, steps));
      }
    }
    return spotted_;
  }

 private:
  static bool is_level(Direction straight) { return straight == kEast || straight == kWest; }

  [[nodiscard]] uint32_t gap(Cell from, Direction straight) const {
    return is_level(straight) ? rows_.gap(from.row(), from.col(), straight == kEast)
                              : cols_.gap(from.col(), from.row(), straight == kSouth);
  }

  /// Only those steps of a sweep are looked at whose lines lie among the goals' own.
  void look_beside(Cell from, Direction sweep, uint32_t length, Direction side) {
    const auto runs = (is_level(side) ? rows_ : cols_).runs();
    const int line = is_level(side) ? from.row() : from.col();
    const int step = is_level(side) ? kRowStep[sweep] : kColStep[sweep];
    const auto [first, last] = std::minmax({(runs.front().line - line) * step, (runs.back().line - line) * step});
    for (int steps = std::max(first, 1); steps <= std::min(last, static_cast<int>(length)); ++steps) {
      const Cell turn = moved(from, sweep, steps);
      const uint32_t further = gap(turn, side);
      if (further < kMaxSide && further <= scanner_.bit_rows()[side].scan(turn).reach)
        spotted_.push_back(moved(turn, side, further));
      if (further == 0) return;
    }
  }

  const ScanningJumper& scanner_;
  const Discs& rows_;
  Discs cols_;
  std::vector<Cell> spotted_;
};

}  // namespace gridpath
