#pragma once

#include <span>
#include <vector>

#include "grid/world.hpp"

namespace gridpath::agents {

/// An open cell, numbered row by row.
using Vertex = uint32_t;
inline constexpr Vertex kNowhere = UINT32_MAX;

/// A world as agents see it: where one time step can lead, whatever it costs.
class Roads {
 public:
  explicit Roads(const World& world);

  [[nodiscard]] size_t size() const { return cells_.size(); }
  [[nodiscard]] Cell cell(Vertex vertex) const { return cells_[vertex]; }
  /// `kNowhere` for a wall.
  [[nodiscard]] Vertex vertex(Cell cell) const;

  /// Each vertex once, and never the vertex itself.
  [[nodiscard]] std::span<const Vertex> next(Vertex vertex) const { return forward_.of(vertex); }
  [[nodiscard]] std::span<const Vertex> previous(Vertex vertex) const { return backward_.of(vertex); }
  [[nodiscard]] bool leads(Vertex from, Vertex to) const { return std::ranges::binary_search(next(from), to); }
  /// The next vertex straight on from a step, or `kNowhere`.
  [[nodiscard]] Vertex onward(Vertex before, Vertex here) const {
    Vertex found = kNowhere;
    for (const Vertex to : next(here)) found = spots_[before] + spots_[to] == 2 * spots_[here] ? to : found;
    return found;
  }

  /// Whether every step goes one row or one column on a plane, so that routes cannot cross without meeting.
  [[nodiscard]] bool is_planar_grid() const { return is_planar_grid_; }

 private:
  struct Lists {
    [[nodiscard]] std::span<const Vertex> of(Vertex vertex) const {
      return {ends.data() + first[vertex], ends.data() + first[vertex + 1]};
    }

    std::vector<uint32_t> first{0};
    std::vector<Vertex> ends;
  };

  std::vector<Cell> cells_;
  /// Where their centres lie, as sums of x and of a multiple of y.
  std::vector<uint32_t> spots_;
  Lists forward_;
  Lists backward_;
  bool is_planar_grid_;
};

}  // namespace gridpath::agents
