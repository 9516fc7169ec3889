#pragma once

#include "grid/links.hpp"
#include "grid/route.hpp"
#include "grid/topography.hpp"

namespace gridpath {

/// A map as a directed graph: the steps that lead from and to each cell, and what they cost. This is the one place
/// that knows how floors, hexagons, wrapping edges, arrows, heights, links and true lengths combine.
///
/// It is a view. The grid and the links outlive it, and it sees their edits.
class World {
 public:
  struct Step {
    /// The far end, and its `Grid::index`.
    Cell cell;
    size_t index;
    /// Toward the far end, or `kByLink`.
    Direction direction;
    double cost;
  };

  /// A step on flat ground.
  struct Stride {
    /// What it costs where the cells cost 1.
    double length;
    /// Times its rise, this is its slope.
    double per_run;
  };
  using Strides = std::array<Stride, kDirectionLimit>;

  /// The directions to try, by whether a cell is shifted, and by its open neighbours on the grid.
  using Moves = std::array<std::array<uint8_t, 256>, 2>;

  World(const Grid& grid, Topography topography, const Links& links, const Rules& rules);
  /// The grid alone.
  World(const Grid& grid, const Rules& rules);

  /// The same with other walls and costs.
  [[nodiscard]] World on(const Grid& other) const {
    World world = *this;
    world.grid_ = &other;
    return world;
  }

  [[nodiscard]] const Grid& grid() const { return *grid_; }
  [[nodiscard]] const Topography& topography() const { return topography_; }
  [[nodiscard]] const Geometry& geometry() const { return topography_.geometry; }
  [[nodiscard]] const Links& links() const { return *links_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }

  [[nodiscard]] bool has_arrows() const { return barred_ != nullptr; }
  /// Whether there are heights, and a rule that heeds them.
  [[nodiscard]] bool has_slopes() const { return heights_ != nullptr; }
  [[nodiscard]] bool has_mean_costs() const { return rules_.mean_cost && !grid_->uniform(); }
  /// Whether arrows, or links between neighbours, take away some steps between open cells.
  [[nodiscard]] bool has_bars() const { return has_arrows() || links_->sides() != nullptr; }
  /// The same, with heights.
  [[nodiscard]] bool is_restricted() const { return has_bars() || (has_slopes() && rules_.limits_slopes()); }
  /// Whether the steps go to the neighbours alone, and their lengths are those of the rules.
  [[nodiscard]] bool has_unit_steps() const { return !geometry().widths && !rules_.per_metre && !rules_.knights(); }
  /// Whether the same cells are joined as on the grid alone.
  [[nodiscard]] bool joins_as_grid() const { return geometry().is_flat() && links_->empty() && !is_restricted(); }
  /// Whether every step between open neighbours may be taken, and pays just for the cell that it enters.
  [[nodiscard]] bool has_simple_steps() const {
    return !has_arrows() && !has_slopes() && !has_mean_costs() && has_unit_steps();
  }
  /// Whether the grid and the rules say everything, so that the tuned searches apply.
  [[nodiscard]] bool is_plain() const { return geometry().is_flat() && links_->empty() && has_simple_steps(); }
  /// Whether every open cell of a plain world costs the same too, so that jumps and corners apply.
  [[nodiscard]] bool is_uniform() const { return is_plain() && grid().uniform(); }

  [[nodiscard]] const Moves& legal_moves() const { return legal_; }
  /// From a row of a floor. The way back is as long.
  [[nodiscard]] const Strides& strides(int row) const { return (*strides_)[row & row_mask_]; }
  /// The least length of a step north or south.
  [[nodiscard]] double pace() const { return pace_; }

  struct Site {
    /// 1 in a shifted line of hexagons.
    size_t shifted;
    /// Whether the grid's own neighbours of the cell are wrong, as it is at an edge that wraps or ends a floor.
    bool on_seam;
  };
  [[nodiscard]] Site site_of(Cell cell) const {
    const int row = geometry().row_of(cell);
    return {
        ((bits_of(Cell(row, cell.col())) >> line_shift_ & 1) ^ first_line_shifted_) & is_hex_,
        has_seams_ && (row == 0 || row == geometry().rows - 1 || cell.col() == 0 || cell.col() == geometry().cols - 1)};
  }
  /// As `Geometry::on_grid`.
  [[nodiscard]] Direction on_grid(size_t shifted, Direction direction) const { return on_grid_[shifted][direction]; }
  /// For one that is known to be there.
  [[nodiscard]] Cell neighbour(Cell cell, Site site, Direction direction) const {
    if (is_knight(direction)) return moved(cell, direction);
    return site.on_seam ? *geometry().neighbour(cell, direction) : moved(cell, on_grid(site.shifted, direction));
  }

