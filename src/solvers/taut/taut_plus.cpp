// The shortest line on a stored visibility graph: by its hub labels or else by a search, with landmarks for h.
#include "solvers/factories.hpp"
#include "solvers/taut/label_search.hpp"
#include "solvers/taut/visibility_graph.hpp"

namespace gridpath {

namespace {

class TautPlusSearcher final : public Searcher {
  static constexpr size_t kMostEnds = 64;

 public:
  explicit TautPlusSearcher(const VisibilityGraph& graph)
      : graph_(graph), scanner_(graph.grid, graph.walls), nodes_(graph.keys()), sees_end_(graph.keys()) {
    if (graph.is_labelled()) by_labels_.emplace(graph);
  }

  void warm() override { nodes_.warm(); }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    const std::vector<Corner> ends = ends_of(leg, graph_.grid);
    const DistanceToEnds distance(ends, graph_.grid);
    if (by_labels_ && ends.size() <= kMostEnds && !leg.budget.is_limited())
      return by_labels_->solve({leg.start, leg.anchor}, ends, distance, solution, trace);

    const auto is_joined = [&](Corner end) { return graph_.components.get().joined(leg.start, end.cell); };
    if (std::ranges::none_of(ends, is_joined)) return;

    aim(ends, {leg.start, leg.anchor});
    // Floats leave h a little inconsistent.
    nodes_.reset(true);
    const auto estimate = [&](uint32_t key, Vertex at) {
      return key < VisibilityGraph::kFirstKey || !is_aimed_
                 ? distance(at)
                 : std::max(distance(at), bound_.from(graph_.distances(key)));
    };
    search_line(graph_.grid, *this, nodes_, open_, estimate, leg, ends, solution, trace);
  }

  // It is the search's graph too.
  [[nodiscard]] bool may_see_end(uint32_t key) const { return !is_aimed_ || sees_end_[key] != 0; }
  void for_each_around(Corner start, auto visit) {
    for (const Corner corner : scanner_.around(start)) visit(corner, graph_.key_of(corner));
  }
  void for_each_in(const Cone& cone, uint32_t key, auto visit) {
    graph_.for_each_in(cone, key, scanner_, [&](uint32_t next, bool is_dead_end) {
      if (!is_dead_end || may_see_end(next)) visit(graph_.corner(next), next);
    });
  }

 private:
  /// A line that is not straight ends by way of a corner that an end sees.
  void aim(std::span<const Corner> ends, Corner start) {
    for (const uint32_t key : marked_) sees_end_[key] = 0;
    marked_.clear();
    is_aimed_ = ends.size() <= kMostEnds && (ends.size() > 1 || !is_clear(graph_.grid, start, ends[0]));
    if (!is_aimed_) return;

    bound_ = {};
    for (const Corner end : ends) {
      for (const Corner corner : scanner_.around(end)) {
        const uint32_t key = marked_.emplace_back(graph_.key_of(corner));
        sees_end_[key] = 1;
        bound_.add(graph_.distances(key), length_between(corner.vertex(), end.vertex()));
      }
    }
  }

  const VisibilityGraph& graph_;
  CornerScanner scanner_;
  LineTable nodes_;
  BucketQueue open_;
  std::optional<LabelSearch> by_labels_;
  /// False where the ends are too many to scan, or the one end is in sight.
  bool is_aimed_ = false;
  std::vector<uint8_t> sees_end_;
  std::vector<uint32_t> marked_;
  BoundToEnds bound_;
};

}  // namespace

std::unique_ptr<PathSolver> make_taut_plus(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<SolverOf<VisibilityGraph, TautPlusSearcher>>(setup, preparation);
}

}  // namespace gridpath
