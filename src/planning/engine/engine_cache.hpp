#pragma once

#include <list>

#include "planning/engine/engine.hpp"
#include "planning/engine/terrain_costs.hpp"

namespace gridpath {

/// How one kind of unit finds a map.
struct Unit {
  /// From a query of any type, which leaves to the options what it does not say.
  static Unit of(const auto& query, const Options& options) {
    return {query.radius.value_or(options.radius), query.unit_size.value_or(options.unit_size), query.terrain};
  }
  friend bool operator==(const Unit&, const Unit&) = default;

  double radius = 0;
  int unit_size = 1;
  std::map<double, double> terrain{};
};

/// The engines for units other than the pathfinder's own, each on its own copy of the map. Threads share one, unless
/// they put walls in it to avoid: then each has one to itself. Those that were used least recently are dropped.
class EngineCache {
  struct Entry {
    Entry(const MapData& map, Options options, const Unit& kind, bool with_walls);

    /// Takes the last query's walls away, and puts these in.
    void avoid(std::span<const Cell> cells);

    Unit unit;
    bool takes_walls;
    /// Its walls stay until another query wants others, as a search in slices asks for the same ones many times. Here
    /// they are as they were given, and in order with what their cells cost without them.
    std::vector<Cell> walls;
    std::vector<Edit> hidden;
    TerrainCosts terrain;
    Engine engine;
  };

 public:
  /// The engine for a unit, with more walls. Meanwhile nothing edits the map.
  class Loan {
   public:
    Loan(EngineCache& cache, const MapData& map, const Unit& unit, std::span<const Cell> walls);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

    [[nodiscard]] Engine& engine() const { return entry_->engine; }
    [[nodiscard]] const TerrainCosts& terrain() const { return entry_->terrain; }

   private:
    EngineCache& cache_;
    std::shared_ptr<Entry> entry_;
  };

  explicit EngineCache(const Options& options) : options_(options) {}

  /// Edits that the map has taken, while nothing is lent.
  void follow(std::span<const Edit> edits, std::span<const Link> links);

 private:
  std::shared_ptr<Entry> take(const MapData& map, const Unit& unit, std::span<const Cell> walls);
  /// With the mutex held.
  void keep(std::shared_ptr<Entry> entry);

  const Options& options_;
  std::mutex mutex_;
  /// The latest first.
  std::list<std::shared_ptr<Entry>> entries_;
};

}  // namespace gridpath
