#include "search/flooder.hpp"

#include "search/astar.hpp"
#include "search/flood.hpp"
#include "search/turning_graph.hpp"

namespace gridpath {
namespace {

template <class Workspace>
Workspace& made(std::unique_ptr<Workspace>& workspace, const auto& argument) {
  if (!workspace) (workspace = std::make_unique<Workspace>(argument))->warm();
  return *workspace;
}

}  // namespace

FloodTree Flooder::spread(std::span<const Cell> roots, double max_cost) {
  const bool is_whole_map = std::isinf(max_cost);
  size_t reached = 0;
  double highest = 0;
  const auto settle = [&](Cell /*cell*/, double cost, auto... /*arrival*/) {
    if (cost > max_cost) return false;
    ++reached;
    highest = cost;
    return true;
  };
  if (pricing_ == nullptr) {
    WorldWorkspace workspace(world_);
    if (is_whole_map) workspace.warm();
    workspace.flood(roots, flow_, settle);
    return {std::move(workspace.tree()), 1, reached, highest};
  }
  const auto on_grid = [&]<Flow kFlow>(GridWorkspace<kFlow> workspace) -> FloodTree {
    if (is_whole_map) workspace.warm();
    gridpath::flood(*pricing_, workspace, roots, world_.grid().neighbours(), settle);
    const double unit = pricing_->scale().unit;
    if (pricing_->is_whole()) return {std::move(workspace.template nodes<uint64_t>()), unit, reached, highest};
    return {std::move(workspace.template nodes<double>()), unit, reached, highest};
  };
  if (flow_ == Flow::kForward) return on_grid(GridWorkspace<Flow::kForward>(*pricing_));
  return on_grid(GridWorkspace<Flow::kBackward>(*pricing_));
}

uint64_t Flooder::flood(std::span<const Cell> roots, const Settle& settle, const uint8_t* marks) {
  if (pricing_ == nullptr) return made(in_world_, world_).flood(roots, flow_, settle, marks);
  const Grid& grid = world_.grid();
  uint64_t settled = 0;
  const auto sift = [&](Cell cell, double cost, Direction /*arrival*/) {
    return (++settled % kSettledPerReport != 0 && marks != nullptr && marks[grid.index(cell)] == 0) ||
           settle(cell, cost);
  };
  flow_ == Flow::kForward ? gridpath::flood(*pricing_, made(forward_, *pricing_), roots, grid.neighbours(), sift)
                          : gridpath::flood(*pricing_, made(backward_, *pricing_), roots, grid.neighbours(), sift);
  return settled;
}

uint64_t Flooder::flood_with_turns(std::span<const Cell> roots, const Settle& settle, const uint8_t* marks) {
  const Grid& grid = world_.grid();
  NodeTable<double>& nodes = poses_ ? *poses_ : poses_.emplace(grid.index_count() * Poses::kHeadings);
  nodes.reset();
  std::vector<Root<double>> planted;
  for (const Cell root : roots) planted.push_back({Poses::node(grid.index(root), kNoDirection)});
  uint64_t settled = 0;
  TurningGraph graph(world_, ZeroEstimate<double>{}, [&](Node node) {
    Interruption::poll_at(++settled);
    return (settled % kSettledPerReport == 0 || marks[Poses::index(node)] != 0) &&
           !settle(grid.cell_at(Poses::index(node)), nodes.g(node));
  });
  HeapQueue open;
  open.reset(Ties::kFifo);
  astar(graph, planted, nodes, open);
  return settled;
}

}  // namespace gridpath
