#include "solvers/taut/visibility_graph.hpp"

#include "solvers/index_file.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {

namespace {

/// Every edge of the graph, for a search that has no goal.
struct AllEdges {
  static bool may_see_end(uint32_t /*key*/) { return false; }
  void for_each_around(Corner start, auto visit) {
    for (const Corner corner : scanner.around(start)) visit(corner, graph.key_of(corner));
  }
  void for_each_in(const Cone& cone, uint32_t key, auto visit) {
    graph.for_each_in(cone, key, scanner,
                      [&](uint32_t next, bool /*is_dead_end*/) { visit(graph.corner(next), next); });
  }

  const VisibilityGraph& graph;
  CornerScanner scanner{graph.grid, graph.walls};
};

constexpr size_t kCornersAtOnce = 4096;

}  // namespace

VisibilityGraph::VisibilityGraph(const SolverSetup& setup, const Preparation& preparation)
    : grid(setup.grid),
      components(setup.components),
      walls(grid),
      cells_(grid, Corners::kNever),
      keys_(cells_.size()),
      corners_(kFirstKey, {{0, 0}, kNoDirection}) {
  for (size_t number = 0; number < cells_.size(); ++number) {
    const unsigned open = grid.open_neighbours(cells_[number]);
    for (const Direction toward : kDiagonals) {
      if ((open & (bit(toward) | bit(left_side(toward)) | bit(right_side(toward)))) !=
          (bit(left_side(toward)) | bit(right_side(toward))))
        continue;
      keys_[number][toward % 4] = static_cast<uint32_t>(corners_.size());
      corners_.push_back({cells_[number], toward});
    }
  }
  std::ignore = components.get();
  tables_ = load_or_build<Tables>(
      "taut-plus", setup, preparation.index, [&](const Tables& stored) { return fits(stored); },
      [&] {
        find_edges(preparation);
        measure_landmarks(preparation);
        return tables_;
      });
}

void VisibilityGraph::find_edges(const Preparation& preparation) {
  // 256 MB. Past that, a corner is scanned when a search comes to it.
  const size_t most = 16 * preparation.most_label_entries;
  ThreadPool pool(preparation.threads);
  std::vector<CornerScanner> scanners(pool.workers(), {grid, walls});
  std::vector<uint32_t> first_edge(2 * kFirstKey + 1);
  std::vector<Edge> edges;
  std::vector<std::vector<Edge>> lists(2 * kCornersAtOnce);
  for (size_t first = kFirstKey; first < keys() && edges.size() < most; first += kCornersAtOnce) {
    preparation.progress(0.4 * static_cast<double>(first) / static_cast<double>(keys()));
    lists.resize(2 * std::min(kCornersAtOnce, keys() - first));
    pool.for_each(lists.size(), [&](size_t list, unsigned worker) {
      const Cone cone{corners_[first + list / 2], list % 2 == 1, 0, 1};
      lists[list].clear();
      for (const Corner next : scanners[worker].in(cone)) {
        const auto [ahead, aside] = cone.offset_of(next.vertex());
        lists[list].push_back({key_of(next), static_cast<uint16_t>(ahead >> Vertex::kShift),
                               static_cast<uint16_t>(aside >> Vertex::kShift)});
      }
      std::ranges::sort(lists[list], [](Edge one, Edge other) {
        return int64_t{one.aside} * other.ahead < int64_t{other.aside} * one.ahead;
      });
    });
    for (const std::vector<Edge>& list : lists) {
      edges.insert(edges.end(), list.begin(), list.end());
      first_edge.push_back(static_cast<uint32_t>(edges.size()));
    }
  }

  for (size_t list = 0; list + 1 < first_edge.size(); ++list) {
    for (Edge& edge : std::span(edges).subspan(first_edge[list], first_edge[list + 1] - first_edge[list])) {
      const Cone cone = Cone::after(corners_[list / 2].vertex(), corners_[edge.to]);
      const size_t onward = 2 * size_t{edge.to} + (cone.is_level ? 1 : 0);
      if (onward + 1 >= first_edge.size()) continue;
      const uint32_t next = first_edge[onward];
      if (next == first_edge[onward + 1] || !cone.has(edges[next].ahead, edges[next].aside)) edge.to |= kDeadEnd;
    }
  }
  tables_.first_edge = Table(std::move(first_edge));
  tables_.edges = Table(std::move(edges));
}

