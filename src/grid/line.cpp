#include "grid/line.hpp"

namespace gridpath {

double length_of(std::span<const Waypoint> line) {
  double length = 0;
  for (size_t at = 1; at < line.size(); ++at) {
    const double down = line[at][0] - line[at - 1][0];
    const double across = line[at][1] - line[at - 1][1];
    length += std::sqrt(down * down + across * across);
  }
  return length;
}

bool LineWalker::enter(Cell next) {
  if (next == cell_) return true;
  if (!grid_.open(next)) return false;
  if (next.row() != cell_.row() && next.col() != cell_.col()) {
    const Cell level(cell_.row(), next.col());
    const Cell upright(next.row(), cell_.col());
    if (!grid_.open(level) && !grid_.open(upright)) return false;
    if (passed_ != nullptr && grid_.open(level) != grid_.open(upright))
      passed_->push_back(grid_.open(level) ? level : upright);
  }
  if (passed_ != nullptr) passed_->push_back(next);
  cell_ = next;
  return true;
}

/// It keeps to one side for as long as that is open.
bool LineWalker::go_along_edges(Vertex to) {
  const bool is_level = to.y == at_.y;
  const int from = is_level ? at_.x : at_.y;
  const int end = is_level ? to.x : to.y;
  const int step = sign(end - from);
  const int line = (is_level ? at_.y : at_.x) >> Vertex::kShift;
  at_ = to;
  for (int along = (from - (step < 0 ? 1 : 0)) >> Vertex::kShift;; along += step) {
    int side = is_level ? cell_.row() : cell_.col();
    const auto is_open = [&] { return is_level ? grid_.open(side, along) : grid_.open(along, side); };
    if (!is_open()) side = 2 * line - 1 - side;
    if (!is_open() || !enter(is_level ? Cell(side, along) : Cell(along, side))) return false;
    if (along == (end - (step > 0 ? 1 : 0)) >> Vertex::kShift) return true;
  }
}

bool LineWalker::go_to(Vertex to) {
  if (to == at_) return true;
  if ((to.x == at_.x && to.x % Vertex::kCell == 0) || (to.y == at_.y && to.y % Vertex::kCell == 0))
    return go_along_edges(to);

  const Vertex from = std::exchange(at_, to);
  const auto cell_at = [](Vertex point, Vertex toward) {
    return Cell((point.y - (toward.y < point.y ? 1 : 0)) >> Vertex::kShift,
                (point.x - (toward.x < point.x ? 1 : 0)) >> Vertex::kShift);
  };
  if (!enter(cell_at(from, to))) return false;
  const Cell last = cell_at(to, from);
  const Direction level = to.x < from.x ? kWest : kEast;
  const Direction upright = to.y < from.y ? kNorth : kSouth;
  const int64_t across = std::abs(to.x - from.x);
  const int64_t down = std::abs(to.y - from.y);
  const Vertex exit = Vertex::of(cell_, direction_of(kRowStep[upright], kColStep[level]));
  // Below 0 if the line leaves its cell at the side, and 0 if through the corner.
  int64_t order = std::abs(exit.x - from.x) * down - std::abs(exit.y - from.y) * across;

  Cell cell = cell_;
  const Grid::Kind* kind = grid_.kinds() + grid_.index(cell);
  const std::array offsets{grid_.offset(upright), grid_.offset(level)};
  const std::array strides{kStride[upright], kStride[level]};
  while (cell != last) {
    if (order == 0) [[unlikely]] {
      cell_ = cell;
      if (!enter(cell = moved(moved(cell, level), upright))) return false;
      kind += offsets[0] + offsets[1];
      order += (down - across) * Vertex::kCell;
      continue;
    }
    // Masks, as a branch here would often be mispredicted.
    const int64_t sideways = order >> 63;
    order += (((down + across) & sideways) - across) * Vertex::kCell;
    kind += offsets[sideways & 1];
    if (*kind == Grid::kWallKind) return false;
    cell = cell_with_bits(bits_of(cell) + strides[sideways & 1]);
    if (passed_ != nullptr) passed_->push_back(cell);
  }
  cell_ = cell;
  return true;
}

}  // namespace gridpath
