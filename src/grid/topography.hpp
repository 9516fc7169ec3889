#pragma once

#include <memory>
#include <vector>

#include "grid/geometry.hpp"

namespace gridpath {

/// In the order of the straight directions.
inline constexpr std::array<std::string_view, 4> kArrowNames{"up", "right", "down", "left"};
inline constexpr std::string_view kArrowSymbols = "^>v<";

inline constexpr double kMaxHeight = 1e15;

/// The directions that have a part against an arrow, as a mask of `bit(direction)`.
constexpr uint8_t against(Direction arrow) {
  const auto [left, right] = diagonals_beside(opposite(arrow));
  return static_cast<uint8_t>(bit(opposite(arrow)) | bit(left) | bit(right));
}

/// The lie of the land, which no edit changes.
struct Topography {
  /// `kNoDirection` unless it is a one-way cell.
  [[nodiscard]] Direction arrow_at(size_t index) const {
    const unsigned straight = barred ? (*barred)[index] & (bit(kNorthEast) - 1) : 0;
    return straight == 0 ? kNoDirection : opposite(*DirectionsIn(straight));
  }

  /// Of a step north or south, on average between two rows of a floor; 1 on a map that has no scale.
  [[nodiscard]] double metres_at(int row, int other_row) const {
    if (!metres || metres->size() == 1) return metres ? metres->front() : 1;
    return ((*metres)[row] + (*metres)[other_row]) / 2;
  }
  /// Whether a length in cells says how many metres it is, wherever it lies.
  [[nodiscard]] bool has_one_scale() const { return !metres || metres->size() == 1; }

  Geometry geometry;
  // These are by `Grid::index`, and null where a map has none.
  /// The directions that no step into or out of a cell may take.
  std::shared_ptr<const std::vector<uint8_t>> barred{};
  /// NaN for a wall that has none.
  std::shared_ptr<const std::vector<double>> heights{};

  /// What `metres_at` reads: a number for each row, or one for all. Null on a map that has no scale.
  std::shared_ptr<const std::vector<double>> metres{};
  /// In one unit of the heights; and whether anything said so.
  double height_metres = 1;
  bool knows_height_unit = false;
};

}  // namespace gridpath
