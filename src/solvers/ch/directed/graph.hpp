#pragma once

#include <array>
#include <bit>
#include <functional>
#include <vector>

#include "solvers/ch/shrinking_graph.hpp"

namespace gridpath {

/// Along an arc from the node that lists it, or back.
enum Way : uint8_t { kOut, kIn };

/// The two ways between a node and a neighbour.
struct DirectedArc {
  static constexpr bool kSymmetric = false;

  static DirectedArc plain(uint32_t to, double out, double in) {
    return {{pack(out), pack(in)}, to, {kAbsent, kAbsent}};
  }
  static DirectedArc over(uint32_t node, const DirectedArc& source, const DirectedArc& target) {
    return {{pack(source.in() + target.out()), pack(kNoWay)}, target.to, {node, kAbsent}};
  }

  [[nodiscard]] double length(Way way) const { return std::bit_cast<double>(lengths[way]); }
  [[nodiscard]] double out() const { return length(kOut); }
  [[nodiscard]] double in() const { return length(kIn); }
  [[nodiscard]] DirectedArc reversed(uint32_t from) const {
    return {{lengths[kIn], lengths[kOut]}, from, {middles[kIn], middles[kOut]}};
  }
  void close(bool outward) { lengths[outward ? kOut : kIn] = pack(kNoWay); }
  void take_if_shorter(const DirectedArc& other) {
    for (const Way way : {kOut, kIn}) {
      if (other.length(way) >= length(way)) continue;
      lengths[way] = other.lengths[way];
      middles[way] = other.middles[way];
    }
  }

  /// A double in two halves needs no padding beside it.
  using Halves = std::array<uint32_t, 2>;
  static Halves pack(double length) { return std::bit_cast<Halves>(length); }

  std::array<Halves, 2> lengths;
  uint32_t to;
  /// The nodes that shortcuts pass over.
  std::array<uint32_t, 2> middles;
};

/// Any graph with positive lengths. `list_arcs(node, arcs)` appends a node's arcs, which its neighbours list reversed.
/// It is quickest to contract where neighbours have near numbers.
struct DirectedGraph {
  using Arc = DirectedArc;
  static constexpr int kMostSettled = 31;
  static constexpr size_t kCrowded = 256;
  static constexpr double kDepthWeight = 0.1;

  [[nodiscard]] size_t size() const { return nodes; }
  static auto onward(uint32_t /*node*/, const Arc& /*way_back*/) {
    return [](const Arc& /*arc*/) { return true; };
  }

  size_t nodes;
  std::function<void(uint32_t, std::vector<DirectedArc>&)> list_arcs;
};

}  // namespace gridpath
