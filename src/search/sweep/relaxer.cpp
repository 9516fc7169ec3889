#include "search/sweep/relaxer.hpp"

#include "search/sweep/kernel.hpp"

namespace gridpath {
namespace {

/// Whether a route can grow so dear that adding a step would change its cost by no more than rounding does.
bool may_lose_steps(const World& world, double highest_root) {
  const Grid& grid = world.grid();
  const double dearest_route =
      highest_root + static_cast<double>(grid.cells()) *
                         (grid.dearest() * world.rules().diagonal_progress_cost() + world.links().dearest());
  return dearest_route * 4 * kRoundingError > grid.cheapest();
}

TileRelaxer::Payment payment_in(const World& world, Flow flow, double highest_root) {
  using Payment = TileRelaxer::Payment;
  if (world.has_slopes() || may_lose_steps(world, highest_root)) return Payment::kGeneral;
  if (world.has_mean_costs()) return Payment::kMean;
  return flow == Flow::kForward || world.grid().uniform() ? Payment::kEntered : Payment::kLeft;
}

[[gnu::flatten, gnu::noinline]] TileRelaxer::Relaxed sweep_by_twos(const TileRelaxer& relaxer, Tile& tile, const Window& window, Lines fallen, Lines origin, bool finds_parents) {
  return TileKernel<2>(relaxer, window).run(tile, fallen, origin, finds_parents);
}

#ifdef __x86_64__
[[gnu::flatten, gnu::target("avx2")]] TileRelaxer::Relaxed sweep_by_fours(const TileRelaxer& relaxer, Tile& tile, const Window& window, Lines fallen, Lines origin, bool finds_parents) {
  return TileKernel<4>(relaxer, window).run(tile, fallen, origin, finds_parents);
}
#endif

}  // namespace

[[gnu::noinline]] bool bar_steps(const World& world, Flow flow, const Window& window, Plane& barred) {
  const Grid& grid = world.grid();
  const uint8_t* const arrows = world.topography().barred->data();
  bool any = false;
  const auto bar = [&](int row, int col, Direction from) {
    if (row < 0 || row >= kTileSide || col < 0 || col >= kTileSide) return;
    if (!std::exchange(any, true)) barred = {};
    barred.at(row, col) = std::bit_cast<double>(std::bit_cast<uint64_t>(barred.at(row, col)) | bit(from));
  };
  for (int row = 0; row < window.rows; ++row) {
    for (int col = 0; col < window.cols; ++col) {
      const Cell cell = window.cell(row, col);
      for (const Direction walked : DirectionsIn(arrows[grid.index(cell)] & world.geometry().directions())) {
        const Direction searched = flow == Flow::kForward ? walked : opposite(walked);
        const size_t shifted = world.site_of(cell).shifted;
        const Direction out = world.on_grid(shifted, searched);
        bar(row, col, world.on_grid(shifted, opposite(searched)));
        bar(row + kRowStep[out], col + kColStep[out], opposite(out));
      }
    }
  }
  return any;
}

TileRelaxer::TileRelaxer(const World& world, Flow flow, double highest_root)
    : world_(&world), flow_(flow), payment_(payment_in(world, flow, highest_root)) {}

TileRelaxer::Relaxed TileRelaxer::sweep(Tile& tile, const Window& window, Lines fallen, Lines origin, bool finds_parents) const {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && !keeps_to_baseline) return sweep_by_fours(*this, tile, window, fallen, origin, finds_parents);
#endif
  return sweep_by_twos(*this, tile, window, fallen, origin, finds_parents);
}

}  // namespace gridpath
