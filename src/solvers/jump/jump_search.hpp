#pragma once

#include "search/best_first.hpp"
#include "search/bucket_queue.hpp"
#include "search/graph_nodes.hpp"
#include "solvers/jump/scanning_jumper.hpp"
#include "solvers/path_solver.hpp"

namespace gridpath {

/// What online and stored jump point search share. Each adds how a node's rays are cast:
/// `keys()`, `start_key(cell)`, `goal_key(cell)` and `cast(state, room, lengths, found(cell, key, note))`,
/// where the note comes back as that node's `State::arrival`.
struct JumpSetup {
  using State = GraphNodes<uint64_t>::State;

  explicit JumpSetup(const Problem& problem)
      : rules(problem.rules),
        heuristic(problem.tuning.heuristic.value_or(exact_heuristic(rules))),
        lengths(rules),
        scanner(problem.grid, rules) {}

  Rules rules;
  Heuristic heuristic;
  WholeLengths lengths;
  ScanningJumper scanner;
};

template <class Jumper>
class JumpExpander : public GraphExpander<uint64_t> {
 public:
  JumpExpander(const Jumper& jumper, GraphNodes<uint64_t>& nodes, Landing* landings, Cell goal)
      : GraphExpander(nodes), jumper_(jumper), landings_(landings), lengths_(jumper.lengths), goal_(goal) {}

  template <class Visit>
  void expand(Node node, Visit visit) {
    const State here = nodes()[node];
    const auto found = [&](Cell cell, uint32_t key, unsigned note) {
      offer({here.g + lengths_.between(here.cell, cell), cell, node, key, static_cast<uint8_t>(note), false}, visit);
    };
    RayLengths reach{};
    jumper_.cast(here, landings_, reach, found);
    // Scans do not look for the goal. Only one ray can lead to it, so that one is asked afterwards.
    const Runs to_goal = jumper_.scanner.runs(here.cell, goal_);
    const Direction goal_ray = to_goal.first_steps > 0 ? to_goal.first : to_goal.second;
    if (reach[goal_ray] >= std::max(to_goal.first_steps, 1U) && reaches_goal(here.cell, to_goal)) {
      found(goal_, jumper_.goal_key(goal_), 0);
    }
  }

  [[gnu::noinline]] void trace_route(Node last, Solution& solution) const {
    const std::vector<Node>& chain = nodes().chain_to(last);
    RouteWriter writer(solution.route, cell(chain.front()));
    for (const Node node : std::span(chain).subspan(1)) writer.add(jumper_.scanner.runs(writer.end(), cell(node)));
  }

 private:
  [[nodiscard]] bool reaches_goal(Cell from, const Runs& runs) const {
    if (runs.second_steps == 0) return true;
    const Cell turn = runs.first_steps > 0 ? from.step(runs.first, runs.first_steps) : from;
    return jumper_.scanner.lanes()[runs.second].scan(turn).reach >= runs.second_steps;
  }

  const Jumper& jumper_;
  Landing* landings_;
  WholeLengths lengths_;
  Cell goal_;
};

template <class Jumper>
class JumpSearcher final : public Searcher {
 public:
  explicit JumpSearcher(const Jumper& jumper)
      : jumper_(jumper), nodes_(jumper.keys()), landings_(jumper.scanner.most_landings()) {}

  void warm() override { nodes_.warm(); }

  void solve(const Query& query, Solution& solution, Trace* trace) override {
    const Cell goal = query.goals.front();
    const WholeLengths& lengths = jumper_.lengths;
    const auto straight = static_cast<double>(lengths.straight);
    const Scale scale{straight, static_cast<double>(lengths.diagonal), jumper_.scanner.grid().cheapest() / straight};
    // Pruning by the direction of arrival is only complete if nodes end up with their least cost.
    nodes_.reset(true);
    JumpExpander<Jumper> expander(jumper_, nodes_, landings_.data(), goal);
    const Node root = expander.plant(jumper_.start_key(query.start), query.start);
    const auto is_goal = [&](Node node) { return expander.cell(node) == goal; };
    with_observer(query, trace, scale.unit, [&](auto& observer) {
      if (jumper_.heuristic == exact_heuristic(jumper_.rules)) {
        buckets_.reset(Ties::kDeep, kUsualRise * lengths.straight);
        const LinearEstimate estimate(lengths.straight, lengths.diagonal - lengths.straight, goal);
        BestFirst(expander, buckets_, estimate, observer).solve(root, is_goal, solution);
      } else {
        heap_.reset(Ties::kDeep);
        const GoalSet goals(query);
        const GoalSetEstimate<uint64_t> estimate(Norm(jumper_.heuristic, jumper_.rules, scale), goals);
        BestFirst(expander, heap_, estimate, observer).solve(root, is_goal, solution);
      }
    });
  }

 private:
  /// In cells. Few jumps raise f by more, and the buckets stay narrow enough for cluttered maps.
  static constexpr uint64_t kUsualRise = 480;

  const Jumper& jumper_;
  GraphNodes<uint64_t> nodes_;
  std::vector<Landing> landings_;
  BucketQueue buckets_;
  HeapQueue heap_;
};

}  // namespace gridpath
