#pragma once

// The inner loops of a sweep. A pass relaxes each row from the one before it: straight on, and along both diagonals.
// Passes go down and up; then the tile is transposed, and the same code goes right and left.

#include <limits>

#include "search/sweep/step_table.hpp"

namespace gridpath {

inline constexpr double kNoStep = std::numeric_limits<double>::quiet_NaN();

/// What the steps of a tile cost under the simple rules, as it stands or transposed.
struct TileSteps {
  /// The lengths of one kind of diagonal, by the top left of the four cells around it.
  struct Diagonals {
    const Plane* lengths;
    /// 1 where the first two rows repeat.
    int row_mask;
  };

  /// NaN for a wall.
  Plane ground;
  /// Of the diagonals that fall to the right, and of those that rise.
  std::array<Diagonals, 2> diagonals;
  Plane lengths_among_walls;
};

/// Each cell's `TileLines`, as the bits of a number.
inline constexpr auto kLinesThrough = [] {
  std::array<std::array<uint64_t, kTileSide>, kTileSide> lines{};
  for (int row = 0; row < kTileSide; ++row) {
    for (int col = 0; col < kTileSide; ++col) lines[row][slot_of(col)] = 1U << row | 1U << kTileSide << col;
  }
  return lines;
}();

/// Marks the cells of `barred` for the steps that arrows and links take away. False if there are none.
bool bar_steps(const World& world, Flow flow, const Window& window, Plane& barred);

#ifdef __clang__
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#endif

template <int kLanes>
class TileKernel {
  using Row = gridpath::Row<kLanes>;
  using Payment = TileRelaxer::Payment;

 public:
  // NOLINTNEXTLINE(*-member-init): clearing the planes would take as long as a pass, and each is written before use.
  TileKernel(const TileRelaxer& relaxer, const Window& window)
      : world_(relaxer.world()),
        rules_(world_.rules()),
        has_diagonals_(rules_.moves > 4),
        payment_(relaxer.payment()),
        window_(window) {
    Plane barred;  // NOLINT(*-member-init)
    const bool has_bars = world_.has_bars() && bar_steps(world_, relaxer.flow(), window, barred);
    if (has_bars) payment_ = Payment::kGeneral;
    if (payment_ == Payment::kGeneral) {
      table_.fill(relaxer, window, has_bars ? &barred : nullptr);
    } else {
      load_ground();
      find_diagonals(0);
    }
  }

  TileRelaxer::Relaxed run(Tile& tile, TileLines fallen, TileLines origin, bool finds_parents) {
    const TileRelaxer::Relaxed relaxed = fallen.empty() ? TileRelaxer::Relaxed{} : sweep(tile.g, fallen, origin);
    if (finds_parents) find_parents(tile);
    return relaxed;
  }

 private:
  TileRelaxer::Relaxed sweep(Plane& g, TileLines fallen, TileLines origin) {
    // A wall's own cost keeps a step out of it only where the cell entered is paid for.
    for (int row = 0; row < kTileSide && payment_ == Payment::kLeft && has_walls_; ++row)
      (Row::load(g, row) + (ground(0, row) - ground(0, row))).store(g, row);
    if (payment_ != Payment::kGeneral) {
      Row::transpose(sides_[0].ground, sides_[1].ground);
      find_diagonals(1);
    }

    // For each side, the rows that the next pass down, and the next pass up, have to relax from.
    std::array<std::array<unsigned, 2>, 2> pending{{{fallen.rows, fallen.rows}, {fallen.cols, fallen.cols}}};
    constexpr unsigned kFarHalf = 0xFF00;
    constexpr unsigned kEdges = 0x8001;
    const std::array<bool, 2> goes_up_first{(origin.rows & kFarHalf) != 0, (origin.cols & kFarHalf) != 0};
    Plane transposed;  // NOLINT(*-member-init)
    const std::array<Plane*, 2> planes{&g, &transposed};
    TileLines changed{};
    int latest = 0;
    bool is_other_stale = true;
    for (int side = (origin.rows & kEdges) != 0 ? 0 : 1;; side ^= 1) {
      const bool is_done = (pending[0][0] | pending[0][1] | pending[1][0] | pending[1][1]) == 0;
      if (is_done) side = 0;
      if (side != latest && std::exchange(is_other_stale, false)) Row::transpose(*planes[latest], *planes[side]);
      if (is_done) break;
      for (int turn = 0; turn < 2; ++turn) {
        const bool up = goes_up_first[side] == (turn == 0);
        const unsigned rows = std::exchange(pending[side][up ? 1 : 0], 0) & (up ? 0xFFFE : 0x7FFF);
        if (rows == 0) continue;
        const TileLines lowered = pass(*planes[side], side, rows, up);
        if (lowered.empty()) continue;
        pending[side][up ? 0 : 1] |= lowered.rows;
        for (unsigned& cols : pending[side ^ 1]) cols |= lowered.cols;
        changed |= side == 0 ? lowered : lowered.transposed();
        latest = side;
        is_other_stale = true;
      }
    }
    typename Row::Fold reached;
    for (int row = 0; row < kTileSide; ++row) reached.count(Row::load(g, row) < Row::all(HUGE_VAL));
    return {changed, static_cast<uint32_t>(reached.counted())};
  }

