// The plain A*, on graphs that are nothing like a square grid and on one that is.

#include "search/astar.hpp"

#include "asking.hpp"
#include "search/bucket_queue.hpp"
#include "search/counting_observer.hpp"

namespace gridpath::test {
namespace {

/// One-way edges between any nodes, with an estimate for each.
struct Network {
  using Cost = uint64_t;
  static constexpr Cost kFar = 1'000'000'000;

  Network(Random& random, int size) : edges(size), h(size), goal{static_cast<uint32_t>(random.below(size))} {
    for (int count = random.below(4 * size); count > 0; --count) {
      auto& from = edges[random.below(size)];
      const Node to{static_cast<uint32_t>(random.below(size))};
      from.emplace_back(to, random.below(20));
    }
  }

  /// By Bellman and Ford.
  [[nodiscard]] std::vector<Cost> costs_to_goal() const {
    std::vector<Cost> costs(edges.size(), kFar);
    costs[number_of(goal)] = 0;
    for (size_t round = 0; round < edges.size(); ++round) {
      for (size_t from = 0; from < edges.size(); ++from) {
        for (const auto& [to, cost] : edges[from]) costs[from] = std::min(costs[from], cost + costs[number_of(to)]);
      }
    }
    return costs;
  }

  [[nodiscard]] Cost cost_of(const std::vector<Node>& way) const {
    Cost sum = 0;
    for (size_t at = 1; at < way.size(); ++at) {
      Cost cheapest = kFar;
      for_each_successor(way[at - 1],
                         [&](Node to, Cost cost) { cheapest = to == way[at] ? std::min(cheapest, cost) : cheapest; });
      sum += cheapest;
    }
    return sum;
  }

  template <class Visit>
  void for_each_successor(Node node, Visit visit) const {
    for (const auto& [to, cost] : edges[number_of(node)]) visit(to, cost);
  }
  [[nodiscard]] Cost estimate(Node node) const { return h[number_of(node)]; }
  [[nodiscard]] bool is_goal(Node node) const { return node == goal; }

  std::vector<std::vector<std::pair<Node, Cost>>> edges;
  std::vector<Cost> h;
  Node goal;
};

TEST(PlainAstar, FindsTheCheapestWayInAnyNetwork) {
  Random random(21);
  NodeTable<uint64_t> nodes(40);
  HeapQueue heap;
  BucketQueue buckets;
  int found = 0;
  int misled_without_reopening = 0;
  for (int round = 0; round < 2000; ++round) {
    Network network(random, random.between(1, 40));
    const std::vector<uint64_t> truth = network.costs_to_goal();
    const auto search = [&](auto& open, bool reopen) {
      nodes.reset(reopen);
      if (astar(network, std::array{Root<uint64_t>{Node{0}}}, nodes, open) != Ending::kFound) return Network::kFar;
      EXPECT_EQ(nodes.way_to(network.goal).front(), Node{0});
      EXPECT_LE(network.cost_of(nodes.way_to(network.goal)), nodes.g(network.goal));
      return nodes.g(network.goal);
    };
    // Half the truth is consistent. Any share of it is admissible, and needs reopening.
    std::ranges::transform(truth, network.h.begin(), [](uint64_t cost) { return cost / 2; });
    buckets.reset(Ties::kDeep, 40);
    ASSERT_EQ(search(buckets, false), truth[0]);
    std::ranges::transform(truth, network.h.begin(), [&](uint64_t cost) { return cost * random.below(5) / 4; });
    heap.reset(Ties::kFifo);
    ASSERT_EQ(search(heap, true), truth[0]);
    heap.reset(Ties::kFifo);
    misled_without_reopening += search(heap, false) > truth[0] ? 1 : 0;
    found += truth[0] < Network::kFar ? 1 : 0;
  }
  EXPECT_GT(found, 500);
  EXPECT_GT(misled_without_reopening, 0);
}

/// A square grid, with none of the tuning.
struct BareGrid {
  using Cost = double;

  [[nodiscard]] Node node(Cell at) const { return Node{static_cast<uint32_t>(grid.index(at))}; }
  [[nodiscard]] Cell cell(Node at) const { return grid.cell_at(number_of(at)); }

  template <class Visit>
  void for_each_successor(Node from, Visit visit) const {
    for (const Direction direction : DirectionsIn(rules.legal_moves(grid.open_neighbours(cell(from))))) {
      const Cell next = moved(cell(from), direction);
      visit(node(next), rules.length(direction) * grid.cost(next));
    }
  }
  [[nodiscard]] double estimate(Node from) const {
    return Norm(exact_heuristic(rules), rules,
                {grid.cheapest(), grid.cheapest() * rules.diagonal_cost, 1})(Gap(cell(from), goal));
  }
  [[nodiscard]] bool is_goal(Node at) const { return cell(at) == goal; }

  Grid grid;
  Rules rules;
  Cell goal;
};

TEST(PlainAstar, IsWhatTheVariationsDo) {
  Random random(22);
  int compared = 0;
  for (const Rules& rules : all_rules()) {
    for (const Ground ground : kGrounds) {
      const World world = random_world(random, 18, 25, ground);
      const Query query{
          .start = random_open_cell(random, world), .goals = {random_open_cell(random, world)}, .keep_expanded = true};
      if (!world.open(query.start) || !world.open(query.goals[0])) continue;
      BareGrid graph{world.grid(), rules, query.goals[0]};
      NodeTable<double> nodes(graph.grid.index_count());
      HeapQueue open;
      open.reset(Ties::kFifo);
      Trace trace;
      SearchObserver observer({query.start, query.goals}, &trace, 1);
      Counts counts;
      Answer plain{.bound = 1};
      if (astar(graph, std::array{Root<double>{graph.node(query.start)}}, nodes, open,
                CountingObserver(graph, nodes, observer, counts)) == Ending::kFound) {
        plain.status = Status::kFound;
        plain.cost = nodes.g(graph.node(graph.goal));
        for (const Node node : nodes.way_to(graph.node(graph.goal))) plain.path.push_back(graph.cell(node));
      }
      expect_sound(world, rules, query, plain);
      EXPECT_EQ(counts.expanded, trace.expanded.size());

      // Ties aside, they expand the same cells.
      const std::vector<Cell> tuned = Asker(world, "astar", rules)(query).expanded_cells;
      for (const Cell cell : trace.expanded) {
        if (nodes.g(graph.node(cell)) + graph.estimate(graph.node(cell)) > plain.cost - 1e-6) continue;
        EXPECT_EQ(std::ranges::count(tuned, cell), 1);
        ++compared;
      }
    }
  }
  EXPECT_GT(compared, 1000);
}

}  // namespace
}  // namespace gridpath::test
