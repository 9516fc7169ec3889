#include "grid/clearance.hpp"

#include "grid/grid_builder.hpp"

#include <algorithm>
#include <cmath>

namespace gridpath {
namespace {

/// Turns one row of distances along columns into squared distances in the plane: the lower envelope of parabolas.
void spread_along_row(std::span<uint64_t> row) {
  struct Parabola {
    int64_t col;
    int64_t height;
    int64_t lowest_from;
    [[nodiscard]] int64_t at(int64_t where) const { return (where - col) * (where - col) + height; }
  };
  const auto cols = static_cast<int64_t>(row.size());
  std::vector<Parabola> envelope;
  for (int64_t col = 0; col < cols; ++col) {
    if (row[col] == kNoWallInSight) continue;
    Parabola added{col, static_cast<int64_t>(row[col] * row[col]), 0};
    while (!envelope.empty() &&
           envelope.back().at(envelope.back().lowest_from) > added.at(envelope.back().lowest_from)) {
      envelope.pop_back();
    }
    if (!envelope.empty()) {
      const Parabola& last = envelope.back();
      added.lowest_from = 1 + (added.at(0) - last.at(0)) / (2 * (col - last.col));
    }
    if (added.lowest_from < cols) envelope.push_back(added);
  }
  for (int64_t col = cols - 1; col >= 0 && !envelope.empty(); --col) {
    row[col] = envelope.back().at(col);
    if (col == envelope.back().lowest_from) envelope.pop_back();
  }
}

double fitted_cost(double cost, uint64_t squared_clearance, const Footprint& footprint) {
  if (squared_clearance == kNoWallInSight) return cost;
  const double spare = std::sqrt(static_cast<double>(squared_clearance)) - footprint.radius;
  if (spare <= 0) return kWall;
  if (spare >= footprint.wall_margin) return cost;
  const double closeness = 1 - spare / footprint.wall_margin;
  return std::min(kMaxCost, cost * (1 + 4 * closeness * closeness));
}

}  // namespace

std::vector<uint64_t> squared_clearance(const Grid& grid) {
  std::vector<uint64_t> distances(grid.index_count(), kNoWallInSight);
  const auto one_past = [&](int row, int col) {
    const uint64_t distance = distances[grid.index(row, col)];
    return distance == kNoWallInSight ? distance : distance + 1;
  };
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      distances[grid.index(row, col)] = grid.open(row, col) ? one_past(row - 1, col) : 0;
    }
  }
  for (int row = grid.rows() - 1; row >= 0; --row) {
    for (int col = 0; col < grid.cols(); ++col) {
      uint64_t& distance = distances[grid.index(row, col)];
      distance = std::min(distance, one_past(row + 1, col));
    }
  }
  for (int row = 0; row < grid.rows(); ++row) {
    spread_along_row(std::span(distances).subspan(grid.index(row, 0), grid.cols()));
  }
  return distances;
}

Grid apply_footprint(const Grid& grid, const Footprint& footprint) {
  const std::vector<uint64_t> squares = squared_clearance(grid);
  return Grid::from_costs(grid.rows(), grid.cols(), [&](int row, int col) {
    return fitted_cost(grid.cost({row, col}), squares[grid.index(row, col)], footprint);
  });
}

bool is_quicker_to_reapply(const Grid& grid, const Footprint& footprint, size_t edits) {
  // In the time of one cell applied anew: making a window, and changing the cells of a square one reach wide.
  constexpr double kWindow = 300;
  constexpr double kSquare = 100;
  const double reach = footprint.radius + footprint.wall_margin;
  return (kWindow + kSquare * reach * reach) * static_cast<double>(edits) < static_cast<double>(grid.cells());
}

/// An edit changes the cells within the footprint's reach, and those depend on the walls within that reach again.
std::vector<Cell> reapply_footprint(const Grid& grid, const Footprint& footprint, std::span<const Cell> edited,
                                    Grid& fitted) {
  std::vector<Cell> changed;
  const auto reach = static_cast<int>(std::min<double>(footprint.radius + footprint.wall_margin, kMaxSide));
  for (const Cell centre : edited) {
    const int top = std::max(0, centre.row() - 2 * reach);
    const int left = std::max(0, centre.col() - 2 * reach);
    const Grid window =
        Grid::from_costs(std::min(grid.rows(), centre.row() + 2 * reach + 1) - top,
                         std::min(grid.cols(), centre.col() + 2 * reach + 1) - left,
                         [&](int row, int col) { return grid.open(top + row, left + col) ? 1 : kWall; });
    const std::vector<uint64_t> squares = squared_clearance(window);
    for (int row = std::max(0, centre.row() - reach); row < std::min(grid.rows(), centre.row() + reach + 1); ++row) {
      for (int col = std::max(0, centre.col() - reach); col < std::min(grid.cols(), centre.col() + reach + 1); ++col) {
        const double cost = fitted_cost(grid.cost({row, col}), squares[window.index(row - top, col - left)], footprint);
        if (cost != fitted.cost({row, col})) fitted.set(changed.emplace_back(row, col), cost);
      }
    }
  }
  return changed;
}

}  // namespace gridpath
