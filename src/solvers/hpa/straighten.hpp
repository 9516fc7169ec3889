#pragma once

#include "grid/route.hpp"

namespace gridpath {

/// Takes out the kinks that gates leave in a route. Stretch by stretch, it tries the two ways that make at most one
/// turn, and keeps one that is clear and cheaper. Linear in the route's length.
class Straightener {
 public:
  Straightener(const Grid& grid, const Rules& rules) : grid_(grid), rules_(rules) {
    for (unsigned neighbours = 0; neighbours < legal_.size(); ++neighbours) {
      legal_[neighbours] = rules.legal_moves(neighbours);
    }
  }

  [[nodiscard]] bool may_step(Cell from, Direction direction) const {
    return direction < kNoDirection && (legal_[grid_.open_neighbours(from)] & bit(direction)) != 0;
  }

  void straighten(Route& route) {
    // The stretches of each pass straddle the joints of the pass before.
    for (const size_t stretch : {10U, 23U, 4U, 7U, 3U, 56U, 5U}) {
      straightened_.assign(1, route.front());
      for (size_t first = 0; first + 1 < route.size(); first += stretch) {
        add(std::span(route).subspan(first, std::min(stretch + 1, route.size() - first)));
      }
      route.swap(straightened_);
    }
  }

 private:
  void add(std::span<const Cell> stretch) {
    const double worth = measure(stretch, grid_, rules_).cost * (1 - 1e-9);
    Runs runs = (rules_.diagonals() ? Runs::diagonal_first : Runs::vertical_first)(stretch.front(), stretch.back());
    const double least = (runs.second_steps + runs.first_steps * rules_.length(runs.first)) * grid_.cheapest();
    const size_t kept = straightened_.size();
    for (int attempt = 0; attempt < 2 && least < worth; ++attempt) {
      double left = worth;
      if (run(runs.first, runs.first_steps, left) && run(runs.second, runs.second_steps, left)) return;
      straightened_.resize(kept);
      std::swap(runs.first, runs.second);
      std::swap(runs.first_steps, runs.second_steps);
    }
    straightened_.insert(straightened_.end(), stretch.begin() + 1, stretch.end());
  }

  bool run(Direction direction, uint32_t count, double& left) {
    for (Cell cell = straightened_.back(); count > 0; --count) {
      if (!may_step(cell, direction)) return false;
      straightened_.push_back(cell = moved(cell, direction));
      left -= grid_.cost(cell) * rules_.length(direction);
    }
    return left > 0;
  }

  const Grid& grid_;
  Rules rules_;
  std::array<uint8_t, 256> legal_{};
  Route straightened_;
};

}  // namespace gridpath
