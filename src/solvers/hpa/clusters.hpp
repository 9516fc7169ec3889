#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>
#include <vector>

#include "search/pricing.hpp"
#include "solvers/hpa/cluster_costs.hpp"
#include "solvers/landmarks.hpp"
#include "solvers/path_solver.hpp"
#include "solvers/table.hpp"

namespace gridpath {

/// The abstract graph of HPA* (Botea, Mueller and Schaeffer, 2004). The map is cut into squares; a few cells on each
/// border are gates; and edges join the gates of one square, or two gates across a border.
class Clusters {
 public:
  static constexpr int kSide = kTileSide;
  /// Abstract costs are whole numbers: this many to a straight step on the cheapest ground.
  static constexpr uint64_t kUnitsPerStep = 1024;

  struct Edge {
    uint32_t to;
    uint32_t cost;
    /// Where its directions begin in `steps`. They run until the next edge's begin.
    uint32_t first_step;
  };

  /// As they were first built.
  struct Tables {
    /// Cluster by cluster.
    Table<Cell> gates;
    Table<uint32_t> first_gate;
    Table<uint32_t> first_edge;
    /// With one more at the end, which ends the last edge's steps.
    Table<Edge> edges;
    Table<Direction> steps;
    /// By gate.
    Table<Landmarks::Bounds> bounds;

    void each(auto visit) {
      visit(gates), visit(first_gate), visit(first_edge), visit(edges), visit(steps), visit(bounds);
    }
  };

  /// As it is now. It keeps its number through edits.
  struct Gate {
    Cell cell{0, 0};
    /// Another follows the last.
    std::span<const Edge> edges;
    const Direction* steps = nullptr;
  };

  Clusters(const SolverSetup& setup, const Preparation& preparation);

  /// The clusters that edits have touched are built again before the next query.
  bool follow_edit(Cell cell);
  [[nodiscard]] bool wants_review() const { return !touched_.empty(); }
  void review(const Preparation& preparation);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Pricing& pricing() const { return pricing_; }
  [[nodiscard]] const Gate& gate(uint32_t number) const { return gates_[number]; }
  [[nodiscard]] std::span<const uint32_t> gates_of(size_t cluster) const { return gates_by_cluster_[cluster]; }
  [[nodiscard]] std::span<const Landmarks::Bounds> bounds() const { return bounds_; }
  /// More than any gate's number will be.
  [[nodiscard]] uint32_t gate_limit() const { return static_cast<uint32_t>(2 * tables_.gates.size() + 1024); }

  [[nodiscard]] size_t cluster_of(Cell cell) const { return cell.row() / kSide * across_ + cell.col() / kSide; }

  /// The true cost of one abstract unit.
  [[nodiscard]] double unit() const { return cheapest_ / kUnitsPerStep; }
  [[nodiscard]] uint32_t abstract_cost(double cost) const {
    return static_cast<uint32_t>(std::min(std::ceil(cost / unit() * (1 - 1e-12)), 0x1p32 - 1));
  }

 private:
  struct Crossing {
    friend auto operator<=>(const Crossing&, const Crossing&) = default;
    Cell from;
    Cell to;
  };
  /// The edges of some gates, numbered from 0.
  struct Piece {
    std::vector<uint32_t> first_edge;
    std::vector<Edge> edges;
    std::vector<Direction> steps;
  };

  void cross_border(Cell first, Direction along, int length, std::vector<Crossing>& crossings) const;
  [[nodiscard]] std::vector<Crossing> crossings_from(size_t cluster) const;
  void find_gates(size_t cluster);
  void connect(size_t cluster, Piece& piece) const;
  [[nodiscard]] Tables build(const Preparation& preparation);
  [[nodiscard]] bool fits(const Tables& tables) const;
  void repair_bounds();

  const World& world_;
  Pricing pricing_;
  double cheapest_;
  size_t across_;
  size_t count_;
  Tables tables_;

  std::vector<Gate> gates_;
  /// In the order of their cells.
  std::vector<std::vector<uint32_t>> gates_by_cluster_;
  std::vector<Landmarks::Bounds> bounds_;
  std::unordered_map<size_t, Piece> rebuilt_;
  std::set<size_t> touched_;
};

}  // namespace gridpath
