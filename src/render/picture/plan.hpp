#pragma once

#include "render/picture/drawing.hpp"
#include "render/scene.hpp"

namespace gridpath {

/// How a map lies in a panel, in pixels from its corner: floors side by side, and hexagons as hexagons where they are
/// large enough to be seen.
class Plan {
 public:
  /// The longer side of all the floors together gets `room`, unless a cell would be larger than `largest_side`.
  Plan(const Scene& scene, int room, int largest_side);

  [[nodiscard]] const Blocks& view() const { return view_; }
  /// Of a block.
  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] float cell_size() const { return static_cast<float>(side_) / static_cast<float>(view_.scale); }
  /// Between the cells.
  [[nodiscard]] int gap() const { return side_ >= 14 ? 1 : 0; }
  /// Above and to the left of each floor, for the numbers of its rows and columns; 0 where cells are too small.
  [[nodiscard]] int label_room() const { return side_ >= 14 ? 18 : 0; }
  /// As they are drawn.
  [[nodiscard]] Hex hex() const { return hex_; }

  [[nodiscard]] int width() const { return across_ * (label_room() + floor_width_ + kBetweenFloors) - kBetweenFloors; }
  [[nodiscard]] int height() const { return floor_box(geometry_.floors - 1).y + floor_height_; }
  [[nodiscard]] Drawing::Box floor_box(int floor) const;
  [[nodiscard]] Drawing::Spot centre(Cell cell) const;

 private:
  static constexpr int kBetweenFloors = 24;

  Geometry geometry_;
  int across_;
  int down_;
  Blocks view_;
  int side_;
  Hex hex_;
  int floor_width_ = 0;
  int floor_height_ = 0;
};

}  // namespace gridpath
