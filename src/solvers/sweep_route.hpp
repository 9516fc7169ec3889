#pragma once

#include "search/world_estimate.hpp"
#include "solvers/landmarks.hpp"

namespace gridpath {

/// A sweep from a start until no tile can beat the best goal.
class SweepRoute final : public Searcher {
 public:
  /// `landmarks` may be null, or be measured only in part.
  SweepRoute(const World& world, Heuristic heuristic, const Landmarks* landmarks);

  void warm() override { sweep_.warm(); }
  void solve(const Leg& leg, Solution& solution, Trace* trace) override;

  // The same, a little at a time. The leg outlives the search.

  void start(const Leg& leg);
  /// False if it was paused, and `solution` is as it was.
  bool advance(Solution& solution, Trace* trace, const Sweep::Pause& pause);
  void follow_edits(std::span<const Cell> cells);
  [[nodiscard]] size_t bytes() const { return sweep_.tiles().bytes(); }

 private:
  [[nodiscard]] double cost_of_link(size_t number) const;
  void aim();
  std::optional<Ending> search(Trace* trace, const Sweep::Pause& pause);
  void estimate(Cell first, Direction along, unsigned mask, Sweep::Line& h) const;
  void look_for_goals(const Window& window);
  void visit_next(Trace* trace);
  [[nodiscard]] Cell closest_cell() const;

  const World& world_;
  Heuristic heuristic_;
  const Landmarks* landmarks_;
  Sweep sweep_;
  WorldEstimate distance_;
  std::optional<LandmarkBound<double>> bound_;

  const Leg* leg_ = nullptr;
  std::optional<GoalSet> goals_;
  /// Empty unless they have costs.
  std::vector<PricedCell> priced_goals_;
  /// The end of the cheapest route so far, with its goal's cost. Nothing if it must be looked for again.
  std::optional<PricedCell> best_;
  bool needs_repair_ = false;
  /// The cheapest ground, and what each link cost, at the time of aiming.
  double pace_ = 0;
  std::vector<double> link_costs_;
};

}  // namespace gridpath