  void find_parents(Tile& tile) const {
    switch (payment_) {
      case Payment::kEntered: return find_parents<Payment::kEntered>(tile);
      case Payment::kLeft: return find_parents<Payment::kLeft>(tile);
      case Payment::kMean: return find_parents<Payment::kMean>(tile);
      case Payment::kGeneral: return find_parents_by_table(tile);
    }
  }

  [[nodiscard]] Row ground(int side, int row) const { return Row::load(sides_[side].ground, row); }

  /// From an array by `Grid::index`. What lies past the window is 0.
  void load(const double* numbers, Plane& plane) const {
    const Grid& grid = world_.grid();
    const double* first = numbers + grid.index(window_.corner);
    for (int row = 0; row < kTileSide; ++row) {
      if (row < window_.rows && window_.cols == kTileSide) {
        Row::load(first + row * grid.offset(kSouth)).mirrored().store(plane, row);
        continue;
      }
      Row::all(0).store(plane, row);
      for (int col = 0; row < window_.rows && col < window_.cols; ++col)
        plane.at(row, col) = first[row * grid.offset(kSouth) + col];
    }
  }

  void load_ground() {
    const Grid& grid = world_.grid();
    Plane& plane = sides_[0].ground;
    if (grid.costs() != nullptr) load(grid.costs(), plane);
    const double* const palette = grid.palette().data();
    const Row past_the_side = Row::all(window_.cols - 1) < Row::load(kColumns.data());
    typename Row::Fold walls;
    const bool is_uniform = grid.uniform();
    const Grid::Kind* kinds = grid.kinds() + grid.index(window_.corner);
    for (int row = 0; row < kTileSide; kinds += ++row < window_.rows ? grid.offset(kSouth) : 0) {
      Row costs = Row::all(kWall);
      if (grid.costs() != nullptr) {
        costs = Row::load(plane, row);
      } else if (row < window_.rows && is_uniform) {
        costs = Row::all(grid.cheapest()) | Row::where_zero(kinds);
      } else if (row < window_.rows) {
        costs = Row::from([&](typename Row::Reals& part, int at) {
#pragma GCC unroll 4
          for (int lane = 0; lane < kLanes; ++lane) part[lane] = palette[kinds[slot_of(at * kLanes + lane)]];
        });
      }
      const Row is_wall = ~(Row::all(kWall) < costs) | past_the_side;
      walls.unite(is_wall);
      (costs | is_wall).store(plane, row);
    }
    has_walls_ = walls.united() != 0;
  }

