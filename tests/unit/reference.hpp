#pragma once

// Slow, plain answers to hold the product against. Nothing here calls the code under test.

#include <optional>
#include <string>
#include <vector>

#include "grid/footprint.hpp"
#include "grid/route.hpp"
#include "gridpath/gridpath.hpp"
#include "support/random.hpp"

namespace gridpath::test {

/// A map as rows of costs, with 0 for a wall.
struct World {
  std::vector<std::vector<double>> costs;

  static World from_rows(const std::vector<std::string>& rows);

  [[nodiscard]] int rows() const { return static_cast<int>(costs.size()); }
  [[nodiscard]] int cols() const { return static_cast<int>(costs.front().size()); }
  [[nodiscard]] bool open(int row, int col) const {
    return row >= 0 && col >= 0 && row < rows() && col < cols() && costs[row][col] > 0;
  }
  [[nodiscard]] bool open(Cell cell) const { return open(cell.row(), cell.col()); }
  double& operator[](Cell cell) { return costs[cell.row()][cell.col()]; }

  [[nodiscard]] std::vector<Cell> cells() const;
  [[nodiscard]] std::vector<Cell> walls() const;
  [[nodiscard]] Grid grid() const;
  [[nodiscard]] Map map() const;
  [[nodiscard]] std::string text() const;
};

enum class Ground : uint8_t { kPlain, kScaled, kDigits, kFractions, kReal };
inline constexpr std::array kGrounds{Ground::kPlain, Ground::kScaled, Ground::kDigits, Ground::kFractions,
                                     Ground::kReal};

/// Scattered walls, or blocks and lines of them.
World random_world(Random& random, int rows, int cols, Ground ground);
Cell random_cell(Random& random, const World& world);
/// Open, unless open cells are very rare.
Cell random_open_cell(Random& random, const World& world);

/// Every kind of movement, with each corner rule and some diagonal costs.
std::vector<Rules> all_rules();
std::string describe(const Rules& rules);
std::string describe(const Query& query);

double distance(Cell from, Cell to);

/// The least cost of ending on each cell after the via points, row by row; infinite where that cannot be done.
/// Dijkstra's algorithm over cells, headings and legs.
std::vector<double> reference_costs(const World& world, const Rules& rules, Cell start,
                                    const std::vector<Cell>& via = {});
std::optional<double> reference_optimum(const World& world, const Rules& rules, const Query& query);

/// Nothing if a step is illegal.
std::optional<double> reference_route_cost(const World& world, const Rules& rules, const Route& route);

/// The map as a unit of that footprint finds it, by measuring from every cell to every wall.
World reference_footprint(const World& world, const Footprint& footprint);

/// The cost along a segment, by clipping it to every cell in whole numbers. Nothing if it enters a wall or passes
/// between two that touch.
std::optional<double> reference_segment_cost(const World& world, Cell from, Cell to, bool slips = false);

/// Checks that the route is legal, does what the query asks, costs what is reported and keeps its guarantee.
void expect_sound(const World& world, const Rules& rules, const Query& query, const Answer& answer);

}  // namespace gridpath::test
