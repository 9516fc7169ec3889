// The relaxer's way through corridors and clutter, where few of a vector's lanes would have work.

#include <cstring>

#include "search/sweep/relaxer.hpp"

namespace gridpath {
namespace {

constexpr int kTileCells = kTileSide * kTileSide;

/// A cell of a tile, by 16 times its row plus its column.
struct CellOfTile {
  TileLines lines;
  uint16_t slot;
  /// The directions that stay in the tile.
  uint8_t inward;
};

constexpr auto kCellsOfTile = [] {
  const auto outward = [](int place, Direction back) {
    return (place == 0 ? against(opposite(back)) : 0) | (place == kLastLine ? against(back) : 0);
  };
  std::array<CellOfTile, kTileCells> cells{};
  for (int row = 0; row < kTileSide; ++row) {
    for (int col = 0; col < kTileSide; ++col) {
      cells[row * kTileSide + col] = {TileLines::through(row, col),
                                      static_cast<uint16_t>(row * kTileSide + slot_of(col)),
                                      static_cast<uint8_t>(~(outward(row, kNorth) | outward(col, kWest)))};
    }
  }
  return cells;
}();

/// Bellman and Ford's algorithm, with a queue. `for_each_move(cell, directions, offer)` calls `offer(direction,
/// cost)` for the steps in those directions on the grid.
template <class Moves>
TileRelaxer::Relaxed walk_with(Plane& plane, const Window& window, TileLines fallen, std::vector<Cell>* expanded,
                               Moves for_each_move) {
  // A byte for each direction. A shift is quicker than a table, and each step of a corridor waits for the last.
  constexpr auto kSteps = std::bit_cast<uint64_t>(std::array<int8_t, 8>{-16, 1, 16, -1, -15, 17, 15, -17});
  double* const g = plane.rows.front().data();
  // A cell waits at most once, so the ring never overflows. While it does, it has directions that are worth trying.
  std::array<uint8_t, 2 * kTileCells> ring;  // NOLINT(*-member-init)
  std::array<uint8_t, kTileCells> onward{};
  uint32_t head = 0;
  uint32_t tail = 0;
  for (const int row : BitsIn(fallen.rows)) {
    for (const int col : BitsIn(fallen.cols)) {
      if (plane.at(row, col) < HUGE_VAL) onward[ring[tail++] = row * kTileSide + col] = 0xFF;
    }
  }
  uint32_t changed = 0;
  // As in a sweep of the rows, a cell counts once for a visit.
  std::array<bool, kTileCells> was_expanded{};
  uint32_t count = 0;
  while (head != tail) {
    const int cell = ring[head++ % ring.size()];
    const int row = cell / kTileSide;
    const int col = cell % kTileSide;
    const bool is_new = !std::exchange(was_expanded[cell], true);
    count += is_new ? 1 : 0;
    if (expanded != nullptr && is_new) expanded->push_back(window.cell(row, col));
    const unsigned on_floor = row == window.rows - 1 ? ~against(kNorth) : ~0;
    const unsigned directions = std::exchange(onward[cell], 0) & kCellsOfTile[cell].inward & on_floor;
    const double here = g[kCellsOfTile[cell].slot];
    for_each_move(cell, directions, [&](Direction direction, double cost) {
      const uint8_t next = cell + (kSteps >> 8 * direction);
      const double offered = after_step(here, cost);
      double& kept = g[kCellsOfTile[next].slot];
      const uint32_t if_lower = offered < kept ? ~0U : 0;
      kept = std::min(kept, offered);
      changed |= kCellsOfTile[next].lines.bits() & if_lower;
      ring[tail % ring.size()] = next;
      tail += if_lower & (onward[next] == 0 ? 1 : 0);
      onward[next] |= ~bit(opposite(direction)) & if_lower;
    });
  }
  return {std::bit_cast<TileLines>(changed), count};
}

}  // namespace

[[gnu::flatten]] TileRelaxer::Relaxed TileRelaxer::walk(Plane& g, const Window& window, TileLines fallen,
                                                        std::vector<Cell>* expanded) const {
  const World& world = *world_;
  const Grid& grid = world.grid();
  if (world.has_bars() || world.has_slopes() || world.geometry().is_hex() || !world.has_unit_steps()) {
    return walk_with(g, window, fallen, expanded, [&](int own, unsigned directions, auto offer) {
      const Cell cell = window.cell(own / kTileSide, own % kTileSide);
      world.for_each_move_among(cell, directions, flow_,
                                [&](const World::Step& step) { offer(direction_between(cell, step.cell), step.cost); });
      // The sweep takes every link afterwards, and notes the parents. It could not tell them along a free one.
      const double here = g.at(own / kTileSide, own % kTileSide);
      world.for_each_link(cell, flow_, [&](const World::Step& step) {
        const Direction toward = direction_between(cell, step.cell);
        if (moved(cell, toward) == step.cell && (directions & bit(toward)) != 0 &&
            after_step(here, 0) < here + step.cost)
          offer(toward, step.cost);
      });
    });
  }
  const auto& legal = world.legal_moves()[0];
  const std::array lengths{1.0, world.rules().diagonal_cost};
  const size_t first = grid.index(window.corner);
  const ptrdiff_t stride = grid.offset(kSouth);
  std::array<uint8_t, kTileCells> neighbours{};
  for (int row = 0; row < window.rows; ++row)
    std::memcpy(&neighbours[ptrdiff_t{row} * kTileSide], grid.neighbours() + first + row * stride, kTileSide);
  if (grid.uniform()) {
    const std::array costs{grid.cheapest(), grid.cheapest() * lengths[1]};
    return walk_with(g, window, fallen, expanded, [&](int cell, unsigned directions, auto offer) {
      for (const Direction direction : DirectionsIn(legal[neighbours[cell]] & directions))
        offer(direction, costs[direction >> 2]);
    });
  }
  const double share = share_of_entered();
  return walk_with(g, window, fallen, expanded, [&](int cell, unsigned directions, auto offer) {
    const size_t here = first + cell / kTileSide * stride + cell % kTileSide;
    const double left = (1 - share) * grid.cost_at(here);
    for (const Direction direction : DirectionsIn(legal[neighbours[cell]] & directions))
      offer(direction, (left + share * grid.cost_at(here + grid.offset(direction))) * lengths[direction >> 2]);
  });
}

bool TileRelaxer::is_for_walking(const Window& window) const {
  if (world_->rules().knights()) return false;
  const Grid& grid = world_->grid();
  if (const Links::Sides* const sides = world_->links().sides()) {
    // In rows, each turn along links would need a visit of its own, and each turn round a thin wall a pass.
    constexpr ptrdiff_t kMostWithLinks = 96;
    ptrdiff_t linked = 0;
    for (int row = 0; row < window.rows; ++row)
      linked += std::ranges::count_if(std::span(sides + grid.index(window.cell(row, 0)), window.cols),
                                      &Links::Sides::replaced);
    if (linked > kMostWithLinks) return true;
  }
  if (grid.open_cells() == grid.cells()) return false;
  constexpr uint8_t kSquare = bit(kEast) | bit(kSouth) | bit(kSouthEast);
  std::array<uint8_t, kTileSide> open{};
  std::array<uint8_t, kTileSide> in_squares{};
  // A sample will do, with odd rows and even ones.
  for (int row = 0; row < window.rows; row += 3) {
    const size_t first = grid.index(window.cell(row, 0));
    for (int col = 0; col < kTileSide; ++col) {
      const uint8_t is_open = grid.kinds()[first + col] != Grid::kWallKind ? 1 : 0;
      open[col] += is_open;
      in_squares[col] += is_open & ((grid.neighbours()[first + col] & kSquare) == kSquare ? 1 : 0);
    }
  }
  int balance = 0;
  for (int col = 0; col < window.cols; ++col) balance += open[col] - 3 * in_squares[col];
  return balance > 0;
}

}  // namespace gridpath
