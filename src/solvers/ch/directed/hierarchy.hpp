#pragma once

#include "solvers/ch/directed/graph.hpp"
#include "solvers/path_solver.hpp"
#include "solvers/table.hpp"

namespace gridpath {

/// The first 48 bits of a double, which keep it to one part in 10^11.
class ShortLength {
 public:
  ShortLength() = default;
  explicit ShortLength(double length) {
    const uint64_t bits = std::bit_cast<uint64_t>(length) + 0x8000;
    parts_ = {static_cast<uint16_t>(bits >> 16), static_cast<uint16_t>(bits >> 32), static_cast<uint16_t>(bits >> 48)};
  }
  [[nodiscard]] double value() const {
    return std::bit_cast<double>((parts_[0] | uint64_t{parts_[1]} << 16) << 16 | uint64_t{parts_[2]} << 48);
  }

 private:
  std::array<uint16_t, 3> parts_{};
};

/// A contraction hierarchy for a `DirectedGraph`. On terrain its top would be dense, and slow both to contract and to
/// climb. So the top is left as a core, which is searched by A* with landmarks (Bauer and others, 2010).
///
/// Nodes are numbered by rank here, and the core's come last.
struct DirectedHierarchy {
  static constexpr size_t kLandmarks = 32;

  /// The largest entry of `Bounds`, such that a sum of three is far from overflowing.
  static constexpr int32_t kFarthest = (1 << 29) + (1 << 27);

  /// From a node below the core. Arrays are by `Way`.
  struct UpwardArc {
    uint32_t to = 0;
    std::array<ShortLength, 2> lengths;
    std::array<uint32_t, 2> middles{};
  };

  /// One way, to a node by its number in the core.
  struct CoreArc {
    [[nodiscard]] double length() const { return std::bit_cast<double>(length_bits); }
    DirectedArc::Halves length_bits;
    uint32_t to;
  };

  /// For each landmark, the distance to it and, negated, from it, rounded down to whole units. Any entry of a node less
  /// the same entry of another is a lower bound on the way between them, but for that rounding.
  struct alignas(64) Bounds {
    std::array<int32_t, 2 * kLandmarks> entries;
  };

  [[nodiscard]] uint32_t first_of_core() const { return static_cast<uint32_t>(first_upward.size() - 1); }
  [[nodiscard]] std::span<const UpwardArc> upward_of(uint32_t rank) const {
    return upward.subspan(first_upward[rank], first_upward[rank + 1] - first_upward[rank]);
  }
  [[nodiscard]] std::span<const CoreArc> core_arcs_of(uint32_t number) const {
    return core_arcs.subspan(first_core_arc[number], first_core_arc[number + 1] - first_core_arc[number]);
  }
  [[nodiscard]] double unit() const { return std::bit_cast<double>(scale[0]); }
  [[nodiscard]] bool is_rounded() const { return scale[1] != 0; }

  /// Whether it is for this many nodes, and no search of it can go astray.
  [[nodiscard]] bool fits(size_t nodes) const;

  Table<uint32_t> rank_of_node;
  Table<uint32_t> node_of_rank;
  Table<uint32_t> first_upward;
  Table<UpwardArc> upward;
  Table<uint32_t> first_core_arc;
  Table<CoreArc> core_arcs;
  /// By the place of the arc. Only the arcs of the way found need them.
  Table<uint32_t> core_middles;
  Table<Bounds> bounds;
  /// The bits of the unit of the bounds, and whether any was rounded.
  Table<uint64_t> scale;

  void each(auto visit) {
    visit(rank_of_node), visit(node_of_rank), visit(first_upward), visit(upward);
    visit(first_core_arc), visit(core_arcs), visit(core_middles), visit(bounds), visit(scale);
  }
};

DirectedHierarchy contract(const DirectedGraph& graph, const Preparation& preparation);

/// Fills in the bounds of a hierarchy that has all else.
void measure_core(DirectedHierarchy& hierarchy, const Preparation& preparation);

}  // namespace gridpath
