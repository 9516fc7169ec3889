#pragma once

#include "search/best_first.hpp"
#include "search/bucket_queue.hpp"
#include "search/waypoint_table.hpp"
#include "solvers/jump/goal_spotter.hpp"
#include "solvers/path_solver.hpp"

namespace gridpath {

/// What online and stored jump point search share.
struct JumpSetup {
  explicit JumpSetup(const SolverSetup& setup)
      : rules(setup.rules),
        heuristic(setup.tuning.heuristic.value_or(exact_heuristic(rules))),
        lengths(rules),
        scanner(setup.grid, rules) {}

  Rules rules;
  Heuristic heuristic;
  WholeLengths lengths;
  ScanningJumper scanner;
};

/// A way to cast the rays of a node. `cast` calls `found(cell, key, note)` for each jump point that they lead to, and
/// that node gets its note back when its own turn comes. `kStartNote` is the start's.
template <class J>
concept Jumper = std::derived_from<J, JumpSetup> &&
                 requires(const J jumper, Cell cell, typename WaypointTable<uint64_t, typename J::Note>::State from,
                          Landing* room, RayLengths lengths, void found(Cell, uint32_t, typename J::Note)) {
                   { jumper.keys() } -> std::same_as<size_t>;
                   { jumper.start_key(cell) } -> std::same_as<uint32_t>;
                   { jumper.goal_key(cell) } -> std::same_as<uint32_t>;
                   { J::kStartNote } -> std::convertible_to<typename J::Note>;
                   jumper.cast(from, room, lengths, found);
                 };

template <Jumper J>
class JumpExpander : public WaypointExpander<uint64_t, typename J::Note> {
 public:
  using Note = typename J::Note;

  /// `spotter` is null where the goal is one cell.
  JumpExpander(const J& jumper, WaypointTable<uint64_t, Note>& nodes, Landing* landings, Cell goal,
               GoalSpotter* spotter)
      : WaypointExpander<uint64_t, Note>(nodes),
        jumper_(jumper),
        landings_(landings),
        lengths_(jumper.lengths),
        goal_(goal),
        spotter_(spotter) {}

  template <class Visit>
  void expand(Node node, Visit visit) {
    const auto here = this->nodes()[node];
    const auto found = [&](Cell cell, uint32_t key, Note note) {
      this->offer({here.g + lengths_.between(here.cell, cell), cell, node, key, note, false}, visit);
    };
    RayLengths reach{};
    jumper_.cast(here, landings_, reach, found);
    const auto goals = spotter_ != nullptr ? spotter_->spot(here.cell, reach)
                                           : std::span<const Cell>(&goal_, passes_goal(here.cell, reach) ? 1 : 0);
    for (const Cell goal : goals) found(goal, jumper_.goal_key(goal), Note{});
  }

  [[gnu::noinline]] void trace_route(Node last, Solution& solution) const {
    const std::vector<Node>& chain = this->nodes().chain_to(last);
    RouteWriter writer(solution.route, this->cell(chain.front()));
    for (const Node node : std::span(chain).subspan(1))
      writer.add(jumper_.scanner.runs(writer.end(), this->cell(node)));
  }

 private:
  /// Scans do not look for the goal. Only one ray can lead to it, so that one is asked afterwards.
  [[nodiscard]] bool passes_goal(Cell from, const RayLengths& reach) const {
    const Runs runs = jumper_.scanner.runs(from, goal_);
    if (reach[runs.first_steps > 0 ? runs.first : runs.second] < std::max(runs.first_steps, 1U)) return false;
    if (runs.second_steps == 0) return true;
    const Cell turn = runs.first_steps > 0 ? moved(from, runs.first, runs.first_steps) : from;
    return jumper_.scanner.bit_rows()[runs.second].scan(turn).reach >= runs.second_steps;
  }

  const J& jumper_;
  Landing* landings_;
  WholeLengths lengths_;
  Cell goal_;
  GoalSpotter* spotter_;
};

template <Jumper J>
class JumpSearcher final : public Searcher {
 public:
  explicit JumpSearcher(const J& jumper)
      : jumper_(jumper), nodes_(jumper.keys()), landings_(jumper.scanner.most_landings()) {}

  void warm() override { nodes_.warm(); }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    const Cell goal = leg.goals.front();
    const WholeLengths& lengths = jumper_.lengths;
    const auto straight = static_cast<double>(lengths.straight);
    const Scale scale{straight, static_cast<double>(lengths.diagonal), jumper_.scanner.grid().cheapest() / straight};
    // Pruning by the direction of arrival is only complete if nodes end up with their least cost.
    nodes_.reset(true);
    const GoalSet goals(leg, jumper_.scanner.grid());
    const auto search = [&](GoalSpotter* spotter, auto& open, const auto& estimate, auto& observer) {
      JumpExpander<J> expander(jumper_, nodes_, landings_.data(), goal, spotter);
      const Node root = expander.plant(jumper_.start_key(leg.start), leg.start, 0, J::kStartNote);
      const auto is_goal = [&](Node node) {
        return spotter == nullptr ? expander.cell(node) == goal : goals.contains(expander.cell(node));
      };
      BestFirst(expander, open, estimate, observer).solve(root, is_goal, solution);
    };
    buckets_.reset(Ties::kDeep, kUsualRise * lengths.straight);
    if (goals.is_one_cell() && jumper_.heuristic == exact_heuristic(jumper_.rules)) {
      const LinearEstimate estimate(lengths.straight, lengths.diagonal - lengths.straight, goal);
      return with_observer(leg, trace, scale.unit,
                           [&](auto& observer) { search(nullptr, buckets_, estimate, observer); });
    }
    std::optional<GoalSpotter> spotter;
    if (!goals.is_one_cell()) spotter.emplace(jumper_.scanner, goals);
    const GoalSetEstimate<uint64_t> estimate(Norm(jumper_.heuristic, jumper_.rules, scale), goals);
    SearchObserver observer(leg, trace, scale.unit);
    in_one_piece([&] { search(spotter ? &*spotter : nullptr, buckets_, estimate, observer); });
  }

 private:
  /// In cells. Few jumps raise f by more, and the buckets stay narrow enough for cluttered maps.
  static constexpr uint64_t kUsualRise = 480;

  const J& jumper_;
  WaypointTable<uint64_t, typename J::Note> nodes_;
  std::vector<Landing> landings_;
  BucketQueue buckets_;
};

}  // namespace gridpath
