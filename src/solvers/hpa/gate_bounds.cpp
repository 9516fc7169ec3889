#include "solvers/hpa/gate_bounds.hpp"

#include <numeric>

#include "search/astar.hpp"
#include "search/bucket_queue.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

/// A node is a gate's number. With no goal and no estimate, `astar` finds the cost of every gate.
struct GateGraph {
  using Cost = uint64_t;

  template <class Visit>
  void for_each_successor(Node gate, Visit visit) const {
    for (uint32_t at = tables.first_edge[number_of(gate)]; at < tables.first_edge[number_of(gate) + 1]; ++at) {
      visit(Node{tables.edges[at].to}, tables.edges[at].cost);
    }
  }
  static Cost estimate(Node /*gate*/) { return 0; }
  static bool is_goal(Node /*gate*/) { return false; }

  const Clusters::Tables& tables;
};

std::vector<int32_t> gate_costs(const Clusters::Tables& tables, Node root) {
  GateGraph graph{tables};
  NodeTable<uint64_t> nodes(tables.gates.size());
  BucketQueue open;
  open.reset(Ties::kFifo, 200 * Clusters::kUnitsPerStep);
  astar(graph, std::array{Root<uint64_t>{root}}, nodes, open);
  std::vector<int32_t> costs(tables.gates.size());
  for (uint32_t gate = 0; gate < costs.size(); ++gate) {
    costs[gate] = static_cast<int32_t>(std::min<uint64_t>(nodes.g(Node{gate}), kFurthestGate));
  }
  return costs;
}

Clusters::Tables turned_round(const Clusters::Tables& tables) {
  std::vector<uint32_t> first_edge(tables.first_edge.size());
  std::vector<Clusters::Edge> edges(tables.first_edge.back());
  for (const Clusters::Edge& edge : tables.edges.first(edges.size())) ++first_edge[edge.to];
  std::partial_sum(first_edge.begin(), first_edge.end(), first_edge.begin());
  for (uint32_t gate = 0; gate < tables.gates.size(); ++gate) {
    for (uint32_t at = tables.first_edge[gate]; at < tables.first_edge[gate + 1]; ++at) {
      edges[--first_edge[tables.edges[at].to]] = {gate, tables.edges[at].cost, 0};
    }
  }
  return {.gates = tables.gates, .first_edge = Table(std::move(first_edge)), .edges = Table(std::move(edges))};
}

}  // namespace

Table<Landmarks::Bounds> measure_gate_bounds(const Clusters::Tables& tables, const Pricing& pricing, unsigned threads) {
  if (tables.gates.empty()) return {};
  const Components components(pricing.grid(), pricing.rules());
  const auto aims = choose_landmarks(components.largest());
  std::vector<bool> apart(tables.gates.size());
  for (size_t gate = 0; gate < apart.size(); ++gate) apart[gate] = !components.joined(tables.gates[gate], aims.front());

  std::vector<Landmarks::Bounds> bounds(tables.gates.size());
  const auto backward = pricing.grid().uniform() ? std::nullopt : std::optional(turned_round(tables));
  ThreadPool(threads).for_each(aims.size(), [&](size_t entry, unsigned /*worker*/) {
    const auto remoteness = [&](const Cell& gate) {
      return std::pair<bool, uint64_t>(apart[&gate - tables.gates.data()], Gap(gate, aims[entry]).squared());
    };
    const auto landmark =
        static_cast<Node>(std::ranges::min_element(tables.gates, {}, remoteness) - tables.gates.begin());
    const std::vector<int32_t> outward = gate_costs(tables, landmark);
    const std::vector<int32_t> inward = backward ? gate_costs(*backward, landmark) : outward;
    for (size_t gate = 0; gate < bounds.size(); ++gate) {
      bounds[gate].entries[entry] = inward[gate];
      bounds[gate].entries[Landmarks::kCount + entry] = -outward[gate];
    }
  });
  return Table(std::move(bounds));
}

}  // namespace gridpath
