#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <string_view>

#include "grid/direction.hpp"

namespace gridpath {

/// When a diagonal step may pass a wall: never, with one side cell open, or always.
enum class Corners : uint8_t { kNever, kOne, kAlways };
inline constexpr std::array<std::string_view, 3> kCornerNames{"never", "one", "always"};

/// A search from the goal walks each step against its direction.
enum class Flow : uint8_t { kForward, kBackward };

/// How a route may move, and what moving costs.
struct Rules {
  int moves = 8;
  double diagonal_cost = std::numbers::sqrt2;
  Corners corners = Corners::kNever;
  double turn_cost = 0;
  /// Whether a step pays the mean of its two cells, and not the one that it enters.
  bool mean_cost = false;
  double max_climb = HUGE_VAL;
  double max_drop = HUGE_VAL;
  double climb_cost = 0;
  /// Whether a cell's cost is for each metre; and whether that is times the seconds that a metre takes on foot.
  bool per_metre = false;
  bool walks = false;
  double max_slope = HUGE_VAL;

  /// With six moves, all of one length, and no corners.
  [[nodiscard]] Rules for_hexagons() const {
    Rules rules = *this;
    rules.moves = 6;
    rules.diagonal_cost = 1;
    rules.corners = Corners::kNever;
    return rules;
  }

  [[nodiscard]] bool limits_slopes() const {
    return max_climb < HUGE_VAL || max_drop < HUGE_VAL || max_slope < HUGE_VAL;
  }
  [[nodiscard]] bool heeds_heights() const { return limits_slopes() || climb_cost > 0 || walks; }

  [[nodiscard]] bool diagonals() const { return moves >= 8; }
  [[nodiscard]] bool knights() const { return moves == 16; }
  [[nodiscard]] double length(Direction direction) const { return is_diagonal(direction) ? diagonal_cost : 1; }

  /// Whether a diagonal costs its length, to as many digits as anyone types.
  [[nodiscard]] bool true_diagonals() const { return std::abs(diagonal_cost - std::numbers::sqrt2) < 1e-9; }

  /// The cost of getting one cell further along both axes.
  [[nodiscard]] double diagonal_progress_cost() const { return diagonals() ? diagonal_cost : 2; }

  /// With four moves no corner is cut, whatever `corners` says.
  [[nodiscard]] Corners cutting() const { return diagonals() ? corners : Corners::kNever; }

  /// Only then are cells joined that four moves would not join.
  [[nodiscard]] bool slips_between_walls() const { return diagonals() && corners == Corners::kAlways; }

  [[nodiscard]] bool allows_diagonal(bool left_open, bool right_open) const {
    if (!diagonals()) return false;
    return corners == Corners::kNever ? left_open && right_open
                                      : corners == Corners::kAlways || left_open || right_open;
  }

  /// The directions that a step may take, given which neighbours are open. Both are masks of `bit(direction)`.
  [[nodiscard]] unsigned legal_moves(unsigned open_neighbours) const {
    const auto open = [&](Direction direction) { return (open_neighbours & bit(direction)) != 0; };
    unsigned legal = open_neighbours;
    for (const Direction diagonal : kDiagonals) {
      if (!allows_diagonal(open(left_side(diagonal)), open(right_side(diagonal)))) legal &= ~bit(diagonal);
    }
    return legal;
  }

  /// Those of the legal moves that pass a wall.
  [[nodiscard]] unsigned cutting_moves(unsigned open_neighbours) const {
    return legal_moves(open_neighbours) & ~Rules{}.legal_moves(open_neighbours);
  }

  friend bool operator==(const Rules&, const Rules&) = default;
};

}  // namespace gridpath
