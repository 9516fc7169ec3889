#include "search/successor_table.hpp"

namespace gridpath {
namespace {

/// Whether the parent has a way to the neighbour at `move` that is no worse than the way through this cell.
bool parent_covers(const SuccessorTable::Setting& setting, Direction arrival, Direction move, unsigned neighbours) {
  const Rules& rules = setting.rules;
  const int rows = kRowStep[arrival] + kRowStep[move];
  const int cols = kColStep[arrival] + kColStep[move];
  const auto open_beside_parent = [&](int row, int col) {
    const Direction from_here = direction_of(row - kRowStep[arrival], col - kColStep[arrival]);
    return from_here == kNoDirection || (neighbours & bit(from_here)) != 0;
  };
  if (rows == 0 && cols == 0) return true;
  if (std::abs(rows) > 1 || std::abs(cols) > 1) {
    // A right angle between two diagonals is longer than two straight steps, and so on no cheapest route.
    const bool right_angle = is_diagonal(arrival) && is_diagonal(move) && (rows == 0 || cols == 0);
    return right_angle && setting.uniform && setting.consistent && rules.diagonal_cost > 1.001 &&
           open_beside_parent(rows / 2, cols / 2);
  }
  const Direction direct = direction_of(rows, cols);
  if (is_diagonal(direct) && !rules.allows_diagonal(open_beside_parent(rows, 0), open_beside_parent(0, cols))) {
    return false;
  }
  // On terrain, the direct step and one of the two others pay for the same cell; only their lengths can be compared.
  return setting.uniform || rules.length(direct) <= rules.length(setting.flow == Flow::kForward ? move : arrival);
}

}  // namespace

SuccessorTable::SuccessorTable(const Setting& setting) : setting_(setting) {
  for (unsigned neighbours = 0; neighbours < 256; ++neighbours) {
    const unsigned legal = setting.rules.legal_moves(neighbours);
    moves_[kNoDirection][neighbours] = legal;
    for (const Direction arrival : kDirections) {
      if ((legal & bit(opposite(arrival))) == 0) continue;
      for (const Direction move : DirectionsIn(legal)) {
        if (!parent_covers(setting, arrival, move, neighbours)) moves_[arrival][neighbours] |= bit(move);
      }
    }
  }
}

}  // namespace gridpath
