#include "planning/audit.hpp"
#include "planning/route/stages.hpp"
#include "search/goal_set.hpp"

namespace gridpath {

Judgement walk(const World& world, const Query& query, std::span<const Waypoint> line, bool must_arrive) {
  const Grid& grid = world.grid();
  const auto illegal = [](std::string why, std::optional<size_t> step = {}) {
    return Judgement{.illegal_step = step, .fault = Notice{Code::kWrongAnswer, std::move(why)}};
  };
  for (size_t at = 0; at < line.size(); ++at) {
    const auto [row, col] = line[at];
    const bool is_on_map = row > -0.5001 && row < grid.rows() - 0.4999 && col > -0.5001 && col < grid.cols() - 0.4999;
    if (!is_on_map)
      return illegal(fmt::format("waypoint {} is off the map", at + 1), at > 0 ? std::optional(at) : std::nullopt);
  }
  const Leg leg = leg_of(query, world.geometry());
  if (Vertex::nearest(line.front()) != Vertex::of(query.start, leg.anchor)) {
    const bool is_corner = Vertex::nearest(line.front()) == Vertex::of(query.start, kNorthWest);
    return illegal(fmt::format("the line does not begin on the start, {}{}", mention(query.start),
                               is_corner ? phrase("; it needs `anchor=corner`") : ""));
  }
  if (!grid.open(query.start)) return illegal("the line begins on a wall");

  LineWalker walker(grid, query.start, Vertex::nearest(line.front()));
  auto via = query.via.begin();
  for (size_t at = 0; at < line.size(); ++at) {
    const Vertex from = Vertex::nearest(line[at == 0 ? 0 : at - 1]);
    const Vertex to = Vertex::nearest(line[at]);
    // A via point may lie anywhere on a segment.
    for (Vertex passed = from; via != query.via.end(); ++via) {
      const Vertex point = Vertex::of(*via, leg.anchor);
      const std::array<int64_t, 4> gaps{point.x - passed.x, point.y - passed.y, to.x - point.x, to.y - point.y};
      if (gaps[0] * gaps[3] != gaps[1] * gaps[2] || gaps[0] * gaps[2] + gaps[1] * gaps[3] < 0) break;
      if (LineWalker trial = walker; !trial.go_to(point) || !trial.enter(*via)) break;
      walker.go_to(passed = point);
    }
    if (!walker.go_to(to))
      return illegal(fmt::format("segment {} crosses a wall, or passes between two that touch", at), at);
  }
  const double cost = length_of(line) * grid.cheapest();
  if (!must_arrive) return {.legal = true, .cost = cost};
  if (via != query.via.end()) return illegal("the line misses a via point, or takes them in another order");

  const Vertex last = Vertex::nearest(line.back());
  const Cell end(last.y >> Vertex::kShift, last.x >> Vertex::kShift);
  if (!grid.contains(end) || Vertex::of(end, leg.anchor) != last || !GoalSet(leg, world).contains(end))
    return illegal("the line does not end on the goal");
  if (!walker.enter(end)) return illegal("the line ends on the other side of two walls that touch at the goal");
  return {.legal = true, .cost = cost + leg.cost_of_goal(goal_at(end, leg, world.geometry()))};
}

}  // namespace gridpath
