#include "solvers/taut/visibility_graph.hpp"

#include "solvers/index_file.hpp"
#include "support/sort.hpp"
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

/// The graph for a contraction. Its directions are eight sectors of each of a corner's two cones, from the wall out.
class TautGraph final : public CornerGraph {
 public:
  TautGraph(const VisibilityGraph& graph, std::span<const VisibilityGraph::Edge> edges)
      : graph_(graph), next_(graph.keys()) {
    for (uint32_t list = 0; const auto [marked, ahead, aside] : edges) {
      const uint32_t to = marked & ~VisibilityGraph::kDeadEnd;
      list += to == 0 ? 1 : 0;
      if (to != 0) next_[list / 2].push_back(to);
      // Along a grid line, a scan passes the corners where walls begin.
      if (to != 0 && (ahead == 0 || aside == 0)) next_[to].push_back(list / 2);
    }
    for (std::vector<uint32_t>& keys : next_) {
      sort_all(keys);
      keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    }
  }

  [[nodiscard]] size_t size() const override { return next_.size(); }
  [[nodiscard]] Cell cell(uint32_t key) const override { return graph_.corner(key).cell_below(); }
  void list_arcs(uint32_t key, std::vector<Arc>& arcs) const override {
    const Corner own = graph_.corner(key);
    for (const uint32_t to : next_[key]) {
      const Corner other = graph_.corner(to);
      arcs.push_back({static_cast<double>(VisibilityGraph::whole(length_between(own.vertex(), other.vertex()))), to,
                      kAbsent, sector(own, other), sector(other, own)});
    }
  }
  /// A taut line goes on in the other cone, and its two angles from the wall are no more than a right one together.
  [[nodiscard]] uint16_t wasteful_steps(uint32_t /*key*/, uint16_t steps_back) const override {
    const int back = std::countr_zero(steps_back);
    return ~((0x1FF >> back % 8 & 0xFF) << (back < 8 ? 8 : 0));
  }

 private:
  static uint16_t sector(Corner from, Corner to) {
    const auto [x, y] = Cone{from, true, 0, 1}.offset_of(to.vertex());
    const bool is_level = x >= 0 && y >= 0;
    const int64_t aside = is_level ? y : -x;
    return 1 << (std::min<int64_t>(7, 8 * aside / std::abs(x + y)) + (is_level ? 8 : 0));
  }

  const VisibilityGraph& graph_;
  std::vector<std::vector<uint32_t>> next_;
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
        label(preparation);
        return tables_;
      });
  index_edges(tables_.edges);
}

void VisibilityGraph::index_edges(std::span<const Edge> edges) {
  first_edge_.clear();
  innermost_.clear();
  for (uint32_t at = 0; at < edges.size(); ++at) {
    if (at > 0 && edges[at - 1].to != 0) continue;
    first_edge_.push_back(at);
    innermost_.push_back({edges[at].ahead, edges[at].aside});
  }
}

void VisibilityGraph::find_edges(const Preparation& preparation) {
  // 256 MB. Past that, a corner is scanned when a search comes to it.
  const size_t most = 16 * preparation.most_label_entries;
  ThreadPool pool(preparation.threads);
  std::vector<CornerScanner> scanners(pool.workers(), {grid, walls});
  std::vector<Edge> edges(size_t{2} * kFirstKey);
  std::vector<std::vector<Edge>> lists(2 * kCornersAtOnce);
  for (size_t first = kFirstKey; first < keys() && edges.size() < most; first += kCornersAtOnce) {
    preparation.progress(0.1 * static_cast<double>(first) / static_cast<double>(keys()));
    lists.resize(2 * std::min(kCornersAtOnce, keys() - first));
    pool.for_each(lists.size(), [&](size_t list, unsigned worker) {
      const Cone cone{corners_[first + list / 2], list % 2 == 1, 0, 1};
      lists[list].clear();
      for (const Corner next : scanners[worker].in(cone)) {
        const auto [ahead, aside] = cone.offset_of(next.vertex());
        lists[list].push_back({key_of(next), static_cast<uint16_t>(ahead >> Vertex::kShift),
                               static_cast<uint16_t>(aside >> Vertex::kShift)});
      }
      sort_all(lists[list], [](Edge one, Edge other) {
        return int64_t{one.aside} * other.ahead < int64_t{other.aside} * one.ahead;
      });
    });
    for (const std::vector<Edge>& list : lists) {
      edges.insert(edges.end(), list.begin(), list.end());
      edges.emplace_back();
    }
  }

  index_edges(edges);
  for (size_t list = 0; Edge & edge : edges) {
    list += edge.to == 0 ? 1 : 0;
    if (edge.to == 0 || 2 * size_t{edge.to} >= first_edge_.size()) continue;
    if (!leads_on(Cone::after(corners_[list / 2].vertex(), corners_[edge.to]), edge.to)) edge.to |= kDeadEnd;
  }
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
  BucketQueue open;
  for (Cell next = runs.empty() ? Cell(0, 0) : Cell(runs[0].row, runs[0].first);
       !runs.empty() && landmarks.size() < kLandmarks;) {
    preparation.progress(0.1 + 0.1 * static_cast<double>(landmarks.size()) / kLandmarks);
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
      touching[key][number] = static_cast<double>(g) / kLineUnits;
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
    preparation.progress(0.2 + 0.1 * static_cast<double>(first) / static_cast<double>(keys()));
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

void VisibilityGraph::label(const Preparation& preparation) {
  // The lines from the ends must fit the labels' numbers too.
  if (static_cast<double>(whole(grid.rows() + grid.cols())) > Labels::kTooLong || first_edge_.size() < 2 * keys())
    return;
  Preparation own = preparation;
  own.progress = [&](double share) { preparation.progress(0.3 + 0.7 * share); };
  own.most_label_entries *= 8;
  // Few corners with wide views start out dense, but soon thin out.
  own.most_work_per_corner *= std::max(0.1, 5e4 / static_cast<double>(keys()));
  const Hierarchy hierarchy = contract(TautGraph(*this, tables_.edges), own);
  const Labels labels = make_labels(hierarchy, own);
  if (labels.count() < keys()) return;
  tables_.hierarchy = hierarchy;
  tables_.labels = labels;
}

/// Every edge leads where it says, so a search stays on the map.
bool VisibilityGraph::fits(const Tables& tables) const {
  size_t list = 0;
  for (const auto [marked, ahead, aside] : tables.edges) {
    const uint32_t to = marked & ~kDeadEnd;
    if (list >= 2 * keys() || to >= keys() || (marked == 0) != (ahead + aside == 0)) return false;
    const Cone cone{corners_[list / 2], list % 2 == 1, 0, 1};
    list += marked == 0 ? 1 : 0;
    if (marked != 0 && (to < kFirstKey || cone.offset_of(corners_[to].vertex()) !=
                                              std::pair(ahead << Vertex::kShift, aside << Vertex::kShift)))
      return false;
  }
  if (tables.distances.size() != keys() || tables.edges.empty() || tables.edges.back().to != 0) return false;
  const bool labels_fit = list == 2 * keys() && tables.hierarchy.fits(grid, keys()) &&
                          tables.labels.fits(tables.hierarchy) && tables.labels.count() == keys();
  if (!tables.labels.entries.empty() && !labels_fit) return false;
  return std::ranges::all_of(tables.distances, [](const Distances& own) {
    return std::ranges::max(own.bits) < std::bit_cast<uint32_t>(1e9F);
  });
}

}  // namespace gridpath