void VisibilityGraph::measure_landmarks(const Preparation& preparation) {
  // First the lines that only touch their last corner. Each landmark is the corner farthest from those before it.
  using Lengths = std::array<double, kLandmarks>;
  std::vector<Lengths> touching(keys(), [] {
    Lengths none{};
    none.fill(HUGE_VAL);
    return none;
  }());
  std::vector<Cell> landmarks;
  const std::vector<Components::Run> runs = components.get().largest();
  AllEdges all{*this};
  LineTable nodes(keys());
  HeapQueue open;
  for (Cell next = runs.empty() ? Cell(0, 0) : Cell(runs[0].row, runs[0].first);
       !runs.empty() && landmarks.size() < kLandmarks;) {
    preparation.progress(0.4 + 0.3 * static_cast<double>(landmarks.size()) / kLandmarks);
    Solution nowhere;
    nodes.reset(false);
    search_line(
        grid, all, nodes, open, [](uint32_t /*key*/, Vertex /*at*/) { return 0.0; }, {.start = next}, {}, nowhere,
        nullptr);
    const size_t number = landmarks.size();
    landmarks.push_back(next);
    double farthest = 0;
    for (uint32_t node = 1; node < nodes.size(); ++node) {
      const auto& [g, cell, parent, key, note, closed] = nodes[Node{node}];
      touching[key][number] = g;
      // A corner that was not touched from an earlier landmark may lie right beside it.
      double nearest = *std::ranges::min_element(touching[key]);
      if (std::ranges::count(std::span(touching[key]).first(number), HUGE_VAL) * 2 > static_cast<ptrdiff_t>(number))
        nearest = 0;
      if (nearest > farthest) std::tie(farthest, next) = std::tie(nearest, cell);
    }
  }

  // Any shortest line to a corner is one of those to a corner that it sees, or is straight.
  std::vector<Distances> distances(keys());
  ThreadPool pool(preparation.threads);
  std::vector<CornerScanner> scanners(pool.workers(), {grid, walls});
  for (size_t first = kFirstKey; first < keys(); first += kCornersAtOnce) {
    preparation.progress(0.7 + 0.3 * static_cast<double>(first) / static_cast<double>(keys()));
    pool.for_each(std::min(kCornersAtOnce, keys() - first), [&](size_t at, unsigned worker) {
      const Corner own = corners_[first + at];
      Lengths least = touching[first + at];
      for (const Corner before : scanners[worker].around(own)) {
        const double length = length_between(before.vertex(), own.vertex());
        const Lengths& theirs = touching[key_of(before)];
        for (size_t landmark = 0; landmark < kLandmarks; ++landmark)
          least[landmark] = std::min(least[landmark], theirs[landmark] + length);
      }
      for (size_t landmark = 0; landmark < landmarks.size(); ++landmark) {
        const Vertex end = Vertex::of(landmarks[landmark]);
        if (LineWalker(grid, own.cell, own.vertex()).go_to(end)) least[landmark] = length_between(own.vertex(), end);
        distances[first + at].bits[landmark] =
            std::bit_cast<uint32_t>(least[landmark] < HUGE_VAL ? static_cast<float>(least[landmark]) : 0);
      }
    });
  }
  tables_.distances = Table(std::move(distances));
}

/// Every edge leads where it says, so a search stays on the map.
bool VisibilityGraph::fits(const Tables& tables) const {
  const std::span first_edge(tables.first_edge);
  if (tables.distances.size() != keys() || first_edge.size() <= 2 * kFirstKey || first_edge.size() > 2 * keys() + 1 ||
      !is_partition(first_edge, first_edge.size() - 1, tables.edges.size()))
    return false;
  for (size_t list = 0; list + 1 < first_edge.size(); ++list) {
    const Cone cone{corners_[list / 2], list % 2 == 1, 0, 1};
    for (const auto [marked, ahead, aside] :
         tables.edges.subspan(first_edge[list], first_edge[list + 1] - first_edge[list])) {
      const uint32_t to = marked & ~kDeadEnd;
      if (to < kFirstKey || to >= keys() || ahead + aside == 0 ||
          cone.offset_of(corners_[to].vertex()) != std::pair(ahead << Vertex::kShift, aside << Vertex::kShift))
        return false;
    }
  }
  return std::ranges::all_of(tables.distances, [](const Distances& own) {
    return std::ranges::max(own.bits) < std::bit_cast<uint32_t>(1e30F);
  });
}

}  // namespace gridpath
