#pragma once

#include <cstdint>
#include <vector>

#include "search/grid_workspace.hpp"
#include "solvers/landmarks.hpp"
#include "solvers/path_solver.hpp"
#include "solvers/table.hpp"

namespace gridpath {

/// The abstract graph of HPA* (Botea, Mueller and Schaeffer, 2004). The map is cut into squares; a few cells on each
/// border are gates; and edges join the gates of one square, or two gates across a border.
class Clusters {
 public:
  static constexpr int kSide = 16;
  /// Abstract costs are whole numbers: this many to a straight step on the cheapest ground.
  static constexpr uint64_t kUnitsPerStep = 1024;

  struct Edge {
    uint32_t to;
    uint32_t cost;
    /// Where its directions begin in `steps`. They run until the next edge's begin.
    uint32_t first_step;
  };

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

  Clusters(const SolverSetup& setup, const Preparation& preparation);

  [[nodiscard]] const Pricing& pricing() const { return pricing_; }
  [[nodiscard]] const Tables& tables() const { return tables_; }

  /// Masks of open neighbours that keep a search inside its cluster.
  [[nodiscard]] const uint8_t* fenced_neighbours() const { return fenced_.data(); }

  [[nodiscard]] size_t cluster_of(Cell cell) const { return cell.row() / kSide * across_ + cell.col() / kSide; }

  [[nodiscard]] uint32_t abstract_cost(double cost) const {
    return static_cast<uint32_t>(std::min(std::ceil(cost / pricing_.grid().cheapest() * kUnitsPerStep), 0x1p32 - 1));
  }

 private:
  struct Crossing {
    Cell from;
    Cell to;
  };
  struct Piece;

  void fence();
  [[nodiscard]] std::vector<Crossing> find_crossings() const;
  void cross_border(Cell first, Direction along, int length, std::vector<Crossing>& crossings) const;
  [[nodiscard]] Tables build(const Preparation& preparation) const;
  void connect(const Tables& tables, size_t cluster, std::span<const Crossing> crossings, GridWorkspace<>& workspace,
               Piece& piece) const;
  [[nodiscard]] bool fits(const Tables& tables) const;

  Pricing pricing_;
  size_t across_;
  size_t count_;
  std::vector<uint8_t> fenced_;
  Tables tables_;
};

}  // namespace gridpath
