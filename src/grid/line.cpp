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

namespace {

/// A walker's state while it follows one stretch, where the compiler can keep it in registers.
template <bool Writes>
struct Stretch {
  void pass(Cell next) {
    if constexpr (Writes) *passed++ = next;
    cell = next;
  }

  bool enter(Cell next) {
    if (next == cell) return true;
    if (!grid.open(next)) return false;
    if (next.row() != cell.row() && next.col() != cell.col()) {
      const Cell level(cell.row(), next.col());
      const Cell upright(next.row(), cell.col());
      if (!grid.open(level) && !grid.open(upright)) return false;
      if (grid.open(level) != grid.open(upright)) pass(grid.open(level) ? level : upright);
    }
    pass(next);
    return true;
  }

  /// It keeps to one side for as long as that is open.
  bool go_along_edges(Vertex from, Vertex to) {
    const bool is_level = to.y == from.y;
    const int first = is_level ? from.x : from.y;
    const int end = is_level ? to.x : to.y;
    const int step = sign(end - first);
    const int line = (is_level ? from.y : from.x) >> Vertex::kShift;
    const Direction way = is_level ? direction_of(0, step) : direction_of(step, 0);
    const auto offset = grid.offset(way);
    const int last = (end - (step > 0 ? 1 : 0)) >> Vertex::kShift;
    for (int along = (first - (step < 0 ? 1 : 0)) >> Vertex::kShift;; along += step) {
      const auto cell_on = [&](int side) { return is_level ? Cell(side, along) : Cell(along, side); };
      const auto is_open = [&](int side) { return is_level ? grid.open(side, along) : grid.open(along, side); };
      const int own = is_level ? cell.row() : cell.col();
      const int side = is_open(own) ? own : 2 * line - 1 - own;
      if (!is_open(side) || !enter(cell_on(side))) return false;
      for (const Grid::Kind* kind = grid.kinds() + grid.index(cell);
           along != last && *(kind += offset) != Grid::kWallKind; along += step)
        pass(moved(cell, way));
      if (along == last) return true;
    }
  }

  bool go_across(Vertex from, Vertex to) {
    const auto cell_at = [](Vertex point, Vertex toward) {
      return Cell((point.y - (toward.y < point.y ? 1 : 0)) >> Vertex::kShift,
                  (point.x - (toward.x < point.x ? 1 : 0)) >> Vertex::kShift);
    };
    if (!enter(cell_at(from, to))) return false;
    const Cell last = cell_at(to, from);
    const Direction level = to.x < from.x ? kWest : kEast;
    const Direction upright = to.y < from.y ? kNorth : kSouth;
    const int64_t across = int64_t{Vertex::kCell} * std::abs(to.x - from.x);
    const int64_t down = int64_t{Vertex::kCell} * std::abs(to.y - from.y);
    const Vertex exit = Vertex::of(cell, direction_of(kRowStep[upright], kColStep[level]));
    // Below 0 if the line leaves its cell at the side, and 0 if through the corner.
    int64_t order = (std::abs(exit.x - from.x) * down - std::abs(exit.y - from.y) * across) >> Vertex::kShift;

    const Grid::Kind* kind = grid.kinds() + grid.index(cell);
    const std::array offsets{grid.offset(upright), grid.offset(level)};
    const std::array strides{kStride[upright], kStride[level]};
    while (cell != last) {
      if (order == 0) [[unlikely]] {
        if (!enter(moved(moved(cell, level), upright))) return false;
        kind += offsets[0] + offsets[1];
        order += down - across;
        continue;
      }
      // Masks, as a branch here would often be mispredicted.
      const int64_t sideways = order >> 63;
      order = order - across + ((down + across) & sideways);
      kind += offsets[sideways & 1];
      if (*kind == Grid::kWallKind) return false;
      pass(cell_with_bits(bits_of(cell) + strides[sideways & 1]));
    }
    return true;
  }

  const Grid& grid;
  Cell cell;
  Cell* passed;
};

}  // namespace

template <class Go>
bool LineWalker::walk(size_t most_cells, Go go) {
  const auto run = [&](auto stretch) {
    const bool is_clear = go(stretch);
    cell_ = stretch.cell;
    if (passed_ != nullptr) size_ = stretch.passed - passed_->data();
    return is_clear;
  };
  if (passed_ == nullptr) return run(Stretch<false>{grid_, cell_, nullptr});
  if (size_ + most_cells > passed_->size()) passed_->resize(size_ + most_cells + 256);
  return run(Stretch<true>{grid_, cell_, passed_->data() + size_});
}

bool LineWalker::enter(Cell next) {
  return walk(2, [&](auto& stretch) { return stretch.enter(next); });
}

[[gnu::flatten]] bool LineWalker::go_to(Vertex to) {
  const Vertex from = std::exchange(at_, to);
  if (to == from) return true;
  const bool is_along_edges =
      (to.x == from.x && to.x % Vertex::kCell == 0) || (to.y == from.y && to.y % Vertex::kCell == 0);
  // Along edges it may change sides in every cell.
  const int cells = (std::abs(to.x - from.x) + std::abs(to.y - from.y)) / Vertex::kCell + 4;
  return walk(2 * static_cast<size_t>(cells), [&](auto& stretch) {
    return is_along_edges ? stretch.go_along_edges(from, to) : stretch.go_across(from, to);
  });
}

}  // namespace gridpath
