#include "search/sweep/relaxer.hpp"

#include "search/sweep/kernel.hpp"

namespace gridpath {
namespace {

/// Whether a route can grow so dear that adding a step would leave its cost as it was.
bool may_lose_steps(const World& world) {
  const Grid& grid = world.grid();
  const double dearest_route =
      static_cast<double>(grid.cells()) * (grid.dearest() * world.rules().diagonal_progress_cost() + world.links().dearest());
  return dearest_route * 0x1p-51 > grid.cheapest();
}

TileRelaxer::Payment payment_in(const World& world, Flow flow) {
  using Payment = TileRelaxer::Payment;
  if (world.has_slopes() || may_lose_steps(world)) return Payment::kGeneral;
  if (world.has_mean_costs()) return Payment::kMean;
  return flow == Flow::kForward || world.grid().uniform() ? Payment::kEntered : Payment::kLeft;
}

[[gnu::flatten, gnu::noinline]] TileRelaxer::Relaxed sweep_by_twos(const TileRelaxer& relaxer, Plane& g,
                                                                   const Window& window, Lines fallen, Lines origin) {
  return TileKernel<2>(relaxer, window).sweep(g, fallen, origin);
}
[[gnu::flatten, gnu::noinline]] void find_parents_by_twos(const TileRelaxer& relaxer, Tile& tile, const Window& window) {
  TileKernel<2>(relaxer, window).find_parents(tile);
}

#ifdef __x86_64__
bool has_four_lanes() { return __builtin_cpu_supports("avx2") && !TileRelaxer::keeps_to_baseline; }

[[gnu::flatten, gnu::target("avx2")]] TileRelaxer::Relaxed sweep_by_fours(const TileRelaxer& relaxer, Plane& g,
                                                                          const Window& window, Lines fallen,
                                                                          Lines origin) {
  return TileKernel<4>(relaxer, window).sweep(g, fallen, origin);
}
[[gnu::flatten, gnu::target("avx2")]] void find_parents_by_fours(const TileRelaxer& relaxer, Tile& tile,
                                                                 const Window& window) {
  TileKernel<4>(relaxer, window).find_parents(tile);
}
#endif

/// The directions in which a cell of a window has neighbours in it, by its place along one axis.
unsigned inward(int place, int size, Direction back) {
  return ~((place == 0 ? against(opposite(back)) : 0U) | (place == size - 1 ? against(back) : 0U));
}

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

TileRelaxer::TileRelaxer(const World& world, Flow flow)
    : world_(&world), flow_(flow), payment_(payment_in(world, flow)) {}

TileRelaxer::Relaxed TileRelaxer::sweep(Plane& g, const Window& window, Lines fallen, Lines origin) const {
#ifdef __x86_64__
  if (has_four_lanes()) return sweep_by_fours(*this, g, window, fallen, origin);
#endif
  return sweep_by_twos(*this, g, window, fallen, origin);
}

void TileRelaxer::find_parents(Tile& tile, const Window& window) const {
#ifdef __x86_64__
  if (has_four_lanes()) return find_parents_by_fours(*this, tile, window);
#endif
  find_parents_by_twos(*this, tile, window);
}

/// Bellman and Ford's algorithm, with a queue.
[[gnu::flatten]] TileRelaxer::Relaxed TileRelaxer::walk(Plane& g, const Window& window, Lines fallen,
                                                        std::vector<Cell>* expanded) const {
  const World& world = *world_;
  const Grid& grid = world.grid();
  // A cell is 16 times its row plus its column, and waits at most once, so a ring of 256 never overflows.
  std::array<uint8_t, 256> ring;
  std::array<uint16_t, kTileSide> waits{};
  uint32_t head = 0;
  uint32_t tail = 0;
  const auto push = [&](int row, int col) {
    ring[tail % ring.size()] = static_cast<uint8_t>(row * kTileSide + col);
    tail += ~waits[row] >> col & 1;
    waits[row] |= 1 << col;
  };
  for (const int row : BitsIn(fallen.rows)) {
    for (const int col : BitsIn(fallen.cols)) {
      if (g.at(row, col) < HUGE_VAL) push(row, col);
    }
  }
  Lines changed{};
  while (head != tail) {
    const int row = ring[head % ring.size()] / kTileSide;
    const int col = ring[head++ % ring.size()] % kTileSide;
    waits[row] &= ~(1 << col);
    const Cell cell = window.cell(row, col);
    if (expanded != nullptr) expanded->push_back(cell);
    const unsigned open = grid.open_neighbours(cell) & inward(row, window.rows, kNorth) & inward(col, window.cols, kWest);
    const double here = g.at(row, col);
    world.for_each_move_among(cell, open, flow_, [&](const World::Step& step) {
      const int next_row = step.cell.row() - window.corner.row();
      const int next_col = step.cell.col() - window.corner.col();
      const double there = after_step(here, step.cost);
      if (!(there < g.at(next_row, next_col))) return;
      g.at(next_row, next_col) = there;
      changed |= Lines::through(next_row, next_col);
      push(next_row, next_col);
    });
  }
  return {changed, head};
}

bool TileRelaxer::is_mostly_corridors(const Window& window) const {
  const Grid& grid = world_->grid();
  constexpr uint8_t kSquare = bit(kEast) | bit(kSouth) | bit(kSouthEast);
  std::array<uint8_t, kTileSide> open{};
  std::array<uint8_t, kTileSide> in_squares{};
  for (int row = 0; row < window.rows; ++row) {
    const size_t first = grid.index(window.cell(row, 0));
    for (int col = 0; col < kTileSide; ++col) {
      const uint8_t is_open = grid.kinds()[first + col] != Grid::kWallKind ? 1 : 0;
      open[col] += is_open;
      in_squares[col] += is_open & ((grid.neighbours()[first + col] & kSquare) == kSquare ? 1 : 0);
    }
  }
  int balance = 0;
  for (int col = 0; col < window.cols; ++col) balance += open[col] - 4 * in_squares[col];
  return balance > 0;
}

}  // namespace gridpath
