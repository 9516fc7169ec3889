#pragma once

#include <shared_mutex>

#include "planning/engine/engine_cache.hpp"

namespace gridpath {

/// What is behind a `Pathfinder`: the engine for its own unit and, beside it, those for others. Questions come to them
/// through a `LockedEngine`.
class Engines {
 public:
  Engines(const std::shared_ptr<MapData>& map, const Options& options);

  // These never change, and so need no lock.
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const SolverChoice& choice() const { return own_.choice(); }
  [[nodiscard]] unsigned threads() const { return threads_; }

  /// Whether walls, costs and steps are still those of a bare grid as it was given.
  [[nodiscard]] bool is_as_given() const { return as_given_; }
  /// Only while nothing edits the map.
  [[nodiscard]] const World& world() const { return own_.map().world(); }

  std::shared_ptr<MapData> map();
  /// Returns the time that the next answer will report.
  double prepare(const Engine::Progress& progress);
  void edit(std::span<const Edit> edits, std::span<const Link> links);

 private:
  friend class LockedEngine;

  const Options options_;
  /// Its gate stands for the whole map: an edit holds it alone, and every question shares it, whatever its unit.
  Engine own_;
  EngineCache others_{options_};
  const Rules rules_;
  const unsigned threads_;
  std::atomic<bool> as_given_;
};

/// What a picture of an answer shows, as it was when the question was asked. No edit changes it.
struct Snapshot {
  Map map;
  /// As the unit finds it, but for the cells to avoid.
  std::shared_ptr<const Grid> grid;
  Options options;
};

/// The engine for one question's unit. No edit falls between its making and its end.
class LockedEngine {
 public:
  /// For a query of any type. Throws if its unit is bad.
  template <class AnyQuery>
  LockedEngine(Engines& engines, const AnyQuery& query, Need need = Need::kMap)
      : LockedEngine(engines, Unit::of(query, engines.options()), query.avoid, need) {}

  Engine& operator*() const { return *engine_; }
  Engine* operator->() const { return engine_; }
  [[nodiscard]] const Options& options() const { return engines_.options(); }

  /// Makes what is needed, once the question is known to be sound.
  void prepare() const {
    if (alone_) engine_->prepare(need_);
  }

  /// Adds those about the map and the unit.
  void add_warnings(std::vector<Notice>& warnings) const;
  [[nodiscard]] Snapshot snapshot() const;
  /// Without the query's terrain and cells to avoid.
  [[nodiscard]] const MapData& own_map() const { return engines_.own_.map().map(); }

 private:
  LockedEngine(Engines& engines, Unit unit, std::span<const Cell> avoid, Need need);
  void simplify_unit();
  [[nodiscard]] bool is_own_unit() const;

  Engines& engines_;
  Unit unit_;
  Need need_ = Need::kMap;
  bool avoids_ = false;
  bool has_idle_radius_ = false;
  Engine* engine_ = nullptr;
  // In the order in which they are taken.
  std::shared_lock<Gate> whole_map_;
  std::optional<EngineCache::Loan> loan_;
  std::shared_lock<Gate> shared_;
  std::unique_lock<Gate> alone_;
};

}  // namespace gridpath
