#include "planning/breach.hpp"

#include <deque>

#include "support/interruption.hpp"
#include "support/stopwatch.hpp"

namespace gridpath {

// A breadth-first search in which only walls count.
// A diagonal that needs an open side is no better than two straight steps through it, so most rules use four moves.
std::vector<Cell> open_breach(Grid& grid, const Rules& rules, const Query& leg) {
  const GoalSet goals(leg, grid);
  constexpr Direction kUnseen{255};
  std::vector<Direction> arrivals(grid.index_count(), kUnseen);
  arrivals[grid.index(leg.start)] = kNoDirection;
  std::deque<Cell> queue{leg.start};
  const Stopwatch clock;
  for (uint32_t steps = 0; !goals.contains(queue.front()); ++steps) {
    if (leg.timeout && steps % 1024 == 0 && clock.microseconds() >= *leg.timeout * 1e3) return {};
    Interruption::poll_at(steps);
    const Cell cell = queue.front();
    queue.pop_front();
    for (const Direction direction : std::span(kDirections).first(rules.slips_between_walls() ? 8 : 4)) {
      if (!grid.contains(cell.row() + kRowStep[direction], cell.col() + kColStep[direction])) continue;
      const Cell next = moved(cell, direction);
      if (arrivals[grid.index(next)] != kUnseen) continue;
      arrivals[grid.index(next)] = direction;
      grid.open(next) ? queue.push_front(next) : queue.push_back(next);
    }
  }
  std::vector<Cell> breach;
  for (Cell cell = queue.front();; cell = moved(cell, opposite(arrivals[grid.index(cell)]))) {
    if (!grid.open(cell)) grid.set(breach.emplace_back(cell), 1);
    if (cell == leg.start) break;
  }
  std::ranges::reverse(breach);
  return breach;
}

}  // namespace gridpath
