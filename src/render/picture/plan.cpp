#include "render/picture/plan.hpp"

#include "render/chart.hpp"

namespace gridpath {

Plan::Plan(const Scene& scene, int room, int largest_side)
    : geometry_(scene.map().geometry()),
      across_(floors_across(geometry_)),
      down_(Blocks::scale_to_fit(geometry_.floors, across_)),
      view_(scene.blocks(Blocks::scale_to_fit(std::max(down_ * geometry_.rows, across_ * geometry_.cols), room))),
      side_(std::clamp(room / std::max(down_ * view_.rows, across_ * view_.cols), 1, largest_side)),
      hex_(view_.scale == 1 && side_ >= 4 ? geometry_.hex : Hex::kNone) {
  const Drawing::Mosaic cells{0, 0, view_.rows, view_.cols, side_, 0, {}, hex_};
  const auto [width, height] = cells.size();
  floor_width_ = width;
  floor_height_ = height;
}

Drawing::Box Plan::floor_box(int floor) const {
  const int heading = (geometry_.floors > 1 ? kBetweenFloors : 0) + label_room();
  return {label_room() + floor % across_ * (label_room() + floor_width_ + kBetweenFloors),
          heading + floor / across_ * (floor_height_ + heading + 8), floor_width_, floor_height_};
}

Drawing::Spot Plan::centre(Cell cell) const {
  const Drawing::Box box = floor_box(geometry_.floor_of(cell));
  const int row = geometry_.row_of(cell);
  if (hex_ != Hex::kNone) return Drawing::Mosaic{box.x, box.y, 0, 0, side_, 0, {}, hex_}.hexagon(row, cell.col());
  const auto along = [&](int corner, int cells) {
    return static_cast<float>(corner) + (static_cast<float>(cells) + 0.5F) * cell_size() -
           static_cast<float>(gap()) / 2;
  };
  return {along(box.x, cell.col()), along(box.y, row)};
}

}  // namespace gridpath
