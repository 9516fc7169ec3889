#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/cell_tree.hpp"

namespace gridpath {

/// The cells of a map that are within one distance of some centres, as runs along its rows or along its columns.
/// Neither time nor memory passes the area that the discs cover, however much they overlap.
class Discs {
 public:
  enum Along : uint8_t { kRows, kColumns };

  struct Run {
    uint16_t line;
    uint16_t first;
    uint16_t last;
    friend auto operator<=>(const Run&, const Run&) = default;
  };

  Discs() = default;
  Discs(std::span<const Cell> centres, uint64_t squared_radius, const Grid& grid, Along along);
  /// Along the rows, in any geometry. Slower.
  Discs(std::span<const Cell> centres, double squared_radius, const Geometry& geometry);

  /// In order, and apart from each other.
  [[nodiscard]] std::span<const Run> runs() const { return runs_; }

  /// How far it is along a line from a place to the first cell of a disc, toward higher numbers or lower. 0 inside
  /// one, and more than any map's side if there is none.
  [[nodiscard, gnu::pure]] uint32_t gap(int line, int from, bool upward) const;

 private:
  void cover(const CellTree& centres, Cell first, Cell last, double squared_radius);

  std::vector<Run> runs_;
};

}  // namespace gridpath
