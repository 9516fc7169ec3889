// The contraction of directed graphs, on graphs that are no grids and on terrain that is large enough to leave a core.

#include <map>

#include "asking.hpp"
#include "solvers/ch/directed/search.hpp"

namespace gridpath::test {
namespace {

/// One-way edges of many sizes, mostly between near numbers.
struct OneWayEdges {
  OneWayEdges(Random& random, int size, int degree, double unit) : edges(size) {
    for (int count = size * degree; count > 0; --count) {
      const int from = random.below(size);
      const int to = random.chance(0.1) ? random.below(size) : (from + random.between(1, 2 * degree)) % size;
      if (to != from && to % 50 != 0) edges[from][to] = unit * random.between(1, random.chance(0.9) ? 6 : 5000);
    }
  }

  [[nodiscard]] double length(uint32_t from, uint32_t to) const {
    return edges[from].contains(to) ? edges[from].at(to) : kNoWay;
  }

  [[nodiscard]] DirectedGraph graph() const {
    return {edges.size(), [this](uint32_t node, std::vector<DirectedArc>& arcs) {
              for (uint32_t other = 0; other < edges.size(); ++other) {
                if (std::min(length(node, other), length(other, node)) < kNoWay)
                  arcs.push_back(DirectedArc::plain(other, length(node, other), length(other, node)));
              }
            }};
  }

  /// By Bellman and Ford.
  [[nodiscard]] std::vector<double> distances_from(uint32_t root) const {
    std::vector<double> distances(edges.size(), kNoWay);
    distances[root] = 0;
    for (std::vector<double> before; before != distances;) {
      before = distances;
      for (size_t from = 0; from < edges.size(); ++from) {
        for (const auto& [to, step] : edges[from]) distances[to] = std::min(distances[to], distances[from] + step);
      }
    }
    return distances;
  }

  std::vector<std::map<uint32_t, double>> edges;
};

TEST(DirectedHierarchy, FindsTheShortestWayInAnyGraph) {
  Random random(51);
  int cores = 0;
  int cut_off = 0;
  for (int round = 0; round < 30 && !HasFailure(); ++round) {
    const int size = random.between(2, 400);
    const OneWayEdges truth(random, size, std::array{1, 3, 8, 20, 50}[round % 5],
                            std::array{1.0, 0.1, 1e200}[round % 3]);
    const DirectedHierarchy hierarchy = contract(truth.graph(), {.threads = 2});
    ASSERT_TRUE(hierarchy.fits(size));
    EXPECT_TRUE(std::ranges::equal(hierarchy.rank_of_node, contract(truth.graph(), {}).rank_of_node));
    cores += hierarchy.bounds.empty() ? 0 : 1;
    DirectedSearch search(hierarchy);
    for (int asked = 0; asked < 3; ++asked) {
      const uint32_t from = random.below(size);
      const std::vector<double> distances = truth.distances_from(from);
      for (uint32_t to = 0; to < distances.size(); ++to) {
        Counts counts;
        uint64_t watched = 0;
        const std::span way = search.find(from, to, counts, [&](uint32_t /*rank*/, double /*g*/) { ++watched; });
        EXPECT_EQ(watched, counts.expanded);
        ASSERT_EQ(way.empty(), distances[to] == kNoWay);
        cut_off += way.empty() ? 1 : 0;
        if (way.empty()) continue;
        double length = 0;
        for (size_t at = 1; at < way.size(); ++at) length += truth.length(way[at - 1], way[at]);
        EXPECT_EQ(std::pair(way.front(), way.back()), std::pair(from, to));
        EXPECT_NEAR(length, distances[to], 1e-9 * distances[to]);
      }
    }
  }
  EXPECT_GT(cores, 5);
  EXPECT_GT(cut_off, 50);
}

TEST(DirectedHierarchy, IsExactOnSmoothTerrain) {
  Random random(52);
  for (const double coarseness : {1.0, 1e-7}) {
    World world{std::vector(60, std::vector<double>(70))};
    for (const Cell cell : world.cells()) {
      const double height = 3 + 2 * std::sin(cell.row() / 9.0) * std::cos(cell.col() / 13.0);
      world[cell] = cell.col() == 20 ? kWall : std::max(2.0, std::round(height / coarseness) * coarseness);
    }
    const Asker ask(world, "ch");
    for (int asked = 0; asked < 60; ++asked) {
      const Query query{random_open_cell(random, world), {random_open_cell(random, world)}};
      expect_sound(world, {}, query, ask(query));
    }
  }
}

}  // namespace
}  // namespace gridpath::test