  void find_diagonals(int side) {
    if (!has_diagonals_) return;
    TileSteps& steps = sides_[side];
    Plane& lengths = steps.lengths_among_walls;
    const double length = payment_ == Payment::kMean ? rules_.diagonal_cost / 2 : rules_.diagonal_cost;
    const Row columns = Row::load(kColumns.data());
    const Row open_ground = Row::all(length) | equal(columns, Row::all(kLastLine));
    const Geometry& geometry = world_.geometry();
    if (geometry.is_hex()) {
      // Among four hexagons, the falling diagonal is a step if the top left one is shifted, and else the rising one.
      const int first = is_shifted(geometry.hex, geometry.row_of(window_.corner), window_.corner.col()) ? 0 : 1;
      const bool by_rows = shifts_rows(geometry.hex) == (side == 0);
      for (int kind = 0; kind < 2; ++kind) {
        Plane& own = kind == 0 ? lengths : rising_[side];
        for (int row = 0; row < 2; ++row) {
          const Row line = by_rows ? Row::all(row) : Row::load(kOddColumns.data());
          (open_ground | equal(line, Row::all(first ^ kind ^ 1))).store(own, row);
        }
        steps.diagonals[kind] = {&own, 1};
      }
      return;
    }
    const bool minds_walls = has_walls_ && rules_.corners != Corners::kAlways;
    steps.diagonals.fill({&lengths, minds_walls ? kTileSide - 1 : 0});
    if (!minds_walls) return open_ground.store(lengths, 0);
    const Row fewest_open = Row::all(rules_.corners == Corners::kNever ? 4 : 3);
    const auto open_in_pairs = [&](int row) {
      const Row open = equal(ground(side, row), ground(side, row)) & Row::all(1);
      return open + open.template beside<1>();
    };
    Row above = open_in_pairs(0);
    for (int row = 0; row < kLastLine; ++row) {
      const Row below = open_in_pairs(row + 1);
      (open_ground | (above + below < fewest_open)).store(lengths, row);
      above = below;
    }
  }

  /// What each cell of row `to` is offered by its neighbour in row `from`, `kBy` columns to the right, whose g is in
  /// `g`. It has the same arithmetic as `World`.
  template <Payment kPayment, int kBy>
  [[nodiscard]] Row offers(const Row& g, int side, int from, int to, const Row& length) const {
    const Row before = g.template beside<kBy>();
    const Row left = ground(side, from).template beside<kBy>();
    const Row entered = ground(side, to);
    if constexpr (kPayment == Payment::kEntered) return before + entered * length;
    if constexpr (kPayment == Payment::kLeft) return before + left * length;
    return before + (left + entered) * length;
  }

  /// The same by the table, as `after_step`.
  template <int kBy>
  [[nodiscard]] Row offers(const Row& g, Direction source, int side, int to) const {
    const Row before = g.template beside<kBy>();
    return greater(before * Row::all(1 + 0x1p-52), before + Row::load(table_.from(source, side), to));
  }

  /// Calls `take(offers, kBy)` for the steps from one row to the next, above or below. The knight's moves that span two
  /// rows are those of the other side.
  template <Payment kPayment, class Take>
  void for_each_offer(const Row& g, int side, int from, int to, Take take) const {
    if constexpr (kPayment == Payment::kGeneral) {
      const std::array<Direction, 5>& sources = kSources[side][from < to ? 0 : 1];
      take(offers<0>(g, sources[2], side, to), 0);
      if (!has_diagonals_) return;
      take(offers<-1>(g, sources[1], side, to), -1);
      take(offers<1>(g, sources[3], side, to), 1);
      if (!rules_.knights()) return;
      take(offers<-2>(g, sources[0], side, to), -2);
      take(offers<2>(g, sources[4], side, to), 2);
    } else {
      take(offers<kPayment, 0>(g, side, from, to, Row::all(kPayment == Payment::kMean ? 0.5 : 1)), 0);
      if (!has_diagonals_) return;
      const auto lengths = [&](bool rises) {
        const TileSteps::Diagonals& diagonals = sides_[side].diagonals[rises ? 1 : 0];
        return Row::load(*diagonals.lengths, std::min(from, to) & diagonals.row_mask);
      };
      take(offers<kPayment, -1>(g, side, from, to, lengths(to < from).template beside<-1>()), -1);
      take(offers<kPayment, 1>(g, side, from, to, lengths(to > from)), 1);
    }
  }

  template <Payment kPayment>
  TileLines pass(Plane& g, int side, unsigned rows, int step) const {
    const int first = step < 0 ? std::bit_width(rows) - 1 : std::countr_zero(rows);
    const int last = step > 0 ? std::bit_width(rows) - 1 : std::countr_zero(rows);
    typename Row::Fold lowered;
    Row before = Row::load(g, first);
    for (int row = first + step; row != (step > 0 ? kTileSide : -1); row += step) {
      Row least = Row::load(g, row);
      for_each_offer<kPayment>(before, side, row - step, row,
                               [&](const Row& offered, int /*by*/) { least = lesser(offered, least); });
      lowered.unite((least < Row::load(g, row)) &
                    Row::load(reinterpret_cast<const double*>(kLinesThrough[row].data())));
      least.store(g, row);
      before = least;
      if ((row - last) * step > 0 && (lowered.united() >> row & 1) == 0) break;
    }
    return std::bit_cast<TileLines>(static_cast<uint32_t>(lowered.united()));
  }

