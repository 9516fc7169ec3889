#pragma once

#include <optional>
#include <span>
#include <vector>

#include "grid/geometry.hpp"
#include "grid/rules.hpp"

namespace gridpath {

/// Every cell from the start to the end.
using Route = std::vector<Cell>;

struct RouteMeasure {
  double cost = 0;
  /// In cells, whatever the terrain and the cost of a diagonal.
  double length = 0;
  size_t steps = 0;
  size_t turns = 0;
  /// The steps that take a link, counted from 0.
  std::vector<size_t> link_steps{};
};

RouteMeasure measure(std::span<const Cell> route, const Grid& grid, const Rules& rules);

/// A shortest route between two cells of an empty map, with one turn at most. Either run may have no steps.
struct Runs {
  static Runs diagonal_first(Cell from, Cell to) {
    const int rows = to.row() - from.row();
    const int cols = to.col() - from.col();
    const Gap gap(from, to);
    const bool vertical = std::abs(rows) > std::abs(cols);
    return {direction_of(rows, cols), gap.shorter, direction_of(vertical ? rows : 0, vertical ? 0 : cols),
            gap.longer - gap.shorter};
  }

  static Runs vertical_first(Cell from, Cell to) {
    const int rows = to.row() - from.row();
    const int cols = to.col() - from.col();
    return {direction_of(rows, 0), static_cast<uint32_t>(std::abs(rows)), direction_of(0, cols),
            static_cast<uint32_t>(std::abs(cols))};
  }

  Direction first;
  uint32_t first_steps;
  Direction second;
  uint32_t second_steps;
};

/// Writes a route run by run. The route is whole once the writer is gone.
class RouteWriter {
 public:
  RouteWriter(Route& route, Cell start) : route_(route), end_(start) { route_.assign(1, start); }
  RouteWriter(const RouteWriter&) = delete;
  RouteWriter& operator=(const RouteWriter&) = delete;
  ~RouteWriter() { route_.resize(size_); }

  [[nodiscard]] Cell end() const { return end_; }

  void add(const Runs& runs) {
    make_room(runs.first_steps + runs.second_steps);
    add_run(runs.first, runs.first_steps);
    add_run(runs.second, runs.second_steps);
  }

  /// With two straight steps for each of the first run's diagonals. Taking its sides in turn halves the turns.
  void add_as_stairs(const Runs& runs) {
    make_room(2 * runs.first_steps + runs.second_steps);
    for (uint32_t step = 0; step < runs.first_steps; ++step) {
      route_[size_++] = moved(end_, step % 2 == 0 ? left_side(runs.first) : right_side(runs.first), 1);
      route_[size_++] = end_ = moved(end_, runs.first, 1);
    }
    add_run(runs.second, runs.second_steps);
  }

 private:
  /// Cells are written a block at a time, past the end of the run, so that short runs need no loop.
  static constexpr uint32_t kBlock = 8;

  void make_room(size_t steps) {
    if (size_ + steps + kBlock > route_.size()) route_.resize(size_ + steps + kBlock + 256);
  }

  void add_run(Direction direction, uint32_t count) {
    const uint32_t stride = kStride[direction];
    Cell* block = &route_[size_];
    uint32_t written = 0;
    do {
      const uint32_t before = bits_of(end_) + written * stride;
      for (uint32_t at = 0; at < kBlock; ++at) block[at] = cell_with_bits(before + (at + 1) * stride);
      block += kBlock;
      written += kBlock;
    } while (written < count);
    end_ = moved(end_, direction, count);
    size_ += count;
  }

  Route& route_;
  Cell end_;
  size_t size_ = 1;
};

/// The open cell of its floor that is closest to `cell` in a straight line, if there is any.
std::optional<Cell> nearest_open_cell(const Grid& grid, const Geometry& geometry, Cell cell);

}  // namespace gridpath
