#include "render/blocks.hpp"

#include <cmath>
#include <numeric>

namespace gridpath {

Blocks::Blocks(const Grid& grid, const Geometry& cells, int cells_a_side)
    : geometry(cells),
      scale(cells_a_side),
      rows(scale_to_fit(cells.rows, scale)),
      cols(scale_to_fit(grid.cols(), scale)) {
  blocks.reserve(static_cast<size_t>(rows) * cols * geometry.floors);
  const double range = grid.dearest() - grid.cheapest();
  // Rows are added up column by column first, which vectorises.
  std::vector<uint16_t> open(grid.cols());
  std::vector<double> costs(grid.cols());
  for (int top = 0, height = 0; top < grid.rows(); top += height) {
    height = std::min(scale, geometry.rows - top % geometry.rows);
    std::ranges::fill(open, 0);
    if (range > 0) std::ranges::fill(costs, 0);
    for (int row = top; row < top + height; ++row) {
      const size_t first = grid.index(row, 0);
      std::transform(open.begin(), open.end(), grid.kinds() + first, open.begin(),
                     [](uint16_t count, Grid::Kind kind) { return count + (kind != Grid::kWallKind ? 1 : 0); });
      for (size_t col = 0; range > 0 && col < costs.size(); ++col) costs[col] += grid.cost_at(first + col);
    }
    for (int left = 0; left < grid.cols(); left += scale) {
      const int width = std::min(scale, grid.cols() - left);
      const int count = std::accumulate(&open[left], &open[left] + width, 0);
      const double mean = range > 0 && count > 0 ? std::accumulate(&costs[left], &costs[left] + width, 0.0) / count : 0;
      blocks.push_back({1 - static_cast<float>(count) / static_cast<float>(height * width),
                        mean > 0 ? static_cast<float>(std::clamp((mean - grid.cheapest()) / range, 0.0, 1.0)) : 0});
    }
  }
}

Blocks::Blocks(const MapData& map, const Grid& fitted, int cells_a_side)
    : Blocks(map.grid, map.geometry(), cells_a_side) {
  if (&fitted == &map.grid) return;
  const Blocks narrowed(fitted, geometry, scale);
  for (size_t at = 0; at < blocks.size(); ++at) {
    const float walls = blocks[at].walls;
    if (narrowed.blocks[at].walls > walls) blocks[at].tight = (narrowed.blocks[at].walls - walls) / (1 - walls);
  }
}

Blocks Blocks::for_picture(const MapData& map, const Grid& fitted, int cells_a_side) {
  const Grid& grid = map.grid;
  Blocks view(map, fitted, cells_a_side);
  if (&fitted != &grid) {
    // A margin or a terrain has changed the costs, and those are what the route heeds.
    const Blocks own(fitted, map.geometry(), cells_a_side);
    for (size_t at = 0; at < view.blocks.size(); ++at) view.blocks[at].dearness = own.blocks[at].dearness;
  }
  if (!map.topography.heights || !fitted.uniform()) return view;
  const auto for_each_height = [&](auto visit) {
    for (size_t at = 0; at < grid.index_count(); ++at) {
      const double height = (*map.topography.heights)[at];
      if (grid.kinds()[at] != Grid::kWallKind && !std::isnan(height)) visit(at, height);
    }
  };
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
  for_each_height([&](size_t /*at*/, double height) {
    lowest = std::min(lowest, height);
    highest = std::max(highest, height);
  });
  if (lowest >= highest) return view;
  view.heights = {lowest, highest};
  for_each_height([&](size_t at, double height) {
    view.blocks[view.index(grid.cell_at(at))].dearness = static_cast<float>((height - lowest) / (highest - lowest));
  });
  return view;
}

std::vector<std::string> thumbnail_of(const Grid& grid) {
  constexpr int kSide = 64;
  const Blocks view(grid, Geometry(grid), Blocks::scale_to_fit(std::max(grid.rows(), grid.cols()), kSide));
  std::vector<std::string> rows(view.rows);
  for (size_t at = 0; at < view.blocks.size(); ++at) {
    const float walls = view.blocks[at].walls;
    rows[at / view.cols] +=
        "0123456789abcdef"[std::lround(15 * (walls + (1 - walls) * view.blocks[at].dearness * 0.6F))];
  }
  return rows;
}

}  // namespace gridpath
