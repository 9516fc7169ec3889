#pragma once

// Slow, plain answers for worlds, from a list of every step. Nothing here calls the code under test.

#include "reference.hpp"

namespace gridpath::test {

/// A map with a layout, and the options that it is searched under.
struct Realm {
  struct Edge {
    Cell to;
    double cost;
    /// "n", "se" and so on; empty for a link.
    std::string heading;
  };

  [[nodiscard]] int rows() const { return cells.rows() / layout.floors; }
  [[nodiscard]] size_t number(Cell cell) const { return static_cast<size_t>(cell.row()) * cells.cols() + cell.col(); }
  [[nodiscard]] Map map() const { return cells.map().with(layout); }
  [[nodiscard]] std::string text() const;

  /// Of a cell, in steps north or south; and the metres in one of those.
  [[nodiscard]] double width() const { return layout.transform.empty() ? 1 : layout.transform[0] / metres(); }
  [[nodiscard]] double metres() const { return layout.transform.empty() ? 1 : -layout.transform[4]; }
  /// Within a floor, over any edge that wraps.
  [[nodiscard]] double distance_on_floor(Cell from, Cell to) const;
  /// First by floors, and then by that.
  [[nodiscard]] std::pair<int, double> remoteness(Cell from, Cell to) const;
  [[nodiscard]] bool is_goal(const Query& query, Cell cell) const;

  /// Each cell's cost to the unit, with 0 where it does not fit.
  [[nodiscard]] World fitted() const;
  /// By `number`.
  [[nodiscard]] std::vector<std::vector<Edge>> edges() const;

  /// Makes tolls of the links that such a unit would be refused for.
  void open_thin_walls_to_wide_units();

  World cells;
  Layout layout;
  Options options;
};

/// A small one with any mix of the ideas, each with this chance.
Realm random_realm(Random& random, double chance, int most_rows = 8, int most_cols = 10);

/// A link between neighbours, most often shut; or, now and then, from a cell to itself.
Link random_door(Random& random, const Realm& realm);

/// By `Realm::number`, and without the query's limit.
std::vector<double> reference_field(const Realm& realm, const FieldQuery& query);
void expect_sound(const Realm& realm, const FieldQuery& query, const Field& field);

/// The least cost of ending on each cell after the via points, facing the goal's heading.
std::vector<double> reference_costs(const Realm& realm, const Query& query);
/// Infinite if there is no route.
double reference_optimum(const Realm& realm, const Query& query);
/// Infinite if a step is illegal.
double reference_route_cost(const Realm& realm, const Route& route, const std::string& heading = "",
                            const std::string& goal_heading = "");

void expect_sound(const Realm& realm, const Query& query, const Answer& answer);

}  // namespace gridpath::test
