// Picks the optimal solver whose preparation the expected queries will repay, and answers an unreachable goal from
// the connected components.

#include "grid/components.hpp"
#include "solvers/factories.hpp"
#include "solvers/jump/corner_cells.hpp"
#include "solvers/registry.hpp"

namespace gridpath {
namespace {

SolverChoice named(std::string_view name, const Rules& rules, std::optional<Heuristic> heuristic = std::nullopt) {
  std::vector<Notice> no_warnings;
  const SolverInfo* solver = &find_solver(name);
  return {solver, resolve({solver, {heuristic, {}, {}, {}}}, rules, no_warnings)};
}

/// Preparation and queries both grow with the size of a map, so the number of queries at which they break even depends
/// only on its kind. The thresholds are from `./dev bench --only auto`.
SolverChoice pick(const SolverSetup& setup, size_t queries) {
  constexpr size_t kFewQueries = 32;
  constexpr size_t kMostCellsForLandmarks = size_t{1} << 24;
  constexpr size_t kMostCornersForHierarchy = 500'000;
  const Grid& grid = setup.grid;
  const auto can = [&](std::string_view name) { return !refusal(find_solver(name), features_of(grid, setup.rules)); };
  const Components& components = setup.components.get();

  // Among scattered walls jumps are too short to pay, and a hierarchy is slow to build.
  const bool cluttered = components.islands() > grid.open_cells() / 50;
  const bool jumps_pay = can("jps") && !cluttered;
  if (queries < kFewQueries) return named(jumps_pay ? "jps" : "astar", setup.rules);

  // In a maze the distance to the goal says little, and a hierarchy is quick to build.
  const size_t corners = CornerCells(grid).size();
  const bool maze = components.islands() < corners / 500;
  // Between specks of wall every corner sees many others, and it is slowest of all.
  const bool specks = components.islands() > std::max<size_t>(100, (grid.cells() - grid.open_cells()) / 3);
  const size_t queries_for_hierarchy = maze ? 64 : specks ? 2'000'000 : cluttered ? 20'000 : 2000;
  if (can("ch") && queries >= queries_for_hierarchy && corners <= kMostCornersForHierarchy)
    return named("ch", setup.rules);

  const bool landmarks_pay = grid.cells() <= kMostCellsForLandmarks && (!grid.uniform() || queries >= 250);
  if (landmarks_pay && (maze || !jumps_pay)) return named("astar", setup.rules, Heuristic::kLandmarks);
  if (!jumps_pay) return named("astar", setup.rules);
  return named(can("jps-plus") && queries >= 300 && !maze ? "jps-plus" : "jps", setup.rules);
}

class AutoSolver final : public PathSolver {
 public:
  AutoSolver(const SolverSetup& setup, const Preparation& preparation)
      : setup_(setup),
        needed_(features_of(setup.grid, setup.rules)),

        first_choice_(pick(setup, preparation.index != nullptr ? SIZE_MAX : preparation.expected_queries)),
        fallback_choice_(named("astar", setup.rules)),
        first_(first_choice_.solver->make(setup.with(first_choice_.tuning), preparation)),
        fallback_(make_astar(setup.with(fallback_choice_.tuning), preparation)) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override { return std::make_unique<AutoSearcher>(*this); }

  [[nodiscard]] std::optional<SolverChoice> delegate(const Query& query) const override {
    return suits_first_choice(query) ? first_choice_ : fallback_choice_;
  }

  [[nodiscard]] bool is_outgrown(size_t queries) const override {
    const SolverChoice better = pick(setup_, queries);
    return better.solver != first_choice_.solver || better.tuning.heuristic != first_choice_.tuning.heuristic;
  }

  bool follow_edit(Cell cell) override {
    return needed_ == features_of(setup_.grid, setup_.rules) && first_->follow_edit(cell) &&
           fallback_->follow_edit(cell);
  }

 private:
  class AutoSearcher final : public Searcher {
   public:
    explicit AutoSearcher(const AutoSolver& solver) : solver_(solver), first_(solver.first_->searcher()) {}

    void warm() override { first_->warm(); }

    void solve(const Query& query, Solution& solution, Trace* trace) override {
      if (!is_reachable(query, solver_.setup_.grid, solver_.setup_.components.get())) return;
      if (solver_.suits_first_choice(query)) return first_->solve(query, solution, trace);
      if (!fallback_) fallback_ = solver_.fallback_->searcher();
      fallback_->solve(query, solution, trace);
    }

   private:
    const AutoSolver& solver_;
    std::unique_ptr<Searcher> first_;
    std::unique_ptr<Searcher> fallback_;
  };

  [[nodiscard]] bool suits_first_choice(const Query& query) const {
    return (features_of(query) & ~first_choice_.solver->supports) == 0;
  }

  SolverSetup setup_;
  unsigned needed_;

  SolverChoice first_choice_;
  SolverChoice fallback_choice_;
  std::unique_ptr<PathSolver> first_;
  std::unique_ptr<PathSolver> fallback_;
};

}  // namespace

std::unique_ptr<PathSolver> make_auto(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<AutoSolver>(setup, preparation);
}

}  // namespace gridpath