  /// Calls `visit(step)` for each step from an open cell or, backward, to it.
  template <class Visit>
  void for_each_step(Cell cell, Flow flow, Visit visit) const {
    for_each_step(cell, flow, legal_, visit);
  }

  /// The same, with only some of the legal moves.
  template <class Visit>
  void for_each_step(Cell cell, Flow flow, const Moves& moves, Visit visit) const {
    const Site site = site_of(cell);
    const unsigned open = site.on_seam ? open_neighbours(cell) : grid_->open_neighbours(cell);
    for_each_move(cell, site, moves[site.shifted][open], flow, visit);
    if (rules_.knights()) for_each_move(cell, site, knight_moves(cell, open), flow, visit);
    for_each_link(cell, flow, visit);
  }

  /// Only the steps to the neighbours on the grid that lie in these directions, which are a mask of `bit(direction)`.
  template <class Visit>
  void for_each_move_among(Cell cell, unsigned directions, Flow flow, Visit visit) const {
    const Site site{site_of(cell).shifted, false};
    const unsigned open = grid_->open_neighbours(cell);
    for_each_move(cell, site,
                  geometry().is_hex() ? legal_[site.shifted][open & directions] : legal_[0][open] & directions, flow,
                  visit);
  }

  /// Only the steps from one cell to another.
  template <class Visit>
  void for_each_step_between(Cell from, Cell to, Visit visit) const {
    const auto visit_if_there = [&](const Step& step) {
      if (step.cell == to) visit(step);
    };
    const Site site = site_of(from);
    if (site.on_seam || rules_.knights()) return for_each_step(from, Flow::kForward, visit_if_there);
    // Between hexagons, no neighbour decides whether another can be reached.
    const unsigned open = grid_->open_neighbours(from);
    const unsigned toward = bit(direction_between(from, to));
    const unsigned directions = geometry().is_hex() ? legal_[site.shifted][open & toward] : legal_[0][open] & toward;
    for_each_move(from, site, directions, Flow::kForward, visit_if_there);
    for_each_link(from, Flow::kForward, visit_if_there);
  }

  template <class Visit>
  void for_each_link(Cell cell, Flow flow, Visit visit) const {
    for (const Links::Arc& arc : links_->at(cell, flow)) {
      if (links_->cost(arc) < HUGE_VAL && grid_->open(arc.there))
        visit(Step{arc.there, grid_->index(arc.there), kByLink, links_->cost(arc)});
    }
  }

  /// Calls `visit(cell)`, some perhaps twice, for both ends of every step that an edit of a cell or its links can
  /// change.
  template <class Visit>
  void for_each_cell_touched_by(Cell edited, Visit visit) const {
    visit(edited);
    for (const Direction direction : DirectionsIn(0xFF | (rules_.knights() ? kKnightMoves : 0))) {
      if (const auto next = beside(edited, direction)) visit(*next);
    }
    for (const Flow flow : {Flow::kForward, Flow::kBackward}) {
      for (const Links::Arc& arc : links_->at(edited, flow)) visit(arc.there);
    }
  }

  /// Whether arrows and links let a step go between two cells, by `Grid::index`.
  [[nodiscard]] bool is_unbarred(size_t from, size_t to, Direction direction) const {
    if (is_knight(direction)) return !has_bars() || is_unbarred_knight(from, direction);
    if (barred_ != nullptr && ((barred_[from] | barred_[to]) & bit(direction)) != 0) return false;
    const Links::Sides* const sides = links_->sides();
    if (sides == nullptr) return true;
    return (sides[from].replaced & bit(direction)) == 0 &&
           ((sides[from].shut_out | sides[to].shut_in) == 0 || passes_thin_walls(from, to, direction));
  }
  /// And whether heights do. A missing height forbids nothing, as its cell is a wall.
  [[nodiscard]] bool allows(size_t from, size_t to, Direction direction) const {
    return is_unbarred(from, to, direction) &&
           !is_too_steep(from, to, strides(geometry().row_of(grid_->cell_at(from)))[direction]);
  }
  [[nodiscard]] double most_slope() const { return most_slope_; }
  [[nodiscard]] double most_climb() const { return most_climb_; }
  [[nodiscard]] double most_drop() const { return most_drop_; }

