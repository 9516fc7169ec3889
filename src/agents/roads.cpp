#include "agents/roads.hpp"

#include <numeric>

#include "support/interruption.hpp"
#include "support/sort.hpp"

namespace gridpath::agents {

Roads::Roads(const World& world)
    : is_planar_grid_(!world.geometry().is_hex() && world.geometry().wrap == kNoWrap && world.links().empty()) {
  const Grid& grid = world.grid();
  ZeroedArray<Vertex> vertex_at(grid.index_count());
  cells_.reserve(grid.open_cells());
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (!grid.open(row, col)) continue;
      vertex_at[grid.index(row, col)] = static_cast<Vertex>(cells_.size());
      const Spot spot = world.geometry().spot(cells_.emplace_back(row, col));
      spots_.push_back(spot.x + (static_cast<uint32_t>(spot.y) << 16));
    }
  }
  std::vector<Vertex>& ends = forward_.ends;
  for (const Cell cell : cells_) {
    Interruption::poll_at(forward_.first.size());
    world.for_each_step(cell, Flow::kForward, [&](const World::Step& step) {
      if (step.cell != cell) ends.push_back(vertex_at[step.index]);
    });
    const auto own = ends.begin() + forward_.first.back();
    sort_all(std::span(own, ends.end()));
    ends.erase(std::unique(own, ends.end()), ends.end());
    forward_.first.push_back(static_cast<uint32_t>(ends.size()));
  }

  backward_.first.resize(size() + 1);
  for (const Vertex end : ends) ++backward_.first[end];
  std::partial_sum(backward_.first.begin(), backward_.first.end(), backward_.first.begin());
  backward_.ends.resize(ends.size());
  for (auto from = static_cast<Vertex>(size()); from-- > 0;) {
    for (const Vertex to : next(from)) backward_.ends[--backward_.first[to]] = from;
  }
}

Vertex Roads::vertex(Cell cell) const {
  const auto found = std::ranges::lower_bound(cells_, cell);
  return found != cells_.end() && *found == cell ? static_cast<Vertex>(found - cells_.begin()) : kNowhere;
}

}  // namespace gridpath::agents
