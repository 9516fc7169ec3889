#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grid/direction.hpp"
#include "gridpath/query.hpp"
#include "search/open_lists.hpp"
#include "search/sweep/tile.hpp"

namespace gridpath {

/// The record of a search, which overlays, pictures and tables are made from.
struct Trace {
  /// What tells apart the nodes of one cell: a heading, or this, or else `kNoDirection`.
  static constexpr uint8_t kFromGoal = kByLink;

  struct Scores {
    double g = 0;
    double h = 0;
    uint8_t facet = kNoDirection;
  };
  struct Opening {
    Cell cell{0, 0};
    /// How many nodes had been expanded by then.
    uint32_t step = 0;
    Scores scores;
  };
  /// A search that starts afresh, with an empty open list: a leg of a route, or an iteration with a new limit.
  struct Round {
    uint32_t first_step;
    uint32_t first_opening;
    /// "leg 2 of 3, where g restarts from 0", for one.
    std::string leg;
    std::optional<double> limit;
  };
  /// A visit to a tile, which expands its cells all at once.
  struct Visit {
    uint32_t first_step;
    Window window;
  };

  [[nodiscard]] double f(Scores at) const { return g_weight * at.g + h_weight * at.h; }

  void add_opening(Cell cell, Scores at);
  void add_expansion(Cell cell, Scores at);
  /// From 0. Unless `g_restarts`, g goes on from the leg before.
  void begin_leg(size_t leg, size_t legs, bool g_restarts);
  void begin_iteration(double limit);

  /// Makes g count from a point that lies this much before the search's start.
  void add_to_g(double cost, bool first_leg_only);

  std::vector<Cell> expanded;
  /// Only a sweep has these.
  std::vector<Visit> visits;
  /// Of a route with via points: where each leg ends, and what it costs.
  std::vector<std::pair<Cell, double>> stops;

  /// Why the route may not be the cheapest.
  std::optional<Notice> doubt;

  /// The rest is kept only with this.
  bool detailed = false;
  /// Whether each expansion must have its g, h and f, as a table of the steps needs.
  bool is_step_by_step = false;
  /// Of each expansion.
  std::vector<Scores> scores;
  /// Each time that a node went onto the open list.
  std::vector<Opening> openings;
  /// None for a search that has just one.
  std::vector<Round> rounds;

  double g_weight = 1;
  double h_weight = 1;
  /// Whether g counts steps, whatever they cost.
  bool counts_steps = false;
  /// Whether the open list is a stack, whatever f is.
  bool is_stack = false;
  Ties ties = Ties::kDeep;

 private:
  void begin_round(std::string leg, std::optional<double> limit);
};

}  // namespace gridpath