  /// The least that any step costs.
  [[nodiscard]] double cheapest_step() const;
  /// The same, leaving out free links.
  [[nodiscard]] double cheapest_paid_step() const;
  [[nodiscard]] bool steps_cost_alike() const;
  /// Whether every step has a way back; and whether that always costs the same.
  [[nodiscard]] bool goes_both_ways() const;
  [[nodiscard]] bool costs_alike_both_ways() const {
    return goes_both_ways() && !has_slopes() && (grid_->uniform() || rules_.mean_cost);
  }

  /// A hash of everything that decides the steps. For a plain world it is the grid's own.
  [[nodiscard]] uint64_t fingerprint() const;

 private:
  template <class Visit>
  void for_each_move(Cell cell, Site site, unsigned directions, Flow flow, Visit& visit) const {
    const size_t here = grid_->index(cell);
    const Strides& own = strides(geometry().row_of(cell));
    for (const Direction direction : DirectionsIn(directions)) {
      const Cell next = neighbour(cell, site, direction);
      const size_t there = grid_->index(next);
      const size_t from = flow == Flow::kForward ? here : there;
      const size_t to = flow == Flow::kForward ? there : here;
      const Direction walked = flow == Flow::kForward ? direction : opposite(direction);
      if (is_unbarred(from, to, walked) && !is_too_steep(from, to, own[direction]))
        visit(Step{next, there, direction, cost(from, to, walked, own[direction])});
    }
  }

  [[nodiscard]] bool is_too_steep(size_t from, size_t to, const Stride& stride) const {
    if (heights_ == nullptr) return false;
    const double rise = heights_[to] - heights_[from];
    return rise > most_climb_ || -rise > most_drop_ || std::abs(rise * stride.per_run) > most_slope_;
  }
  [[nodiscard]] bool passes_thin_walls(size_t from, size_t to, Direction direction) const;
  [[nodiscard]] bool is_unbarred_knight(size_t from, Direction knight) const;
  /// Those that brush no wall and end on none, as a mask of `bit(direction)`.
  [[nodiscard]] unsigned knight_moves(Cell cell, unsigned open_neighbours) const;
  /// By rows and columns, whatever the shape of the cells.
  [[nodiscard]] std::optional<Cell> beside(Cell cell, Direction direction) const {
    return geometry().find(geometry().floor_of(cell), geometry().row_of(cell) + kRowStep[direction],
                           cell.col() + kColStep[direction]);
  }
  /// As `Grid::open_neighbours`, but over edges that wrap, and not into the next floor.
  [[nodiscard]] unsigned open_neighbours(Cell cell) const;

  /// `StepTable` has the same arithmetic.
  [[nodiscard]] double cost(size_t from, size_t to, Direction direction, const Stride& stride) const {
    double ground = rules_.mean_cost ? (grid_->cost_at(from) + grid_->cost_at(to)) / 2 : grid_->cost_at(to);
    if (is_knight(direction) && rules_.mean_cost) ground = (ground + brushed_cost(from, direction)) / 2;
    return heights_ == nullptr ? ground * stride.length
                               : with_slope(ground * stride.length, heights_[to] - heights_[from], stride);
  }
  [[nodiscard]] double brushed_cost(size_t from, Direction knight) const;
  [[nodiscard]] double with_slope(double flat, double rise, const Stride& stride) const;
  void measure_strides();
  [[nodiscard]] double cheapest_move() const { return grid_->cheapest() * pace_ * geometry().least_gap(); }

  const Grid* grid_;
  Topography topography_;
  const Links* links_;
  Rules rules_;
  const uint8_t* barred_;
  const double* heights_;
  double most_climb_;
  double most_drop_;
  double most_slope_;
  bool has_seams_;
  // `is_shifted`, without a branch.
  uint32_t is_hex_;
  uint32_t line_shift_;
  uint32_t first_line_shifted_;
  /// For each row, or just one with a mask of 0.
  std::shared_ptr<const std::vector<Strides>> strides_;
  int row_mask_ = 0;
  double pace_ = HUGE_VAL;
  std::array<std::array<Direction, 8>, 2> on_grid_{};
  Moves legal_{};
};

/// How a route sets out and is to end; `kNoDirection` where any way will do.
struct Headings {
  Direction first = kNoDirection;
  Direction last = kNoDirection;
};

/// Where two cells are joined in several ways, such as a step and a link, the cheapest for the whole route counts.
RouteMeasure measure(std::span<const Cell> route, const World& world, Headings headings = {});

/// On the ground, from point to point in straight lines, but for the steps that take links.
double metres_along(std::span<const Cell> points, std::span<const size_t> link_steps, const Topography& topography);

}  // namespace gridpath
