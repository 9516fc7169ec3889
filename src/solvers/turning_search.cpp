// A* over states (cell, heading), where a change of heading has a cost.
//
// The cheapest way to a via point need not be part of the cheapest whole route, as another may arrive facing better.
// So each leg finds the way in with every heading that could still win, and the next leg starts from all of them.

#include <array>

#include "search/best_first.hpp"
#include "solvers/weighted_search.hpp"

namespace gridpath {
namespace {

/// A node is a cell's index times 8, plus the heading. Its "arrival" is the heading that its parent had.
class HeadingExpander {
 public:
  using Cost = double;

  HeadingExpander(const Grid& grid, const Rules& rules, NodeTable<double>& nodes)
      : grid_(grid), rules_(rules), nodes_(nodes) {}

  Node plant(Cell cell, Direction heading, double g) {
    const auto node = static_cast<Node>(grid_.index(cell) * 8 + heading);
    nodes_.offer(node, g, kNoDirection);
    return node;
  }

  /// Lets a root set out in any direction for nothing: the start of the whole route.
  void excuse(Node root) { excused_ = root; }

  static Direction heading(Node node) { return node % 8; }
  [[nodiscard]] Cell cell(Node node) const { return grid_.cell_at(node / 8); }
  [[nodiscard]] double g(Node node) const { return nodes_.g(node); }
  bool close(Node node) { return nodes_.close(node); }

  template <class Visit>
  void expand(Node node, Visit visit) {
    const Cell here = cell(node);
    for (unsigned moves = rules_.legal_moves(grid_.open_neighbours(here)); moves != 0; moves &= moves - 1) {
      const Direction direction = std::countr_zero(moves);
      const Cell next = here.step(direction);
      const double turn = direction == heading(node) || node == excused_ ? 0 : rules_.turn_cost;
      const double g_next = g(node) + turn + rules_.length(direction) * grid_.cost(next);
      const auto successor = static_cast<Node>(grid_.index(next) * 8 + direction);
      const Offer offer = nodes_.offer(successor, g_next, heading(node));
      if (offer != Offer::kDeclined) visit(successor, next, g_next, offer);
    }
  }

  /// Sets `route` to the way from a root to `node`, and returns that root's heading.
  Direction trace(Node node, Route& route) const {
    route.assign(1, cell(node));
    while (nodes_.arrival(node) != kNoDirection) {
      route.push_back(route.back().step(opposite(heading(node))));
      node = static_cast<Node>(grid_.index(route.back()) * 8 + nodes_.arrival(node));
    }
    std::ranges::reverse(route);
    return heading(node);
  }

 private:
  const Grid& grid_;
  const Rules& rules_;
  NodeTable<double>& nodes_;
  std::optional<Node> excused_;
};

/// One way to the end of a leg.
struct Arrival {
  double cost;
  Direction heading;
  Direction set_out_with;
  Route route;
};

class TurningSearcher final : public Searcher {
 public:
  explicit TurningSearcher(const WeightedSearch& setup)
      : setup_(setup), nodes_(setup.pricing.grid().index_count() * 8) {}

  void solve(const Query& query, Solution& solution, Trace* trace) override {
    std::vector<std::vector<Arrival>> legs;
    const Stopwatch clock;
    solution.ending = Ending::kFound;
    for (size_t at = 0; at <= query.via.size() && solution.ending == Ending::kFound; ++at) {
      const bool last = at == query.via.size();
      const Query leg = query.leg(at, solution.counts.expanded, clock.microseconds());
      if (!last && leg.start == leg.goals.front()) continue;
      legs.push_back(search_leg(leg, legs.empty() ? nullptr : &legs.back(), last, solution, trace));
    }
    if (solution.ending != Ending::kExhausted) join(legs, solution.route);
  }

 private:
  std::vector<Arrival> search_leg(const Query& leg, const std::vector<Arrival>* earlier, bool last, Solution& solution,
                                  Trace* trace) {
    const Grid& grid = setup_.pricing.grid();
    const Rules& rules = setup_.pricing.rules();
    nodes_.reset(0, setup_.reopen);
    open_.reset(setup_.ties, setup_.g_weight, setup_.h_weight);
    HeadingExpander expander(grid, rules, nodes_);
    const GoalSet goals(leg);
    Watcher watcher(leg, trace, 1);
    std::vector<Arrival> arrivals;
    const auto note_arrival = [&](Node node) {
      std::erase_if(arrivals, [&](const Arrival& old) { return old.heading == HeadingExpander::heading(node); });
      Arrival& arrival = arrivals.emplace_back(Arrival{expander.g(node), HeadingExpander::heading(node), 0, {}});
      arrival.set_out_with = expander.trace(node, arrival.route);
    };
    setup_.with_estimate<double>(goals, RealSteps::scale(grid, rules), [&](const auto& estimate) {
      BestFirst search(expander, open_, estimate, watcher);
      if (earlier == nullptr) {
        const Node root = expander.plant(leg.start, kNorth, 0);
        expander.excuse(root);
        search.seed(root);
      } else {
        for (const Arrival& arrival : *earlier) search.seed(expander.plant(leg.start, arrival.heading, arrival.cost));
      }
      double worth_finding = std::numeric_limits<double>::infinity();
      solution.ending = search.run([&](Node node) {
        const Cell cell = expander.cell(node);
        if (goals.contains(cell)) {
          note_arrival(node);
          worth_finding = std::min(worth_finding, expander.g(node) + setup_.h_weight * rules.turn_cost);
          if (last) return true;
        }
        return !arrivals.empty() && expander.g(node) + setup_.h_weight * estimate(cell) >= worth_finding;
      });
      solution.counts.add(search.counts());
    });
    if (solution.ending == Ending::kOutOfBudget) {
      arrivals.clear();
      note_arrival(watcher.closest());
    } else if (!arrivals.empty()) {
      solution.ending = Ending::kFound;
    }
    return arrivals;
  }

  /// Follows the headings back from the last leg, which has one arrival.
  static void join(const std::vector<std::vector<Arrival>>& legs, Route& route) {
    Direction heading = legs.back().front().heading;
    for (size_t leg = legs.size(); leg-- > 0;) {
      const Arrival& arrival = *std::ranges::find(legs[leg], heading, &Arrival::heading);
      route.insert(route.end(), arrival.route.rbegin() + (route.empty() ? 0 : 1), arrival.route.rend());
      heading = arrival.set_out_with;
    }
    std::ranges::reverse(route);
  }

  const WeightedSearch& setup_;
  NodeTable<double> nodes_;
  HeapQueue open_;
};

}  // namespace

std::unique_ptr<PathSolver> make_turning_search(const Problem& problem, const Preparation& preparation) {
  return std::make_unique<SolverOf<WeightedSearch, TurningSearcher>>(problem, preparation, 1);
}

}  // namespace gridpath
