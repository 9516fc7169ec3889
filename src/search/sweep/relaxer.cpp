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
  if (world.has_slopes() || !world.has_unit_steps() || may_lose_steps(world, highest_root)) return Payment::kGeneral;
  if (world.has_mean_costs()) return Payment::kMean;
  return flow == Flow::kForward || world.grid().uniform() ? Payment::kEntered : Payment::kLeft;
}

[[gnu::flatten, gnu::noinline]] TileRelaxer::Relaxed sweep_by_twos(const TileRelaxer& relaxer, Tile& tile,
                                                                   const Window& window, TileLines fallen,
                                                                   TileLines origin, bool finds_parents) {
  return TileKernel<2>(relaxer, window).run(tile, fallen, origin, finds_parents);
}

#ifdef __x86_64__
[[gnu::flatten, gnu::target("avx2")]] TileRelaxer::Relaxed sweep_by_fours(const TileRelaxer& relaxer, Tile& tile,
                                                                          const Window& window, TileLines fallen,
                                                                          TileLines origin, bool finds_parents) {
  return TileKernel<4>(relaxer, window).run(tile, fallen, origin, finds_parents);
}
#endif

}  // namespace

[[gnu::noinline]] bool bar_steps(const World& world, Flow flow, const Window& window, Plane& barred) {
  const Grid& grid = world.grid();
  const uint8_t* const arrows = world.has_arrows() ? world.topography().barred->data() : nullptr;
  const Links::Sides* const sides = world.links().sides();
  bool any = false;
  // For the step that is walked this way, into a cell or out of it.
  const auto check = [&](int row, int col, Direction walked, bool is_inward) {
    const Cell cell = window.cell(row, col);
    const Direction facing = is_inward ? opposite(walked) : walked;
    const Direction aside = is_knight(walked) ? facing : world.on_grid(world.site_of(cell).shifted, facing);
    const int other_row = row + kRowStep[aside];
    const int other_col = col + kColStep[aside];
    if (other_row < 0 || other_row >= window.rows || other_col < 0 || other_col >= window.cols) return;
    const size_t here = grid.index(cell);
    const size_t there = grid.index(moved(cell, aside));
    if (is_inward ? world.is_unbarred(there, here, walked) : world.is_unbarred(here, there, walked)) return;
    if (!std::exchange(any, true)) barred = {};
    const bool search_enters = is_inward == (flow == Flow::kForward);
    double& mask = search_enters ? barred.at(row, col) : barred.at(other_row, other_col);
    mask = std::bit_cast<double>(std::bit_cast<uint64_t>(mask) | bit(search_enters ? aside : opposite(aside)));
  };
  constexpr unsigned kAllDiagonals = 0xF0;
  const auto check_all = [&](int row, int col, unsigned ways, bool is_inward) {
    for (const Direction walked : DirectionsIn(ways)) check(row, col, walked, is_inward);
  };
  const unsigned knights = world.rules().knights() ? kKnightMoves : 0;
  const auto check_cell = [&](int row, int col) {
    check_all(row, col, knights, false);
    const size_t index = grid.index(window.cell(row, col));
    const unsigned by_arrow = arrows != nullptr ? arrows[index] : 0;
    const Links::Sides own = sides != nullptr ? sides[index] : Links::Sides{};
    if ((by_arrow | own.replaced | own.shut_in) == 0) return;
    const unsigned outward = by_arrow | own.replaced | (own.shut_out != 0 ? kAllDiagonals : 0);
    const unsigned inward = by_arrow | (own.shut_in != 0 ? kAllDiagonals : 0);
    check_all(row, col, outward & world.geometry().directions(), false);
    check_all(row, col, inward & world.geometry().directions(), true);
  };
  for (int row = 0; row < window.rows; ++row) {
    for (int col = 0; col < window.cols; ++col) check_cell(row, col);
  }
  return any;
}

TileRelaxer::TileRelaxer(const World& world, Flow flow, double highest_root)
    : world_(&world), flow_(flow), payment_(payment_in(world, flow, highest_root)) {}

TileRelaxer::Relaxed TileRelaxer::sweep(Tile& tile, const Window& window, TileLines fallen, TileLines origin,
                                        bool finds_parents) const {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && !keeps_to_baseline)
    return sweep_by_fours(*this, tile, window, fallen, origin, finds_parents);
#endif
  return sweep_by_twos(*this, tile, window, fallen, origin, finds_parents);
}

}  // namespace gridpath
