#pragma once

#include <functional>
#include <unordered_map>

#include "search/leg.hpp"
#include "search/sweep/relaxer.hpp"
#include "search/sweep/tile_store.hpp"

namespace gridpath {

/// The cells that a sweep reached by a step that lies in no tile: a link, or one over an edge that wraps.
struct FarParent {
  Cell cell;
  /// Or `kByLink`.
  Direction way;
  /// The g that it gave. It is the parent for as long as that stands.
  double g;
};
using FarParents = std::unordered_map<uint32_t, FarParent>;

/// Finds least costs a tile at a time. A visit relaxes a whole tile; a tile whose edge got cheaper wakes its
/// neighbour; and the tiles that are awake wait in order of their least f.
///
/// With a consistent h, the cell that gives the first tile its f has its final cost. So a tile is visited at most once
/// for each cell by which it can be entered, however the tiles wake each other.
class Sweep {
 public:
  /// Writes h for the cells of `mask`, of the 16 from `first` on toward the east or the south.
  using Estimate = std::function<void(Cell first, Direction along, unsigned mask, std::array<double, kTileSide>& h)>;

  struct Visit {
    uint32_t tile;
    Window window;
  };

  Sweep(const World& world, Flow flow);

  /// Starts a search of the world as it is now. Without an estimate, h is 0.
  void reset(Estimate estimate = {});
  void add_root(Cell cell, double g = 0);
  /// As `TileStore::warm`.
  void warm() { tiles_.warm(); }

  /// A lower bound on the f of any cell whose cost may still fall. Infinity once none may.
  [[nodiscard]] double least_f() const { return queue_.empty() ? HUGE_VAL : queue_.front().f; }
  /// The tile that has that f, while there is one.
  [[nodiscard]] Window next_window() const { return tiling().window(queue_.front().tile); }
  /// Visits it. Appends the cells that it expands to `expanded` unless that is null.
  Visit visit_next(std::vector<Cell>* expanded = nullptr);
  /// Visits tiles until every cost up to `limit` is final.
  void settle(double limit = HUGE_VAL);

  [[nodiscard]] const TileRelaxer& relaxer() const { return relaxer_; }
  [[nodiscard]] const TileStore& tiles() const { return tiles_; }
  TileStore& tiles() { return tiles_; }
  FarParents& far_parents() { return far_parents_; }
  [[nodiscard]] const Counts& counts() const { return counts_; }

  /// From a root to a cell that has been reached, at no more than that cell's cost.
  void trace_route(Cell last, Route& route) const;

 private:
  struct Waiting {
    friend bool operator<(const Waiting& one, const Waiting& other) {
      return one.f > other.f || (one.f == other.f && one.tile > other.tile);
    }
    double f;
    uint32_t tile;
  };

  /// Of a tile that is held.
  struct State {
    /// Infinity unless it is awake.
    double f;
    Lines fallen;
    /// The cell that has that f.
    Lines origin;
    bool is_walked;
    bool has_links;
  };

  [[nodiscard]] const World& world() const { return relaxer_.world(); }
  [[nodiscard]] const Tiling& tiling() const { return tiles_.tiling(); }

  Tile& hold(uint32_t tile);
  void wake(uint32_t tile, double f, Lines fallen, Lines origin);
  void lower(Cell cell, double g);
  template <bool kIsRow>
  void share_edge(uint32_t tile, const Window& window, Direction toward, unsigned cells);
  void share_edges(uint32_t tile, const Window& window, Lines changed);
  void take_far_steps(uint32_t tile, const Window& window, Lines changed);
  void drop_stale_entries();

  TileRelaxer relaxer_;
  TileStore tiles_;
  ZeroedArray<State> states_;
  /// A heap. An entry is stale unless its f is its tile's, and the first never is.
  std::vector<Waiting> queue_;
  uint64_t awake_ = 0;
  FarParents far_parents_;
  Estimate estimate_;
  Counts counts_;
};

}  // namespace gridpath
