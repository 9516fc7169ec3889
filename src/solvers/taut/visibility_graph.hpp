#pragma once

#include "solvers/ch/corners/labels.hpp"
#include "solvers/jump/corner_cells.hpp"
#include "solvers/path_solver.hpp"
#include "solvers/table.hpp"
#include "solvers/taut/line_search.hpp"

namespace gridpath {

/// What `taut-plus` prepares: the lines between corners that touch both, each corner's distance from some landmarks
/// and, unless the graph is too dense for that, hub labels (as Du, Shen and Cheema, 2023).
class VisibilityGraph {
 public:
  static constexpr size_t kLandmarks = 16;
  /// A corner's key is its number and this.
  static constexpr uint32_t kFirstKey = kGoalKey + 1;

  struct Edge {
    /// A key. The highest bit says that no edge leads on from there.
    uint32_t to;
    /// As `Cone::offset_of`, in cells.
    uint16_t ahead;
    uint16_t aside;
  };
  static constexpr uint32_t kDeadEnd = 1U << 31;

  /// The bits of floats, which have no padding to a file. One cache line.
  struct alignas(64) Distances {
    std::array<uint32_t, kLandmarks> bits;
  };

  struct Tables {
    /// A list for each of the two widest cones of each corner, as far as memory went. It goes from the wall outward,
    /// and ends with an edge of zeros.
    Table<Edge> edges;
    /// By key. 0 where no line joins the two.
    Table<Distances> distances;
    /// A node is a key, and its cell is the one whose top left it is. Both are empty unless all are labelled.
    Hierarchy hierarchy;
    Labels labels;

    void each(auto visit) { visit(edges), visit(distances), hierarchy.each(visit), labels.each(visit); }
  };

  VisibilityGraph(const SolverSetup& setup, const Preparation& preparation);

  [[nodiscard]] size_t keys() const { return corners_.size(); }
  [[nodiscard]] Corner corner(uint32_t key) const { return corners_[key]; }
  [[nodiscard]] uint32_t key_of(Corner corner) const { return keys_[cells_.number(corner.cell)][corner.toward % 4]; }
  [[nodiscard]] const Distances& distances(uint32_t key) const { return tables_.distances[key]; }
  [[nodiscard]] bool is_labelled() const { return !tables_.labels.entries.empty(); }
  [[nodiscard]] const Hierarchy& hierarchy() const { return tables_.hierarchy; }
  [[nodiscard]] const Labels& labels() const { return tables_.labels; }
  /// Whether a line can go on to another corner. Only where the edges are stored.
  [[nodiscard]] bool leads_on(const Cone& cone, uint32_t key) const {
    const auto [ahead, aside] = innermost_[2 * size_t{key} + (cone.is_level ? 1 : 0)];
    return (cone.has(ahead, aside) ? ahead + aside : 0) > 0;
  }
  /// In the labels' whole numbers.
  static uint64_t whole(double length) { return static_cast<int64_t>(length * 0x1p30); }

  /// Calls `visit(key, whether it is a dead end)` for the corners that a line can go on to.
  template <class Visit>
  void for_each_in(const Cone& cone, uint32_t key, CornerScanner& scanner, Visit visit) const {
    const size_t list = 2 * size_t{key} + (cone.is_level ? 1 : 0);
    if (list >= first_edge_.size()) [[unlikely]] {
      for (const Corner next : scanner.in(cone)) visit(key_of(next), false);
      return;
    }
    for (const Edge* edge = &tables_.edges[first_edge_[list]]; edge->to != 0 && cone.has(edge->ahead, edge->aside);
         ++edge)
      visit(edge->to & ~kDeadEnd, edge->to >= kDeadEnd);
  }

  const Grid& grid;
  const LazyComponents& components;
  const WallBits walls;

 private:
  void find_edges(const Preparation& preparation);
  void measure_landmarks(const Preparation& preparation);
  void index_edges(std::span<const Edge> edges);
  void label(const Preparation& preparation);
  [[nodiscard]] bool fits(const Tables& tables) const;

  CornerCells cells_;
  /// By the number of a cell, and then by the direction of its corner.
  std::vector<std::array<uint32_t, 4>> keys_;
  std::vector<Corner> corners_;
  /// Each cone's first edge, where it stays in cache.
  std::vector<std::array<uint16_t, 2>> innermost_;
  std::vector<uint32_t> first_edge_;
  Tables tables_;
};

/// A lower bound on the length from a corner to an end, by way of some corners that see one (after Goldberg and
/// Harrelson, 2005).
class BoundToEnds {
 public:
  BoundToEnds() {
    beyond_.fill(Floats{} + 1e9F);
    before_.fill(Floats{} - 1e9F);
  }

  void add(const VisibilityGraph::Distances& distances, double rest) {
    // Each float is out by up to 2^-24 of itself.
    const auto length = static_cast<float>(rest);
    for (size_t at = 0; at < beyond_.size(); ++at) {
      const Floats own = four(distances, at);
      const Floats slack = (own + length) * 0x1p-21F;
      const Floats sum = own + length - slack;
      const Floats difference = own - length + slack;
      beyond_[at] = sum < beyond_[at] ? sum : beyond_[at];
      before_[at] = difference > before_[at] ? difference : before_[at];
    }
  }

  [[nodiscard]] double from(const VisibilityGraph::Distances& distances) const {
    Floats best{};
    for (size_t at = 0; at < beyond_.size(); ++at) {
      const Floats ahead = beyond_[at] - four(distances, at);
      const Floats behind = four(distances, at) - before_[at];
      best = best < ahead ? ahead : best;
      best = best < behind ? behind : best;
    }
    return std::max(std::max(best[0], best[1]), std::max(best[2], best[3])) * (1 - 0x1p-21);
  }

 private:
  using Floats = float __attribute__((vector_size(16)));

  static Floats four(const VisibilityGraph::Distances& distances, size_t at) {
    Floats floats;
    std::memcpy(&floats, &distances.bits[4 * at], sizeof floats);
    return floats;
  }

  /// For each landmark, over those corners: the least of its distance plus the rest of the way, and the most of its
  /// distance less that.
  std::array<Floats, VisibilityGraph::kLandmarks / 4> beyond_{};
  std::array<Floats, VisibilityGraph::kLandmarks / 4> before_{};
};

}  // namespace gridpath
