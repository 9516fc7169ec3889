#include "grid/clearance.hpp"

#include <algorithm>

namespace gridpath {
namespace {

/// Turns one row of distances along columns into squared distances in the plane: the lower envelope of parabolas.
/// `across` and `down` are the squares of one unit along each axis.
void spread_along_row(std::span<double> row, double across, double down) {
  struct Parabola {
    double col;
    double height;
    double lowest_from;
  };
  const auto at = [&](const Parabola& parabola, double where) {
    return across * (where - parabola.col) * (where - parabola.col) + parabola.height;
  };
  const auto cols = static_cast<int>(row.size());
  std::vector<Parabola> envelope;
  for (int col = 0; col < cols; ++col) {
    if (row[col] == kNoWallInSight) continue;
    Parabola added{1.0 * col, down * row[col] * row[col], 0};
    while (!envelope.empty() &&
           at(envelope.back(), envelope.back().lowest_from) > at(added, envelope.back().lowest_from)) {
      envelope.pop_back();
    }
    if (!envelope.empty()) {
      const Parabola& last = envelope.back();
      const double crossing = (at(added, 0) - at(last, 0)) / (2 * (col - last.col) * across);
      added.lowest_from = 1 + std::max(last.lowest_from, std::floor(crossing));
    }
    if (added.lowest_from < cols) envelope.push_back(added);
  }
  for (int col = cols - 1; col >= 0 && !envelope.empty(); --col) {
    row[col] = at(envelope.back(), col);
    if (col == envelope.back().lowest_from) envelope.pop_back();
  }
}

}  // namespace

Area Area::grown(int before, int after, const Geometry& geometry) const {
  // Past a whole turn round the map, there are only the same cells again.
  const auto grow = [&](int first, int end, int size, bool wraps) {
    if (wraps) return std::pair(first - std::min(before, size), end + std::min(after, size));
    return std::pair(std::max(0, first - before), std::min(size, end + after));
  };
  const auto [new_top, new_bottom] = grow(top, bottom, geometry.rows, geometry.wraps_rows());
  const auto [new_left, new_right] = grow(left, right, geometry.cols, geometry.wraps_cols());
  return {floor, new_top, new_left, new_bottom, new_right};
}

Clearance::Clearance(const Grid& grid, const Geometry& geometry, const Area& area, int reach) : geometry_(geometry) {
  const Area seen = area.grown(reach, reach, geometry);
  const Spot per_cell{shifts_rows(geometry.hex) ? 2 : 1, shifts_cols(geometry.hex) ? 2 : 1};
  corner_ = {seen.left * per_cell.x, seen.top * per_cell.y};
  width_ = static_cast<size_t>(seen.right - seen.left) * per_cell.x;
  squares_.assign(width_ * (seen.bottom - seen.top) * per_cell.y, kNoWallInSight);
  for (int row = seen.top; row < seen.bottom; ++row) {
    for (int col = seen.left; col < seen.right; ++col) {
      if (!grid.open(*geometry.find(seen.floor, row, col))) squares_[index(row, col)] = 0;
    }
  }
  const auto reach_from = [&](size_t at, size_t beside) {
    if (squares_[beside] < squares_[at]) squares_[at] = squares_[beside] + 1;
  };
  for (size_t at = width_; at < squares_.size(); ++at) reach_from(at, at - width_);
  for (size_t at = squares_.size() - width_; at-- > 0;) reach_from(at, at + width_);
  for (size_t line = 0; line * width_ < squares_.size(); ++line) {
    const double width =
        geometry.width_at(((seen.top + static_cast<int>(line)) % geometry.rows + geometry.rows) % geometry.rows);
    spread_along_row(std::span(squares_).subspan(line * width_, width_), geometry.weights().x / 4.0 * width * width,
                     geometry.weights().y / 4.0);
  }
}

}  // namespace gridpath
