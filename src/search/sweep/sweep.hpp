#pragma once

#include <functional>
#include <unordered_map>

#include "search/goal_set.hpp"
#include "search/sweep/relaxer.hpp"
#include "search/sweep/tile_store.hpp"

namespace gridpath {

class ThreadPool;

/// How a sweep reached a cell by a step that lies in no tile: a link, or one over an edge that wraps.
struct FarParent {
  Cell cell;
  /// Toward that cell, or `kByLink`.
  Direction way;
  /// The g that it gave. It is the parent for as long as that stands.
  double g;
};
/// By a cell's bits.
using FarParents = std::unordered_map<uint32_t, FarParent>;

/// Finds least costs a tile at a time. A visit relaxes a whole tile; a tile whose edge got cheaper wakes its
/// neighbour; and the tiles that are awake wait in order of their least f.
///
/// With a consistent h, the cell that gives the first tile its f has its final cost. So a tile is visited at most once
/// for each cell by which it can be entered, however the tiles wake each other.
class Sweep {
 public:
  using Line = std::array<double, kTileSide>;
  /// Writes h for the cells of `mask`, of the 16 from `first` on toward the east or the south.
  using Estimate = std::function<void(Cell first, Direction along, unsigned mask, Line& h)>;
  /// Asked between steps of the work. True stops it, until it is taken up again.
  using Pause = std::function<bool()>;

  struct Visit {
    uint32_t tile;
    Window window;
  };

  /// Parents take a fifth more time, and only a field needs them.
  Sweep(const World& world, Flow flow, bool has_parents = false);

  /// Starts a search of the world as it is now, from those roots that are open. Without an estimate, h is 0.
  void start(std::span<const PricedCell> roots, Estimate estimate = {});
  void start(std::span<const Cell> roots);
  /// As `TileStore::warm`.
  void warm() { tiles_.warm(); }

  /// A lower bound on the f of any cell whose cost may still fall. Infinity once none may.
  [[nodiscard]] double least_f() const { return queue_.empty() ? HUGE_VAL : queue_.front().f; }
  /// Whether a visit to the tile that has that f, while there is one, would take the cells expanded past this many.
  [[nodiscard]] bool would_expand_past(uint64_t most) const;
  [[nodiscard]] Window next_window() const { return tiling().window(queue_.front().tile); }
  /// Visits it. Appends the cells that it expands to `expanded` unless that is null.
  Visit visit_next(std::vector<Cell>* expanded = nullptr);

  // Each of these returns false if it was paused.

  /// Goes on until every cost up to `limit` is final. It has either a pause or a pool of threads.
  bool settle(double limit = HUGE_VAL, const Pause& pause = {}, ThreadPool* pool = nullptr);
  /// Then brings `Tile::parents` up to date.
  bool find_parents(const Pause& pause = {});

  // A sweep outlives edits, whether it is finished or not. These are in repair.cpp.

  /// After a change to some cells, or to links that end at them. The sweep may go on, but until `repair` has returned
  /// true its costs may be too low.
  void follow_edits(std::span<const Cell> cells);
  /// Forgets the costs that no route has any more, and wakes their tiles.
  bool repair(const Pause& pause = {});
  /// Whether a cell's cost is that of its route, so that it needs no repair.
  [[nodiscard]] bool is_sound(Cell last) const;
  /// For when h may have fallen.
  void forget_estimates();

  [[nodiscard]] const TileStore& tiles() const { return tiles_; }
  [[nodiscard]] TileStore snapshot() { return tiles_.snapshot(); }
  [[nodiscard]] const FarParents& far_parents() const { return far_parents_; }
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
    TileLines fallen;
    /// The cell that has that f.
    TileLines origin;
    bool is_walked;
    bool has_links;
    bool lacks_parents;
    /// In `lacking_parents_`.
    bool is_listed;
  };

  /// A visit under way. Threads can relax different tiles at once.
  struct Work : Visit {
    Tile* cells;
    State state;
    TileRelaxer::Relaxed relaxed;
  };
  Work take_next();
  void relax(Work& work, std::vector<Cell>* expanded) const;
  void share_edges(const Work& work);

  [[nodiscard]] const World& world() const { return relaxer_.world(); }
  [[nodiscard]] const Tiling& tiling() const { return tiles_.tiling(); }
  [[nodiscard]] Flow backward() const { return relaxer_.flow() == Flow::kForward ? Flow::kBackward : Flow::kForward; }
  [[nodiscard]] double estimate(Cell cell) const;

  void plant();
  Tile& hold(uint32_t tile);
  void wake(uint32_t tile, double f, TileLines fallen, TileLines origin);
  void lower(Cell cell, double g);
  template <bool kIsRow>
  void share_edge(const Work& work, Direction toward, int depth);
  void share_corner(const Work& work, Direction toward, int down, int across);
  void take_far_steps(const Work& work);
  void offer_far(Cell from, double here, const World::Step& step, double there);
  void drop_stale_entries();

  [[nodiscard]] double cost_as_root(Cell cell) const;
  [[nodiscard]] bool is_supported(Cell cell, double g) const;
  void revisit(Cell cell, double g, double least_g);
  void forget(Cell cell, double g);

  TileRelaxer relaxer_;
  bool has_parents_;
  TileStore tiles_;
  ZeroedArray<State> states_;
  /// In order.
  std::vector<PricedCell> roots_;
  double highest_root_ = 0;
  Estimate estimate_;
  /// A heap. An entry is stale unless its f is its tile's, and the first never is.
  std::vector<Waiting> queue_;
  uint64_t awake_ = 0;
  FarParents far_parents_;
  std::vector<uint32_t> lacking_parents_;
  /// Cells whose g may be too low, and how many have been found so since there were none.
  std::vector<Cell> suspects_;
  size_t forgotten_ = 0;
  Counts counts_;
};

}  // namespace gridpath
