#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "search/heuristics.hpp"
#include "search/leg.hpp"
#include "search/neighbour_order.hpp"
#include "search/observers.hpp"
#include "search/open_lists.hpp"

namespace gridpath {

class IndexFile;
struct SolverInfo;

/// A solver's settings. As typed, an empty one was not given; once resolved, it does not apply.
struct Tuning {
  std::optional<Heuristic> heuristic;
  std::optional<double> weight;
  std::optional<Ties> ties;
  std::optional<bool> reopen;
  std::optional<NeighbourOrder> order{};
  /// In place of the heuristic, for a search that has an `order`: h for each cell, row by row.
  std::span<const double> estimates{};
};

struct SolverChoice {
  const SolverInfo* solver = nullptr;
  Tuning tuning;
};

/// What a solver is made for. The world and its components outlive the solver, and follow edits.
struct SolverSetup {
  [[nodiscard]] SolverSetup with(const Tuning& other) const { return {world, other, components}; }

  const World& world;
  Tuning tuning;
  const LazyComponents& components;
  /// The world's, and all there is to a plain one.
  const Grid& grid = world.grid();
  Rules rules = world.rules();
};

/// What a solver may use while it prepares.
struct Preparation {
  unsigned threads = 1;
  size_t expected_queries = 1;
  IndexFile* index = nullptr;
  /// Called with the share done, from the thread that makes the solver.
  std::function<void(double)> progress = [](double /*share*/) {};
  /// The memory for the hub labels of `ch`, in entries. `taut-plus` takes a multiple of it.
  size_t most_label_entries = size_t{1} << 21;
  /// On uniform ground, `ch` leaves a core uncontracted rather than spend more than about this many steps a corner.
  double most_work_per_corner = 64'000;
};

/// One thread's search state.
class Searcher {
 public:
  virtual ~Searcher() = default;

  /// `solution` is clear; the start, the via points and at least one cell of the goal set are open; and the leg
  /// asks for nothing that the solver's registry entry lacks. `trace` may be null.
  virtual void solve(const Leg& leg, Solution& solution, Trace* trace) = 0;

  /// Takes the memory that searches will need, so that the first of many queries are no slower than the rest.
  virtual void warm() {}
};

/// Prepared data that gives many costs at once.
class ManyToMany {
 public:
  virtual ~ManyToMany() = default;

  /// False where sweeps would be quicker, however many the points.
  [[nodiscard]] virtual bool is_quick() const = 0;
  /// From each open source to each open target, row by row.
  [[nodiscard]] virtual std::vector<double> costs(std::span<const Cell> sources, std::span<const Cell> targets,
                                                  unsigned threads) const = 0;
};

/// An algorithm prepared for one setup. Threads share it, each with a searcher of its own.
class PathSolver {
 public:
  virtual ~PathSolver() = default;

  [[nodiscard]] virtual std::unique_ptr<Searcher> searcher() const = 0;

  /// Catches up with a change to one cell or its links, while no search runs. False means that the solver must be made
  /// anew.
  virtual bool follow_edit(Cell /*cell*/) { return false; }

  /// Whether there is more to prepare, which edits have undone or the queries so far have paid for. Any thread may ask.
  [[nodiscard]] virtual bool wants_review() const { return false; }
  /// Does that preparation, while no search runs. False if nothing has changed, and the searchers need not be made
  /// anew.
  virtual bool review(const Preparation& /*preparation*/) { return false; }

  /// For one that hands legs on: the solver that an answer names if no search had to run.
  [[nodiscard]] virtual const SolverChoice* usual_delegate() const { return nullptr; }

  [[nodiscard]] virtual const ManyToMany* many_to_many() const { return nullptr; }
};

/// The usual solver: `Shared` is made from the setup, and `Search` from `Shared`.
template <class Shared, std::derived_from<Searcher> Search>
  requires std::constructible_from<Search, const Shared&>
class SolverOf final : public PathSolver {
 public:
  template <class... Arguments>
  explicit SolverOf(Arguments&&... arguments) : shared_(std::forward<Arguments>(arguments)...) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override { return std::make_unique<Search>(shared_); }

  bool follow_edit([[maybe_unused]] Cell cell) override {
    if constexpr (requires { shared_.follow_edit(cell); }) {
      return shared_.follow_edit(cell);
    } else {
      return false;
    }
  }

  [[nodiscard]] bool wants_review() const override {
    if constexpr (requires { shared_.wants_review(); }) return shared_.wants_review();
    return false;
  }

  bool review([[maybe_unused]] const Preparation& preparation) override {
    if constexpr (requires { shared_.wants_review(); }) shared_.review(preparation);
    return false;
  }

  [[nodiscard]] const ManyToMany* many_to_many() const override {
    if constexpr (std::derived_from<Shared, ManyToMany>) {
      return &shared_;
    } else {
      return nullptr;
    }
  }

 private:
  Shared shared_;
};

}  // namespace gridpath
