#pragma once

#include <cmath>
#include <functional>
#include <unordered_set>

#include "formats/tiled/tilesets.hpp"
#include "support/zeroed_array.hpp"

namespace gridpath {

/// How objects' coordinates lie on the screen. On an isometric map their unit is the tile's height along both axes.
struct Projection {
  /// From one row or column to the next. Lines of hexagons overlap, by a whole number of pixels as in Tiled.
  [[nodiscard]] Point cell_size() const {
    return {isometric              ? tile_height
            : shifts_cols(stagger) ? std::trunc((tile_width - side) / 2) + side
                                   : tile_width,
            shifts_rows(stagger) ? std::trunc((tile_height - side) / 2) + side : tile_height};
  }
  [[nodiscard]] Point to_screen(Point step) const;
  [[nodiscard]] Point from_screen(Point step) const;

  bool isometric = false;
  double tile_width = 0;
  double tile_height = 0;
  /// For hexagons: which lines are shifted if the first is number 0, and how long the sides between them are.
  Hex stagger = Hex::kNone;
  double side = 0;
};

/// Where an object is, in objects' coordinates.
struct Outline {
  /// `set` is that of a tile object, and else null. `shift` is its layer's offset on the screen.
  Outline(const Json& object, const Tilesets::Set* set, Point shift, const Projection& projection);

  std::vector<Point> corners;
  bool closed = true;
  Point middle{};
};

/// Finds the cells that outlines cover: those whose centres are inside, and as many more as it takes for no straight
/// step, nor any between hexagons, to cross a thin shape or a line. One that is smaller than a cell covers the cell of
/// its middle.
class Coverer {
 public:
  Coverer(const Frame::World& world, int rows, int cols)
      : world_(world), size_{cols, rows}, last_outline_(static_cast<size_t>(rows) * cols) {}

  /// Calls `visit(row * cols + col)`. Throws once all the outlines together have been too much work.
  void cover(const Outline& outline, const std::function<void(size_t)>& visit);

 private:
  /// As if every line were shifted as those are which it visits.
  void cover_lines(const Outline& outline, bool shifted, const std::function<void(size_t)>& visit);
  /// Covers one of any two neighbouring hexagons that an edge passes between, unless one is `covered`.
  void cut_steps(Point from, Point to, std::unordered_set<size_t>& covered, const std::function<void(size_t)>& visit);

  struct Crossing {
    int line;
    double at;
    friend auto operator<=>(const Crossing&, const Crossing&) = default;
  };

  /// Where the edges cross the lines through the cells' centres that run along `axis`, moved aside by `nudge`.
  std::vector<Crossing> crossings(const std::vector<Point>& corners, size_t axis, double nudge);
  void spend(double work);

  Frame::World world_;
  std::array<int, 2> size_;
  /// The number of the last outline that covered each cell.
  ZeroedArray<uint32_t> last_outline_;
  uint32_t outlines_ = 0;
  double work_ = 0;
};

}  // namespace gridpath
