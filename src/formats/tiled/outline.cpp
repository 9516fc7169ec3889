#include "formats/tiled/outline.hpp"

#include <cmath>
#include <numbers>

#include "support/sort.hpp"

namespace gridpath {
namespace {

/// From the object's position, before it is turned. A shape hangs from its top left corner.
std::vector<Point> own_corners(const Json& object, const Tilesets::Set* set, const Projection& projection) {
  std::vector<Point> corners;
  for (const char* key : {"polygon", "polyline"}) {
    for (const Json& corner : list_at(object, key)) corners.push_back({corner.value("x", 0.0), corner.value("y", 0.0)});
  }
  if (!corners.empty()) return corners;
  double width = object.value("width", 0.0);
  double height = object.value("height", 0.0);
  Point from{};
  if (set != nullptr) {
    const std::string_view usual = projection.isometric ? "bottom" : "bottomleft";
    const std::string_view anchor = set->alignment.empty() ? usual : set->alignment;
    if (width == 0) width = projection.tile_width;
    if (height == 0) height = projection.tile_height;
    from = set->offset;
    from[0] -= anchor.ends_with("left") ? 0 : anchor.ends_with("right") ? width : width / 2;
    from[1] -= anchor.starts_with("top") ? 0 : anchor.starts_with("bottom") ? height : height / 2;
    if (projection.isometric) {
      // However tall it is drawn, it stands on one cell, whose lowest corner is the middle of the picture's foot.
      from = projection.from_screen({from[0] + width / 2, from[1] + height});
      width = height = projection.tile_height;
      from = {from[0] - width, from[1] - height};
    }
  }
  if (!object.value("ellipse", false)) {
    return {from, {from[0] + width, from[1]}, {from[0] + width, from[1] + height}, {from[0], from[1] + height}};
  }
  constexpr int kSides = 64;
  for (int side = 0; side < kSides; ++side) {
    const double angle = 2 * std::numbers::pi * side / kSides;
    corners.push_back({width * (1 + std::cos(angle)) / 2, height * (1 + std::sin(angle)) / 2});
  }
  return corners;
}

std::ranges::minmax_result<double> span_of(const std::vector<Point>& corners, size_t axis) {
  const auto [least, most] = std::ranges::minmax(corners, {}, [&](const Point& corner) { return corner[axis]; });
  return {least[axis], most[axis]};
}

}  // namespace

Point Projection::to_screen(Point step) const {
  return isometric ? Point{(step[0] - step[1]) * tile_width / tile_height / 2, (step[0] + step[1]) / 2} : step;
}

Point Projection::from_screen(Point step) const {
  const double across = step[0] * tile_height / tile_width;
  return isometric ? Point{step[1] + across, step[1] - across} : step;
}

Outline::Outline(const Json& object, const Tilesets::Set* set, Point shift, const Projection& projection)
    : corners(own_corners(object, set, projection)), closed(!object.contains("polyline")) {
  const double turn = object.value("rotation", 0.0) * std::numbers::pi / 180;
  const Point position{object.value("x", 0.0), object.value("y", 0.0)};
  const auto place = [&](Point own) {
    const auto [x, y] = projection.to_screen(own);
    const Point step = projection.from_screen(
        {shift[0] + x * std::cos(turn) - y * std::sin(turn), shift[1] + x * std::sin(turn) + y * std::cos(turn)});
    const Point placed{position[0] + step[0], position[1] + step[1]};
    if (std::abs(placed[0]) + std::abs(placed[1]) < 1e15) return placed;
    throw Error(Code::kBadMap, "an object has no usable position; save the map again in Tiled");
  };
  for (const size_t axis : {0, 1}) middle[axis] = (span_of(corners, axis).min + span_of(corners, axis).max) / 2;
  middle = place(middle);
  std::ranges::transform(corners, corners.begin(), place);
}

void Coverer::spend(double work) {
  work_ += work;
  if (work_ > 0x1p30)
    throw Error(Code::kOverLimit, "the objects cover over the limit of 2^30 cells in all; paint them as tiles");
}

std::vector<Coverer::Crossing> Coverer::crossings(const std::vector<Point>& corners, size_t axis, double nudge) {
  constexpr double kWorkOfCrossing = 64;
  const size_t across = 1 - axis;
  const auto first_line_from = [&](double at) {
    return static_cast<int>(std::clamp(std::ceil(at - 0.5 - nudge), 0.0, 1.0 * size_[across]));
  };
  std::vector<Crossing> found;
  for (size_t edge = 1; edge < corners.size(); ++edge) {
    const auto [low, high] =
        std::ranges::minmax(corners[edge - 1], corners[edge], {}, [&](const Point& end) { return end[across]; });
    const int first = first_line_from(low[across]);
    const int end = first_line_from(high[across]);
    spend(kWorkOfCrossing * (end - first));
    for (int line = first; line < end; ++line) {
      found.push_back(
          {line, std::lerp(low[axis], high[axis], (line + 0.5 + nudge - low[across]) / (high[across] - low[across]))});
    }
  }
  sort_all(found, std::less());
  return found;
}

void Coverer::cover(const Outline& outline, const std::function<void(size_t)>& visit) {
  if (world_.stagger == Hex::kNone) return cover_lines(outline, false, visit);
  std::unordered_set<size_t> covered;
  const auto note = [&](size_t at) {
    covered.insert(at);
    visit(at);
  };
  cover_lines(outline, false, note);
  cover_lines(outline, true, note);
  const auto in_cells = [&](Point point) {
    return Point{(point[0] - world_.x) / world_.cell_width, (point[1] - world_.y) / world_.cell_height};
  };
  const std::vector<Point>& corners = outline.corners;
  for (size_t edge = outline.closed ? 0 : 1; edge < corners.size(); ++edge)
    cut_steps(in_cells(corners[(edge + corners.size() - 1) % corners.size()]), in_cells(corners[edge]), covered, visit);
}

void Coverer::cut_steps(Point from, Point to, std::unordered_set<size_t>& covered,
                        const std::function<void(size_t)>& visit) {
  constexpr double kWorkOfSample = 256;
  // The part of the edge that is on the map.
  double first = 0;
  double last = 1;
  for (const size_t axis : {0, 1}) {
    if (to[axis] == from[axis]) continue;
    const double enters = (-1 - from[axis]) / (to[axis] - from[axis]);
    const double leaves = (size_[axis] + 1 - from[axis]) / (to[axis] - from[axis]);
    first = std::max(first, std::min(enters, leaves));
    last = std::min(last, std::max(enters, leaves));
  }
  if (first > last) return;
  const double samples = std::ceil((last - first) * std::hypot(to[0] - from[0], to[1] - from[1])) + 1;
  spend(kWorkOfSample * samples);

  Geometry geometry;
  geometry.rows = size_[1];
  geometry.cols = size_[0];
  geometry.hex = world_.stagger;
  const auto centre = [&](Cell cell) {
    Point point{cell.col() + 0.5, cell.row() + 0.5};
    if (is_shifted(geometry.hex, cell.row(), cell.col())) point[shifts_rows(geometry.hex) ? 0 : 1] += 0.5;
    return point;
  };
  const auto side = [](Point one, Point other, Point point) {
    return (other[0] - one[0]) * (point[1] - one[1]) - (other[1] - one[1]) * (point[0] - one[0]);
  };
  const auto index = [&](Cell cell) { return static_cast<size_t>(cell.row()) * size_[0] + cell.col(); };
  const auto cut = [&](Cell cell, Cell next) {
    const double here = side(from, to, centre(cell));
    const double there = side(from, to, centre(next));
    if ((here < 0) == (there < 0) || side(centre(cell), centre(next), from) * side(centre(cell), centre(next), to) > 0)
      return;
    if (covered.contains(index(cell)) || covered.contains(index(next))) return;
    const size_t nearer = index(std::abs(here) <= std::abs(there) ? cell : next);
    covered.insert(nearer);
    visit(nearer);
  };
  for (int sample = 0; sample <= static_cast<int>(samples); ++sample) {
    const double share = std::lerp(first, last, sample / samples);
    const auto near = [&](size_t axis) {
      return static_cast<int>(std::clamp(std::lerp(from[axis], to[axis], share), -4.0, size_[axis] + 4.0));
    };
    for (int around = 0; around < 9; ++around) {
      const std::optional<Cell> cell = geometry.find(0, near(1) + around / 3 - 1, near(0) + around % 3 - 1);
      for (const Direction direction : DirectionsIn(cell ? geometry.directions() : 0)) {
        if (const auto next = geometry.neighbour(*cell, direction)) cut(*cell, *next);
      }
    }
  }
}

void Coverer::cover_lines(const Outline& outline, bool shifted, const std::function<void(size_t)>& visit) {
  // A centre that lies on the outline is inside it.
  constexpr double kHair = 1e-6;
  const auto in_cells = [&](Point point) {
    Point cells{(point[0] - world_.x) / world_.cell_width, (point[1] - world_.y) / world_.cell_height};
    if (shifted) cells[shifts_rows(world_.stagger) ? 0 : 1] -= 0.5;
    return cells;
  };
  std::vector<Point> corners(outline.corners.size());
  std::ranges::transform(outline.corners, corners.begin(), in_cells);
  if (outline.closed) corners.push_back(corners.front());
  ++outlines_;
  const auto index = [&](size_t axis, int line, double along) {
    return axis == 0 ? static_cast<size_t>(line) * size_[0] + static_cast<size_t>(along)
                     : static_cast<size_t>(along) * size_[0] + line;
  };
  const auto is_covered = [&](size_t at) { return last_outline_[at] == outlines_; };
  bool any = false;
  const auto take = [&](size_t at) {
    if (std::exchange(last_outline_[at], outlines_) != outlines_ &&
        is_shifted(world_.stagger, static_cast<int>(at / size_[0]), static_cast<int>(at % size_[0])) == shifted)
      visit(at);
    any = true;
  };

  for (const double nudge : {-kHair, kHair}) {
    const std::vector<Crossing> ends = outline.closed ? crossings(corners, 0, nudge) : std::vector<Crossing>();
    for (size_t at = 1; at < ends.size(); at += 2) {
      const auto first = static_cast<int>(std::clamp(std::ceil(ends[at - 1].at - 0.5 - kHair), 0.0, 1.0 * size_[0]));
      const auto end = static_cast<int>(std::clamp(std::ceil(ends[at].at - 0.5 + kHair), 0.0, 1.0 * size_[0]));
      spend(end - first);
      for (int col = first; col < end; ++col) take(index(0, ends[at].line, col));
    }
  }
  for (const size_t axis : {0, 1}) {
    for (const auto [line, at] : crossings(corners, axis, 0)) {
      if (at < 0.5 || at >= size_[axis] - 0.5) continue;
      if (!is_covered(index(axis, line, at - 0.5)) && !is_covered(index(axis, line, at + 0.5)))
        take(index(axis, line, at));
    }
  }
  const auto [x, y] = in_cells(outline.middle);
  const auto is_small = [&](size_t axis) { return span_of(corners, axis).max - span_of(corners, axis).min <= 1; };
  if (!any && is_small(0) && is_small(1) && x >= 0 && x < size_[0] && y >= 0 && y < size_[1])
    take(index(0, static_cast<int>(y), x));
}

}  // namespace gridpath
