#include "grid/discs.hpp"

#include <algorithm>
#include <cmath>

#include "support/interruption.hpp"
#include "support/sort.hpp"

namespace gridpath {

Discs::Discs(std::span<const Cell> centres, uint64_t squared_radius, const Grid& grid, Along along) {
  const int lines = along == kRows ? grid.rows() : grid.cols();
  const int length = along == kRows ? grid.cols() : grid.rows();
  const auto root = [](uint64_t square) { return static_cast<int>(std::sqrt(static_cast<double>(square))); };
  // Each is its place along a line, and then that line.
  std::vector<std::pair<int, int>> spots;
  spots.reserve(centres.size());
  for (const Cell centre : centres)
    spots.push_back(along == kRows ? std::pair(centre.col(), centre.row()) : std::pair(centre.row(), centre.col()));
  sort_all(spots);
  const int reach = root(squared_radius);
  const auto [lowest, highest] = std::ranges::minmax(spots, {}, &std::pair<int, int>::second);
  const int first_line = std::max(0, lowest.second - reach);
  // The runs of a line come in the order of their centres, so one can only join those that came last.
  std::vector<std::vector<Run>> by_line(std::min(lines - 1, highest.second + reach) - first_line + 1);
  size_t work = 0;
  for (size_t at = 0; at < spots.size(); ++at) {
    // Of the centres at one place, only the nearest to a line adds anything to it.
    const auto [place, own_line] = spots[at];
    int first = std::max(0, own_line - reach);
    int last = std::min(lines - 1, own_line + reach);
    if (at > 0 && spots[at - 1].first == place) first = std::max(first, (spots[at - 1].second + own_line) / 2 + 1);
    if (at + 1 < spots.size() && spots[at + 1].first == place)
      last = std::min(last, (spots[at + 1].second + own_line) / 2);
    for (int line = first; line <= last; ++line) {
      if (++work % 4096 == 0) Interruption::poll_with_deadline();
      const int half = root(squared_radius - int64_t{line - own_line} * (line - own_line));
      Run run{static_cast<uint16_t>(line), static_cast<uint16_t>(std::max(0, place - half)),
              static_cast<uint16_t>(std::min(length - 1, place + half))};
      std::vector<Run>& runs = by_line[line - first_line];
      for (; !runs.empty() && runs.back().last + 1 >= run.first; runs.pop_back())
        run = {run.line, std::min(run.first, runs.back().first), std::max(run.last, runs.back().last)};
      runs.push_back(run);
    }
  }
  for (const std::vector<Run>& runs : by_line) runs_.insert(runs_.end(), runs.begin(), runs.end());
}

Discs::Discs(std::span<const Cell> centres, double squared_radius, const Geometry& geometry) {
  const CellTree tree(centres, geometry);
  for (int row = 0; row < geometry.floors * geometry.rows; ++row) {
    const size_t before = runs_.size();
    cover(tree, {row, 0}, {row, geometry.cols - 1}, squared_radius);
    if (runs_.size() > before && before > 16) Interruption::poll_with_deadline();
  }
}

void Discs::cover(const CellTree& centres, Cell first, Cell last, double squared_radius) {
  if (!centres.has_any_near(first, last, squared_radius)) return;
  const auto row = static_cast<uint16_t>(first.row());
  const auto middle = static_cast<uint16_t>((first.col() + last.col()) / 2);
  if (first != last) {
    cover(centres, first, {row, middle}, squared_radius);
    cover(centres, {row, middle + 1}, last, squared_radius);
  } else if (!runs_.empty() && runs_.back().line == row && runs_.back().last + 1 == middle) {
    runs_.back().last = middle;
  } else {
    runs_.push_back({row, middle, middle});
  }
}

uint32_t Discs::gap(int line, int from, bool upward) const {
  constexpr uint32_t kNone = 2 * kMaxSide;
  if (runs_.empty() || line < runs_.front().line || line > runs_.back().line) return kNone;
  const auto next = std::ranges::partition_point(
      runs_, [&](const Run& run) { return std::pair<int, int>(run.line, run.last) < std::pair(line, from); });
  const bool ahead = next != runs_.end() && next->line == line;
  if (ahead && next->first <= from) return 0;
  if (upward) return ahead ? next->first - from : kNone;
  return next != runs_.begin() && next[-1].line == line ? from - next[-1].last : kNone;
}

}  // namespace gridpath
