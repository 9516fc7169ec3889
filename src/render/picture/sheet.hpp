#pragma once

#include <span>
#include <string>

#include "render/picture/pen.hpp"
#include "render/picture/plan.hpp"

namespace gridpath {

struct ScoredCell {
  OpenNode node;
  /// The cell itself, if it has none.
  Cell parent{0, 0};
};

/// The layout of a scene: its panels, each under its caption, and a legend below them.
class Sheet {
 public:
  explicit Sheet(const Scene& scene);

  [[nodiscard]] const Blocks& view() const { return plan_.view(); }
  [[nodiscard]] int pixels_a_cell() const { return view().scale == 1 ? plan_.side() : 0; }

  [[nodiscard]] bool shows_scores() const { return scene_.wants_scores && pixels_a_cell() >= 40; }

  /// Starts the next panel. `order` has a place on the colour scale for each block, or a negative number.
  void add_ground(const Panel& panel, std::string_view caption, std::span<const float> order);

  // These draw on the latest panel.
  /// Makes the first `shown` of a few scattered expansions, such as jump points, large enough to see on a large map.
  void add_dots(std::span<const Cell> expanded, size_t shown);
  void add_tiles(std::span<const Trace::Visit> tiles);
  void add_arrow(Cell cell, Direction direction, Colour colour);
  void add_overestimates(std::span<const Cell> cells);
  void add_scores(std::span<const ScoredCell> cells, std::span<const float> order);
  /// With the map's own arrows and links.
  void add_figures(std::span<const Track> tracks, std::span<const Badge> badges);

  Drawing finish(bool moving);

 private:
  [[nodiscard]] float cell_size() const { return plan_.cell_size(); }
  [[nodiscard]] Drawing::Spot centre(Cell cell) const;
  [[nodiscard]] Drawing::Spot edge_of(Cell cell, Point step) const;
  [[nodiscard]] std::vector<Drawing::Spot> polyline(std::span<const Cell> cells) const;
  void draw_floor(int floor, std::span<const float> order);
  void draw_labels(int floor);
  void draw_line(const Track& track, float width);
  void draw_track(const Track& track, float width);
  void draw_one_way_cells();
  void draw_thin_walls();

  const Scene& scene_;
  const MapData& map_;
  int across_;
  Plan plan_;
  int panel_width_;
  int panels_ = 0;
  int left_ = 0;
  int top_ = 0;
  Drawing drawing_;
  Pen pen_{drawing_};
};

}  // namespace gridpath
