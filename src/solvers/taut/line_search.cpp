#include "solvers/taut/line_search.hpp"

#include "support/sort.hpp"

namespace gridpath {

std::vector<Corner> ends_of(const Leg& leg, const Grid& grid) {
  // A line that is this deep in the set has passed a cell whose own anchor was nearer.
  constexpr int kDepth = 3;
  if (!leg.has_goal_set()) return {{leg.goals.front(), leg.anchor}};
  const GoalSet goals(leg, grid);
  if (goals.contains(leg.start)) return {{leg.start, leg.anchor}};
  if (goals.is_one_cell()) return {{leg.goals.front(), leg.anchor}};
  const std::span runs = goals.along_rows().runs();
  // The last column up to which the cells from this one on are all that deep.
  const auto deep_until = [&](int row, int col) {
    int last = kMaxSide;
    for (int line = row - kDepth; line <= row + kDepth && last >= col; ++line) {
      const auto run = std::ranges::partition_point(
          runs, [&](const Discs::Run& one) { return std::pair<int, int>(one.line, one.last) < std::pair(line, col); });
      last = run != runs.end() && run->line == line && run->first <= col - kDepth ? std::min(last, run->last - kDepth)
                                                                                  : -1;
    }
    return last;
  };
  std::vector<Corner> ends;
  for (const auto [row, first, last] : runs) {
    for (int col = first; col <= last; ++col) {
      const int deep = last - first < 2 * kDepth ? -1 : deep_until(row, col);
      if (deep >= col) {
        col = deep;
      } else if (grid.open(row, col)) {
        ends.push_back({{row, col}, leg.anchor});
      }
    }
  }
  // Once a near one is seen, the others need no look.
  sort_all(ends, std::ranges::less(),
           [&](Corner end) { return std::pair(Gap(leg.start, end.cell).squared(), end.cell); });
  return ends;
}

LineWriter::LineWriter(const Grid& grid, Corner start, size_t corners, Solution& solution)
    : walker_(grid, start.cell, start.vertex(), &(solution.route = {start.cell})), line_(solution.line) {
  line_.reserve(corners + 2);
  line_.assign(1, start.vertex().waypoint());
}

[[gnu::flatten]] void LineWriter::add(Vertex to) {
  walker_.go_to(to);
  const Waypoint next = to.waypoint();
  if (line_.back() == next) return;
  if (line_.size() > 1) {
    const Waypoint before = line_[line_.size() - 2];
    const Waypoint came{line_.back()[0] - before[0], line_.back()[1] - before[1]};
    const Waypoint goes{next[0] - line_.back()[0], next[1] - line_.back()[1]};
    if (came[0] * goes[1] == came[1] * goes[0] && came[0] * goes[0] + came[1] * goes[1] > 0) line_.pop_back();
  }
  line_.push_back(next);
}

void LineWriter::end_at(Corner end) {
  add(end.vertex());
  walker_.enter(end.cell);
  walker_.trim();
}

DistanceToEnds::DistanceToEnds(std::span<const Corner> ends, const Grid& grid) : ends_(ends) {
  if (ends.size() <= 64) return;
  std::vector<Cell> cells;
  std::ranges::transform(ends, std::back_inserter(cells), &Corner::cell);
  many_.emplace(cells, Geometry(grid));
}

[[gnu::noinline]] double DistanceToEnds::to_many(Vertex from) const {
  constexpr double kCentreToCorner = 0.7072;
  const Cell cell(from.y >> Vertex::kShift, from.x >> Vertex::kShift);
  double least = HUGE_VAL;
  many_.value().for_each_near(cell, cell, least,
                              [&](Cell /*own*/, double squared) { least = std::nextafter(squared, -1); });
  return std::max(0.0, std::sqrt(std::max(least, 0.0)) - kCentreToCorner);
}

}  // namespace gridpath
