// The shortest line with nothing prepared: each corner is scanned when the search comes to it, and only in its cone.
#include "solvers/factories.hpp"
#include "solvers/taut/line_search.hpp"

namespace gridpath {

namespace {

struct Taut {
  explicit Taut(const SolverSetup& setup) : grid(setup.grid), walls(grid) {}

  bool follow_edit(Cell cell) {
    walls.set(cell, grid.open(cell));
    return true;
  }

  const Grid& grid;
  WallBits walls;
};

class TautSearcher final : public Searcher {
 public:
  explicit TautSearcher(const Taut& taut)
      : grid_(taut.grid), scanner_(grid_, taut.walls), nodes_(grid_.index_count()) {}

  void warm() override { nodes_.warm(); }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    const std::vector<Corner> ends = ends_of(leg, grid_);
    const DistanceToEnds distance(ends, grid_);
    nodes_.reset(false);
    search_line(
        grid_, *this, nodes_, open_, [&](uint32_t /*key*/, Vertex at) { return distance(at); }, leg, ends, solution,
        trace);
  }

  // It is the search's graph too.
  static bool may_see_end(uint32_t /*key*/) { return true; }
  void for_each_around(Corner start, auto visit) {
    for (const Corner corner : scanner_.around(start)) visit(corner, key_of(corner));
  }
  void for_each_in(const Cone& cone, uint32_t /*key*/, auto visit) {
    for (const Corner corner : scanner_.in(cone)) visit(corner, key_of(corner));
  }

 private:
  [[nodiscard]] uint32_t key_of(Corner corner) const { return static_cast<uint32_t>(grid_.index(corner.cell_below())); }

  const Grid& grid_;
  CornerScanner scanner_;
  LineTable nodes_;
  BucketQueue open_;
};

}  // namespace

std::unique_ptr<PathSolver> make_taut(const SolverSetup& setup, const Preparation& /*preparation*/) {
  return std::make_unique<SolverOf<Taut, TautSearcher>>(setup);
}

}  // namespace gridpath
