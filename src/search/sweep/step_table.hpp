#pragma once

#include "grid/tobler.hpp"
#include "search/sweep/relaxer.hpp"
#include "search/sweep/row.hpp"

namespace gridpath {

#ifdef __clang__
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#endif

/// What every step inside a tile costs, under any rules; NaN where there is none. It is worked out once for a visit,
/// with the same arithmetic as `World`.
template <int kLanes>
class StepTable {  // NOLINT(*-member-init): each plane is written before use.
  using Row = gridpath::Row<kLanes>;

 public:
  /// `barred` is null, or as `bar_steps` leaves it.
  void fill(const TileRelaxer& relaxer, const Window& window, const Plane* barred) {
    const World& world = relaxer.world();
    load(world, window);
    for (const Direction source : DirectionsIn(directions(world.rules()))) {
      Plane& plane = planes_[0][number_of(source)];
      for (int row = 0; row < kTileSide; ++row) {
        const World::Stride& stride =
            world.strides(world.geometry().row_of(window.corner) + std::min(row, window.rows - 1))[source];
        Row cost = ground_for(relaxer, row, source) * Row::all(stride.length);
        if (world.has_slopes()) pay_for_slope(relaxer, row, source, stride.per_run, cost);
        cost = cost.mirrored();
        if (barred != nullptr) cost = cost | Row::load(*barred, row).has_bit(source);
        cost.store(plane, row);
      }
      if (std::abs(kColStep[source]) == 1) Row::transpose(plane, planes_[1][number_of(source)]);
    }
  }

  /// On the grid, as a mask of `bit(direction)`.
  static unsigned directions(const Rules& rules) {
    return rules.knights() ? 0xFF | kKnightMoves : rules.moves > 4 ? 0xFF : 0xF;
  }

  /// By the cell that the search enters, from the one that lies in this direction. Side 1 is transposed.
  [[nodiscard]] const Plane& from(Direction source, int side) const { return planes_[side][number_of(source)]; }

 private:
  static constexpr int kMargin = 2;
  /// In the order of the columns, with NaN around.
  using Padded = std::array<std::array<double, kTileSide + 2 * kMargin>, kTileSide + 2 * kMargin>;

  static size_t number_of(Direction direction) { return is_knight(direction) ? direction - 8 : direction; }
  static Row at(const Padded& numbers, int row, Direction aside = kNoDirection) {
    return Row::load(&numbers[kMargin + row + kRowStep[aside]][kMargin + kColStep[aside]]);
  }
  static Row is_missing(const Row& numbers) { return ~equal(numbers, numbers); }

  void load(const World& world, const Window& window) {
    const Grid& grid = world.grid();
    for (auto& line : ground_) line.fill(NAN);
    if (world.has_slopes()) heights_ = ground_;
    for (int row = 0; row < window.rows; ++row) {
      const size_t first = grid.index(window.cell(row, 0));
      for (int col = 0; col < window.cols; ++col) {
        const double cost = grid.cost_at(first + col);
        ground_[kMargin + row][kMargin + col] = cost == kWall ? NAN : cost;
      }
      if (world.has_slopes())
        std::copy_n(&(*world.topography().heights)[first], window.cols, &heights_[kMargin + row][kMargin]);
    }
    for (int at = 0; world.geometry().is_hex() && at < 2 * kTileSide; ++at) {
      const int row = at / kTileSide;
      const bool shifted =
          is_shifted(world.geometry().hex, world.geometry().row_of(window.corner) + row, window.corner.col() + at);
      shifted_[row][at % kTileSide] = shifted ? 1 : 0;
    }
  }

  /// What a step pays for each unit of its length.
  [[nodiscard]] Row ground_for(const TileRelaxer& relaxer, int row, Direction source) const {
    const Rules& rules = relaxer.world().rules();
    const double share = relaxer.share_of_entered();
    const Row ends = at(ground_, row, source) * Row::all(1 - share) + at(ground_, row) * Row::all(share);
    if (!is_diagonal(source)) return ends;

    if (is_knight(source)) {
      const auto [straight, diagonal] = brushed_by(source);
      const Row brushed = at(ground_, row, straight) + at(ground_, row, diagonal);
      return ends * Row::all(rules.mean_cost ? 0.5 : 1) + brushed * Row::all(rules.mean_cost ? 0.25 : 0);
    }
    if (const Hex hex = relaxer.world().geometry().hex; hex != Hex::kNone) {
      // A shifted hexagon touches the two that lie further along, and any other the two that lie behind.
      const bool is_ahead = (shifts_rows(hex) ? kColStep : kRowStep)[source] > 0;
      return ends | equal(Row::load(shifted_[row % 2].data()), Row::all(is_ahead ? 0 : 1));
    }
    if (rules.corners == Corners::kAlways) return ends;
    const Row left = is_missing(at(ground_, row, left_side(source)));
    const Row right = is_missing(at(ground_, row, right_side(source)));
    return ends | (rules.corners == Corners::kNever ? left | right : left & right);
  }

  void pay_for_slope(const TileRelaxer& relaxer, int row, Direction source, double per_run, Row& cost) const {
    const World& world = relaxer.world();
    const Row rise =
        (at(heights_, row) - at(heights_, row, source)) * Row::all(relaxer.flow() == Flow::kForward ? 1 : -1);
    const Row slope = rise * Row::all(per_run);
    if (world.rules().walks) {
#pragma GCC unroll 4
      for (int part = 0; part < Row::kParts; ++part)
        slow_for_slope<typename Row::Words>(cost.parts[part], slope.parts[part]);
    }
    if (world.rules().climb_cost > 0) cost = cost + Row::all(world.rules().climb_cost) * greater(rise, Row::all(0));
    if (!world.rules().limits_slopes()) return;
    cost = cost | (Row::all(world.most_climb()) < rise) | (rise < Row::all(-world.most_drop())) |
           (Row::all(world.most_slope()) < slope) | (slope < Row::all(-world.most_slope()));
  }

  Padded ground_;
  Padded heights_;
  /// For even rows of the tile, and for odd ones.
  std::array<std::array<double, kTileSide>, 2> shifted_;
  std::array<std::array<Plane, 16>, 2> planes_;
};

#ifdef __clang__
#pragma clang attribute pop
#endif

}  // namespace gridpath
