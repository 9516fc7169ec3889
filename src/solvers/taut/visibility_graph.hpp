#pragma once

#include "solvers/jump/corner_cells.hpp"
#include "solvers/path_solver.hpp"
#include "solvers/table.hpp"
#include "solvers/taut/line_search.hpp"

namespace gridpath {

/// What `taut-plus` prepares: the lines between corners that touch both, and each corner's distance from some
/// landmarks.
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
    [[nodiscard]] float operator[](size_t landmark) const { return std::bit_cast<float>(bits[landmark]); }
    std::array<uint32_t, kLandmarks> bits;
  };

  struct Tables {
    /// For the two widest cones of each corner, as far as memory went.
    Table<uint32_t> first_edge;
    /// Those of a cone are in order from the wall outward.
    Table<Edge> edges;
    /// By key. 0 where no line joins the two.
    Table<Distances> distances;

    void each(auto visit) { visit(first_edge), visit(edges), visit(distances); }
  };

  VisibilityGraph(const SolverSetup& setup, const Preparation& preparation);

  [[nodiscard]] size_t keys() const { return corners_.size(); }
  [[nodiscard]] Corner corner(uint32_t key) const { return corners_[key]; }
  [[nodiscard]] uint32_t key_of(Corner corner) const { return keys_[cells_.number(corner.cell)][corner.toward % 4]; }
  [[nodiscard]] const Distances& distances(uint32_t key) const { return tables_.distances[key]; }

  /// Calls `visit(key, whether it is a dead end)` for the corners that a line can go on to.
  template <class Visit>
  void for_each_in(const Cone& cone, uint32_t key, CornerScanner& scanner, Visit visit) const {
    const size_t list = 2 * size_t{key} + (cone.is_level ? 1 : 0);
    if (list + 1 >= tables_.first_edge.size()) [[unlikely]] {
      for (const Corner next : scanner.in(cone)) visit(key_of(next), false);
      return;
    }
    for (uint32_t at = tables_.first_edge[list]; at < tables_.first_edge[list + 1]; ++at) {
      const Edge edge = tables_.edges[at];
      if (!cone.has(edge.ahead, edge.aside)) return;
      visit(edge.to & ~kDeadEnd, edge.to >= kDeadEnd);
    }
  }

  const Grid& grid;
  const LazyComponents& components;
  const WallBits walls;

 private:
  void find_edges(const Preparation& preparation);
  void measure_landmarks(const Preparation& preparation);
  [[nodiscard]] bool fits(const Tables& tables) const;

  CornerCells cells_;
  /// By the number of a cell, and then by the direction of its corner.
  std::vector<std::array<uint32_t, 4>> keys_;
  std::vector<Corner> corners_;
  Tables tables_;
};

}  // namespace gridpath
