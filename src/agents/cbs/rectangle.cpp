#include "agents/cbs/rectangle.hpp"

namespace gridpath::agents {

std::optional<Rectangle> Rectangle::around(const Roads& roads, std::array<const Course*, 2> pair, int time) {
  if (!roads.is_planar_grid() || pair[0]->is_held_back || pair[1]->is_held_back) return std::nullopt;
  Rectangle rectangle;
  rectangle.meeting_ = roads.cell(pair[0]->at(time));
  rectangle.time_ = time;
  const auto [one, other] =
      rectangle.axes_ = {direction_between(roads.cell(pair[0]->at(time - 1)), rectangle.meeting_),
                         direction_between(roads.cell(pair[1]->at(time - 1)), rectangle.meeting_)};
  if (one == kNoDirection || other == kNoDirection || one == other || one == opposite(other)) return std::nullopt;
  return rectangle.fit(roads, pair) ? std::optional(rectangle) : std::nullopt;
}

Rectangle::Offset Rectangle::offset_of(Cell cell) const {
  const auto along = [&](Direction axis) {
    return (cell.row() - meeting_.row()) * kRowStep[axis] + (cell.col() - meeting_.col()) * kColStep[axis];
  };
  return {along(axes_[0]), along(axes_[1])};
}

Cell Rectangle::cell_at(Offset offset) const {
  return {meeting_.row() + offset[0] * kRowStep[axes_[0]] + offset[1] * kRowStep[axes_[1]],
          meeting_.col() + offset[0] * kColStep[axes_[0]] + offset[1] * kColStep[axes_[1]]};
}

/// The corners come from narrows of the two courses, from and to which they go straight on through the meeting.
bool Rectangle::fit(const Roads& roads, std::array<const Course*, 2> pair) {
  const auto narrows = [&](const Course& course, int way) {
    std::vector<Offset> found;
    for (int time = time_; time >= 0 && time <= course.cost(); time += way) {
      const Offset offset = offset_of(roads.cell(course.path[time]));
      if (offset[0] + offset[1] != time - time_) break;
      if (course.narrows[time]) found.push_back(offset);
    }
    return found;
  };
  bool is_entered = false;
  const std::array entries{narrows(*pair[0], -1), narrows(*pair[1], -1)};
  for (const Offset one : entries[0]) {
    for (const Offset other : entries[1]) {
      if (one[0] > other[0] || other[1] > one[1] || (is_entered && other[0] + one[1] >= near_[0] + near_[1])) continue;
      near_ = {other[0], one[1]};
      is_entered = true;
    }
  }
  if (!is_entered) return false;
  const std::array exits{narrows(*pair[0], 1), narrows(*pair[1], 1)};
  for (const Offset one : exits[0]) {
    for (const Offset other : exits[1]) {
      const Offset far{std::min(one[0], other[0]), std::min(one[1], other[1])};
      const int sure = (one[1] == far[1] ? 1 : 0) + (other[0] == far[0] ? 1 : 0);
      if (std::pair(sure, far[0] + far[1]) > std::pair(sure_delays_, far_[0] + far_[1])) {
        sure_delays_ = sure;
        far_ = far;
      }
    }
  }
  return sure_delays_ >= 0 && near_ != far_;
}

/// Only cells of the diagram are barred, as only a path to one of those is sure to have come through the narrows.
Constraints Rectangle::barrier(const Roads& roads, size_t which, Agent agent, const Diagram& diagram) const {
  Constraints bans;
  for (Offset at = far_; at[1 - which] >= near_[1 - which]; --at[1 - which]) {
    const Vertex vertex = roads.vertex(cell_at(at));
    const int time = time_ + at[0] + at[1];
    if (diagram.contains(vertex, time)) bans.push_back({Constraint::kKeepOff, agent, vertex, time});
  }
  return bans;
}

}  // namespace gridpath::agents
