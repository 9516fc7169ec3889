#include "solvers/world/turning_search.hpp"

#include "search/counting_observer.hpp"
#include "search/turning_graph.hpp"

namespace gridpath {
namespace {

using WayIn = TurningSearch::WayIn;

[[gnu::noinline]] WayIn way_in(Node last, const NodeTable<double>& nodes, const Grid& grid) {
  const std::vector<Node> way = nodes.way_to(last);
  Route route(way.size());
  std::ranges::transform(way, route.begin(), [&](Node node) { return grid.cell_at(Poses::index(node)); });
  return {nodes.g(last), Poses::heading(last), Poses::heading(way.front()), std::move(route)};
}

/// Follows the headings back from the last leg, which has one way in.
void join_legs(const std::vector<std::vector<WayIn>>& legs, Route& route) {
  Direction heading = legs.back().front().heading;
  for (size_t leg = legs.size(); leg-- > 0;) {
    const WayIn& way = *std::ranges::find(legs[leg], heading, &WayIn::heading);
    route.insert(route.end(), way.route.rbegin() + (route.empty() ? 0 : 1), way.route.rend());
    heading = way.set_out_with;
  }
  std::ranges::reverse(route);
}

}  // namespace

TurningSearch::TurningSearch(const World& world, const Weighting& weighting)
    : heuristic_(world, weighting),
      world_(world),
      weighting_(weighting),
      nodes_(world.grid().index_count() * Poses::kHeadings) {}

void TurningSearch::solve(const Leg& whole, Solution& solution, Trace* trace) {
  weighting_.describe(trace);
  const Headings headings = whole.headings;
  std::vector<std::vector<WayIn>> legs{{{0, headings.first, headings.first, {whole.start}}}};
  const Stopwatch clock;
  solution.ending = Ending::kFound;
  for (size_t at = 0; at <= whole.via.size() && solution.ending == Ending::kFound; ++at) {
    const bool last = at == whole.via.size();
    const Leg leg = whole.part(at, whole.budget.after(solution.counts.expanded, clock.microseconds()));
    if (!last && leg.start == leg.goals.front()) continue;
    if (trace != nullptr) trace->begin_leg(at, whole.via.size() + 1, false);
    legs.push_back(search_leg(leg, legs.back(), last ? std::optional(headings.last) : std::nullopt, solution, trace));
  }
  if (solution.ending != Ending::kExhausted) join_legs(legs, solution.route);
}

std::vector<WayIn> TurningSearch::search_leg(const Leg& leg, std::span<const WayIn> earlier,
                                             std::optional<Direction> last_heading, Solution& solution, Trace* trace) {
  const Rules& rules = world_.rules();
  const Grid& grid = world_.grid();
  std::vector<Root<double>> roots;
  for (const WayIn& way : earlier) roots.push_back({Poses::node(grid.index(leg.start), way.heading), way.cost});
  nodes_.reset(weighting_.reopen);
  open_.reset(weighting_.ties, weighting_.weights());
  const GoalSet goals(leg, world_);
  heuristic_.aim(goals, {});
  SearchObserver observer(leg, trace, 1, world_.geometry());
  Counts counts;

  // No way in is worth finding that costs a turn more than another.
  std::vector<WayIn> ways;
  double worth_finding = kUnreachable;
  TurningGraph graph(
      world_, std::ref(heuristic_),
      [&](Node node) {
        const Cell cell = grid.cell_at(Poses::index(node));
        const double g = nodes_.g(node);
        if (goals.contains(cell) && !last_heading) {
          std::erase_if(ways, [&](const WayIn& old) { return old.heading == Poses::heading(node); });
          ways.push_back(way_in(node, nodes_, grid));
          worth_finding = std::min(worth_finding, g + weighting_.h_weight * rules.turn_cost);
        } else if (goals.contains(cell)) {
          const double whole = g + cost_of_turning(Poses::heading(node), *last_heading, rules);
          if (whole < worth_finding) {
            ways.assign(1, way_in(node, nodes_, grid));
            worth_finding = whole;
          }
        }
        return !ways.empty() &&
               g + weighting_.h_weight * (goals.contains(cell) ? 0 : heuristic_(cell)) >= worth_finding;
      },
      weighting_.order);
  in_one_piece(
      [&] { solution.ending = astar(graph, roots, nodes_, open_, CountingObserver(graph, nodes_, observer, counts)); });
  solution.counts.add(counts);
  if (solution.ending == Ending::kOutOfBudget) return {way_in(observer.closest(), nodes_, grid)};
  if (!ways.empty()) solution.ending = Ending::kFound;
  return ways;
}

}  // namespace gridpath
