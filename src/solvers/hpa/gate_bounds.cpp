#include "solvers/hpa/gate_bounds.hpp"

#include <numeric>

#include "search/best_first.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

/// A node is a gate's number.
class GateFlood {
 public:
  using Cost = uint64_t;
  static constexpr Cost kUnreached = ~Cost{0};

  GateFlood(const Clusters::Tables& graph, Node root)
      : graph_(graph), costs_(graph.gates.size(), kUnreached), closed_(costs_.size()) {
    BucketQueue open;
    open.reset(Ties::kFifo, 200 * Clusters::kUnitsPerStep);
    Unwatched unwatched;
    BestFirst search(*this, open, ZeroEstimate<Cost>{}, unwatched);
    costs_[root] = 0;
    search.seed(root);
    search.run([](Node /*node*/) { return false; });
  }

  static Cell cell(Node /*node*/) { return {0, 0}; }
  [[nodiscard]] Cost g(Node node) const { return costs_[node]; }
  bool close(Node node) { return std::exchange(closed_[node], 1) == 0; }

  template <class Visit>
  void expand(Node node, Visit visit) {
    for (uint32_t at = graph_.first_edge[node]; at < graph_.first_edge[node + 1]; ++at) {
      const Clusters::Edge& edge = graph_.edges[at];
      const Cost cost = costs_[node] + edge.cost;
      if (cost < costs_[edge.to]) visit(edge.to, cell(edge.to), costs_[edge.to] = cost, Offer::kFirst);
    }
  }

 private:
  const Clusters::Tables& graph_;
  std::vector<Cost> costs_;
  std::vector<uint8_t> closed_;
};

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
  ThreadPool(threads).for_each(aims.size(), [&](size_t lane, unsigned /*worker*/) {
    const auto remoteness = [&](const Cell& gate) {
      return std::pair<bool, uint64_t>(apart[&gate - tables.gates.data()], Gap(gate, aims[lane]).squared());
    };
    const auto landmark =
        static_cast<Node>(std::ranges::min_element(tables.gates, {}, remoteness) - tables.gates.begin());
    const GateFlood outward(tables, landmark);
    const GateFlood inward = backward ? GateFlood(*backward, landmark) : outward;
    for (Node gate = 0; gate < bounds.size(); ++gate) {
      bounds[gate].lanes[lane] = static_cast<int32_t>(std::min<uint64_t>(inward.g(gate), kFurthestGate));
      bounds[gate].lanes[Landmarks::kCount + lane] =
          -static_cast<int32_t>(std::min<uint64_t>(outward.g(gate), kFurthestGate));
    }
  });
  return Table(std::move(bounds));
}

}  // namespace gridpath