  TileLines pass(Plane& g, int side, unsigned rows, bool up) const {
    switch (payment_) {
      case Payment::kEntered: return pass<Payment::kEntered>(g, side, rows, up ? -1 : 1);
      case Payment::kLeft: return pass<Payment::kLeft>(g, side, rows, up ? -1 : 1);
      case Payment::kMean: return pass<Payment::kMean>(g, side, rows, up ? -1 : 1);
      default: return pass<Payment::kGeneral>(g, side, rows, up ? -1 : 1);
    }
  }

  template <Payment kPayment>
  void find_parents(Tile& tile) const {
    const Row sideways =
        Row::all(kPayment == Payment::kMean ? 0.5 : 1) | equal(Row::load(kColumns.data()), Row::all(kLastLine));
    for (int row = 0; row < kTileSide; ++row) {
      const Row g = Row::load(tile.g, row);
      const Row about_g = g * Row::all(1 + kRoundingError);
      Row parents = as_byte(Tile::kNoParent);
      const auto note = [&](const Row& offered, Direction direction) {
        parents = lesser(as_byte(direction) | ~(offered < about_g), parents);
      };
      note(offers<kPayment, -1>(g, 0, row, row, sideways.template beside<-1>()), kWest);
      note(offers<kPayment, 1>(g, 0, row, row, sideways), kEast);
#pragma GCC unroll 1
      for (int down = -1; down <= 1; down += 2) {
        if (row + down < 0 || row + down == kTileSide) continue;
        for_each_offer<kPayment>(Row::load(tile.g, row + down), 0, row + down, row,
                                 [&](const Row& offered, int by) { note(offered, direction_of(down, by)); });
      }
      tile.parents[row] = parents.bytes();
    }
  }

  void find_parents_by_table(Tile& tile) const {
    for (int row = 0; row < kTileSide; ++row) {
      const Row about_g = Row::load(tile.g, row) * Row::all(1 + 0x1p-52);
      Row parents = as_byte(Tile::kNoParent);
      for (const Direction source : DirectionsIn(StepTable<kLanes>::directions(rules_))) {
        // Off the tile there are no steps, so any row will do.
        const Row g = Row::load(tile.g, (row + kRowStep[source]) & kLastLine);
        const int by = kColStep[source];
        const Row offered = by == 0    ? offers<0>(g, source, 0, row)
                            : by == 1  ? offers<1>(g, source, 0, row)
                            : by == -1 ? offers<-1>(g, source, 0, row)
                            : by == 2  ? offers<2>(g, source, 0, row)
                                       : offers<-2>(g, source, 0, row);
        parents = lesser(as_byte(source) | ~(offered < about_g), parents);
      }
      tile.parents[row] = parents.bytes();
    }
  }

  /// Doubles that order as their lowest bytes do.
  static Row as_byte(uint8_t byte) { return Row::all(0x1p52 + byte); }

  /// By the side, and by whether a pass goes up: where the five cells of the row before lie on the grid.
  static constexpr auto kSources = [] {
    std::array<std::array<std::array<Direction, 5>, 2>, 2> sources{};
    for (int at = 0; at < 10; ++at) {
      sources[0][at / 5][at % 5] = step_by(at / 5 * 2 - 1, at % 5 - 2);
      sources[1][at / 5][at % 5] = step_by(at % 5 - 2, at / 5 * 2 - 1);
    }
    return sources;
  }();

  // By slot.
  static constexpr std::array<double, kTileSide> kColumns{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
  static constexpr std::array<double, kTileSide> kOddColumns{0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1};

  const World& world_;
  const Rules& rules_;
  bool has_diagonals_;
  bool has_walls_ = false;
  Payment payment_;
  Window window_;
  std::array<TileSteps, 2> sides_;
  std::array<Plane, 2> rising_;
  StepTable<kLanes> table_;
};

#ifdef __clang__
#pragma clang attribute pop
#endif

}  // namespace gridpath
