#include "solvers/turning_search.hpp"

#include "search/onlooker.hpp"

namespace gridpath {
namespace {

using WayIn = TurningSearch::WayIn;

/// A node is a cell's index times 8, plus the heading.
class Headings {
 public:
  explicit Headings(const Grid& grid) : grid_(grid) {}

  [[nodiscard]] Node node(Cell cell, Direction heading) const {
    return Node{static_cast<uint32_t>(grid_.index(cell) * 8 + heading)};
  }
  [[nodiscard]] Cell cell(Node node) const { return grid_.cell_at(number_of(node) / 8); }
  static Direction heading(Node node) { return kDirections[number_of(node) % 8]; }

  [[nodiscard, gnu::noinline]] WayIn way_in(Node last, const NodeTable<double>& nodes) const {
    const std::vector<Node> way = nodes.way_to(last);
    Route route(way.size());
    std::ranges::transform(way, route.begin(), [&](Node node) { return cell(node); });
    return {nodes.g(last), heading(last), heading(way.front()), std::move(route)};
  }

 private:
  const Grid& grid_;
};

/// The graph of one leg. `is_end(node)` says when the leg has been searched far enough.
template <class H, class IsEnd>
class TurningGraph : public Headings {
 public:
  using Cost = double;

  /// `excused` may set out in any direction for nothing: it is the start of the whole route.
  TurningGraph(const Pricing& pricing, Node excused, const H& h, IsEnd is_end)
      : Headings(pricing.grid()),
        grid_(pricing.grid()),
        rules_(pricing.rules()),
        excused_(excused),
        h_(h),
        is_end_(is_end) {}

  template <class Visit>
  void for_each_successor(Node from, Visit visit) const {
    const Cell here = cell(from);
    for (const Direction direction : DirectionsIn(rules_.legal_moves(grid_.open_neighbours(here)))) {
      const Cell next = moved(here, direction);
      const double turn = direction == heading(from) || from == excused_ ? 0 : rules_.turn_cost;
      visit(node(next, direction), turn + rules_.length(direction) * grid_.cost(next));
    }
  }

  [[nodiscard]] double estimate(Node node) const { return h_(cell(node)); }
  bool is_goal(Node node) { return is_end_(node); }

 private:
  const Grid& grid_;
  const Rules& rules_;
  Node excused_;
  const H& h_;
  IsEnd is_end_;
};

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

TurningSearch::TurningSearch(const WeightedSearch& search)
    : search_(search), nodes_(search.pricing.grid().index_count() * 8) {}

void TurningSearch::solve(const Query& query, Solution& solution, Trace* trace) {
  std::vector<std::vector<WayIn>> legs;
  const Stopwatch clock;
  solution.ending = Ending::kFound;
  for (size_t at = 0; at <= query.via.size() && solution.ending == Ending::kFound; ++at) {
    const bool last = at == query.via.size();
    const Query leg = leg_of(query, at, solution.counts.expanded, clock.microseconds());
    if (!last && leg.start == leg.goals.front()) continue;
    legs.push_back(search_leg(leg, legs.empty() ? std::span<const WayIn>() : legs.back(), last, solution, trace));
  }
  if (solution.ending != Ending::kExhausted) join_legs(legs, solution.route);
}

std::vector<WayIn> TurningSearch::search_leg(const Query& leg, std::span<const WayIn> earlier, bool last,
                                             Solution& solution, Trace* trace) {
  const Pricing& pricing = search_.pricing;
  const Headings headings(pricing.grid());
  std::vector<Root<double>> roots;
  for (const WayIn& way : earlier) roots.push_back({headings.node(leg.start, way.heading), way.cost});
  const Node excused =
      earlier.empty() ? roots.emplace_back(Root<double>{headings.node(leg.start, kNorth)}).node : kNoNode;
  nodes_.reset(search_.reopen);
  open_.reset(search_.ties, {search_.g_weight, search_.h_weight});
  const GoalSet goals(leg, pricing.grid());
  Watcher watcher(leg, trace, 1);
  Counts counts;

  std::vector<WayIn> ways;
  double worth_finding = kUnreachable;
  search_.with_estimate<double>(goals, RealSteps::scale(pricing.grid(), pricing.rules()), [&](const auto& h) {
    TurningGraph graph(pricing, excused, h, [&](Node node) {
      const Cell cell = headings.cell(node);
      if (goals.contains(cell)) {
        std::erase_if(ways, [&](const WayIn& old) { return old.heading == Headings::heading(node); });
        ways.push_back(headings.way_in(node, nodes_));
        worth_finding = std::min(worth_finding, nodes_.g(node) + search_.h_weight * pricing.rules().turn_cost);
        if (last) return true;
      }
      return !ways.empty() && nodes_.g(node) + search_.h_weight * h(cell) >= worth_finding;
    });
    in_one_piece([&] {
      solution.ending = astar(graph, roots, nodes_, open_, CountingOnlooker(graph, nodes_, watcher, counts));
    });
  });
  solution.counts.add(counts);
  if (solution.ending == Ending::kOutOfBudget) return {headings.way_in(watcher.closest(), nodes_)};
  if (!ways.empty()) solution.ending = Ending::kFound;
  return ways;
}

}  // namespace gridpath
