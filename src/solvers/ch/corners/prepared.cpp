#include "solvers/ch/corners/prepared.hpp"

#include "solvers/index_file.hpp"

namespace gridpath {
namespace {

struct ChTables {
  Hierarchy hierarchy;
  Labels labels;

  void each(auto visit) { hierarchy.each(visit), labels.each(visit); }
};

class SubgoalGraph final : public CornerGraph {
 public:
  explicit SubgoalGraph(const Subgoals& subgoals) : subgoals_(subgoals) {}

  [[nodiscard]] size_t size() const override { return subgoals_.corners().size(); }
  [[nodiscard]] Cell cell(uint32_t node) const override { return subgoals_.corners()[node]; }
  void list_arcs(uint32_t node, std::vector<Arc>& arcs) const override {
    subgoals_.for_each_neighbour(cell(node), [&, own = cell(node)](Cell other) {
      arcs.push_back({static_cast<double>(subgoals_.lengths().between(own, other)), subgoals_.corners().number(other),
                      kAbsent, Subgoals::first_steps(own, other), Subgoals::first_steps(other, own)});
    });
  }
  [[nodiscard]] uint16_t wasteful_steps(uint32_t node, uint16_t steps_back) const override {
    return subgoals_.wasteful_steps(cell(node), steps_back);
  }

 private:
  const Subgoals& subgoals_;
};

}  // namespace

Ch::Ch(const SolverSetup& setup, const Preparation& preparation)
    : has_diagonals(setup.rules.diagonals()), subgoals(setup.grid, setup.rules) {
  const auto all_fit = [&](const ChTables& stored) {
    return stored.hierarchy.fits(setup.grid, subgoals.corners().size()) && stored.labels.fits(stored.hierarchy);
  };
  const auto tables = load_or_build<ChTables>("ch", setup, preparation.index, all_fit, [&] {
    const Hierarchy built = contract(SubgoalGraph(subgoals), preparation);
    const double longest = static_cast<double>(setup.grid.cells()) * static_cast<double>(subgoals.lengths().diagonal);
    // The climb to a label must fit its numbers too.
    return ChTables{
        built, make_labels(built, longest < Labels::kTooLong ? preparation : Preparation{.most_label_entries = 0})};
  });
  hierarchy = tables.hierarchy;
  labels = tables.labels;
}

}  // namespace gridpath
