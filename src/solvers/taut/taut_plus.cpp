// The shortest line on a stored visibility graph, with the landmarks' bounds (Goldberg and Harrelson, 2005) for h.
#include "solvers/factories.hpp"
#include "solvers/taut/visibility_graph.hpp"

namespace gridpath {

namespace {

class TautPlusSearcher final : public Searcher {
  static constexpr size_t kLandmarks = VisibilityGraph::kLandmarks;

 public:
  explicit TautPlusSearcher(const VisibilityGraph& graph)
      : graph_(graph), scanner_(graph.grid, graph.walls), nodes_(graph.keys()), sees_end_(graph.keys()) {}

  void warm() override { nodes_.warm(); }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    const std::vector<Corner> ends = ends_of(leg, graph_.grid);
    const auto is_joined = [&](Corner end) { return graph_.components.get().joined(leg.start, end.cell); };
    if (std::ranges::none_of(ends, is_joined)) return;

    const DistanceToEnds distance(ends);
    aim(ends, {leg.start, leg.anchor});
    // Floats leave h a little inconsistent.
    nodes_.reset(true);
    const auto estimate = [&](uint32_t key, Vertex at) {
      return key < VisibilityGraph::kFirstKey || !is_aimed_ ? distance(at) : std::max(distance(at), bound(key));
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
  using Floats = float __attribute__((vector_size(16)));

  /// A line that is not straight ends by way of a corner that an end sees.
  void aim(std::span<const Corner> ends, Corner start) {
    constexpr size_t kMostEnds = 64;
    for (const uint32_t key : marked_) sees_end_[key] = 0;
    marked_.clear();
    LineWalker walker(graph_.grid, start.cell, start.vertex());
    is_aimed_ =
        ends.size() <= kMostEnds && (ends.size() > 1 || !walker.go_to(ends[0].vertex()) || !walker.enter(ends[0].cell));
    if (!is_aimed_) return;

    beyond_.fill(1e30F);
    before_.fill(-1e30F);
    for (const Corner end : ends) {
      for (const Corner corner : scanner_.around(end)) {
        const uint32_t key = marked_.emplace_back(graph_.key_of(corner));
        sees_end_[key] = 1;
        const auto rest = static_cast<float>(length_between(corner.vertex(), end.vertex()));
        const VisibilityGraph::Distances& own = graph_.distances(key);
        for (size_t at = 0; at < kLandmarks; ++at) {
          beyond_[at] = std::min(beyond_[at], own[at] + rest);
          before_[at] = std::max(before_[at], own[at] - rest);
        }
      }
    }
    // Each float is out by up to 2^-24 of itself.
    for (size_t at = 0; at < kLandmarks; ++at) {
      const float slack = beyond_[at] * 0x1p-21F;
      beyond_[at] -= slack;
      before_[at] += slack + std::abs(before_[at]) * 0x1p-21F;
    }
  }

  [[nodiscard]] double bound(uint32_t key) const {
    const auto four = [](const auto& numbers, size_t at) {
      Floats floats;
      std::memcpy(&floats, &numbers[at], sizeof floats);
      return floats;
    };
    Floats best{};
    for (size_t at = 0; at < kLandmarks; at += 4) {
      const Floats own = four(graph_.distances(key).bits, at);
      const Floats ahead = four(beyond_, at) - own;
      const Floats behind = own - four(before_, at);
      best = best < ahead ? ahead : best;
      best = best < behind ? behind : best;
    }
    return std::max(std::max(best[0], best[1]), std::max(best[2], best[3])) * (1 - 0x1p-21);
  }

  const VisibilityGraph& graph_;
  CornerScanner scanner_;
  LineTable nodes_;
  HeapQueue open_;
  /// False where the ends are too many to scan, or the one end is in sight.
  bool is_aimed_ = false;
  std::vector<uint8_t> sees_end_;
  std::vector<uint32_t> marked_;
  /// For each landmark, over the corners that see an end: the least of its distance plus the rest of the way, and the
  /// most of its distance less that.
  std::array<float, kLandmarks> beyond_{};
  std::array<float, kLandmarks> before_{};
};

}  // namespace

std::unique_ptr<PathSolver> make_taut_plus(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<SolverOf<VisibilityGraph, TautPlusSearcher>>(setup, preparation);
}

}  // namespace gridpath
