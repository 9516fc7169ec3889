#include "planning/engine/engine.hpp"

#include "planning/conflicts.hpp"
#include "planning/options.hpp"

namespace gridpath {

Engine::Engine(const std::shared_ptr<MapData>& map, const Options& options)
    : map_(map, rules_of(options), footprint_of(options, map->geometry())),
      map_warnings_(map_.map().warnings),
      choice_(resolve(solver_of(options, option_warnings_), map_.rules(), option_warnings_)),
      threads_(threads_of(options)),
      expected_queries_(std::max<int64_t>(options.expected_queries, 1)),
      index_(!kHasFiles || options.index.empty() ? nullptr : std::make_unique<IndexFile>(options.index)),
      tables_(map_) {
  check_conflicts(kForPathfinder, {options, map_}, map_warnings_);
  if (options.radius > 0 && !map_.footprint().keeps_clear()) map_warnings_.push_back(radius_changes_nothing(false));
  unreported_us_ = since_made_.microseconds();
}

bool Engine::has(Need need) const {
  return need == Need::kMap || (solver_ && (need == Need::kSolver || !solver_->wants_review()));
}

void Engine::prepare(Need need, const Progress& progress) {
  if (has(need)) return;
  const Stopwatch clock;
  Preparation preparation{threads_, expected_queries_, index_.get()};
  preparation.progress = [&](double share) {
    Interruption::poll();
    if (progress) progress(share);
  };
  if (!solver_) {
    make_solver(preparation);
  } else if (solver_->review(preparation)) {
    searchers_.clear();
  }
  give_back(take_searcher());
  unreported_us_ = unreported_us_ + clock.microseconds();
}

void Engine::make_solver(const Preparation& preparation) {
  assert(!refusal(*choice_.solver, features_of(map_.world())));
  std::unique_ptr<PathSolver> solver = choice_.solver->make(setup(), preparation);
  if (const auto index = std::move(index_)) {
    std::vector<Notice> notices = index->notices();
    if (!index->was_used())
      notices.push_back(ignored("index", fmt::format("{} has nothing to store here", choice_.solver->name)));
    option_warnings_.insert(option_warnings_.begin(), notices.begin(), notices.end());
  }
  make_promise();
  solver_ = std::move(solver);
}

void Engine::make_promise() {
  promise_ = choice_.solver->promise(setup());
  solver_warnings_ = option_warnings_;
  if (promise_.surprising) solver_warnings_.push_back(*promise_.cause);
}

std::unique_ptr<SearcherPool::Entry> Engine::take_searcher() {
  assert(solver_);
  if (auto idle = searchers_.take()) return idle;
  auto made = std::make_unique<SearcherPool::Entry>(SearcherPool::Entry{solver_->searcher()});
  // Up to this size, taking all the memory at once is quicker than the page faults of even one search.
  constexpr size_t kMostCellsAlwaysWarmed = size_t{1} << 20;
  if (expected_queries_ > 1 || map_.grid().cells() <= kMostCellsAlwaysWarmed) made->searcher->warm();
  return made;
}

const SolverChoice& Engine::usual_solver() const {
  assert(solver_);
  const SolverChoice* const delegate = solver_->usual_delegate();
  return delegate != nullptr ? *delegate : choice_;
}

CostTables::Table Engine::find_costs(const CellGroups& sources, const CellGroups& targets,
                                     std::optional<double> timeout) {
  return tables_.find(sources, targets, solver_ ? solver_->many_to_many() : nullptr, threads_, timeout);
}

void Engine::edit(std::span<const Edit> edits, std::span<const Link> links,
                  const std::function<void(const World&)>& approve) {
  if (!map_.is_changed_by(edits, links)) return;
  const Interruption all_or_none({});
  const Stopwatch clock;
  const bool was_plain = map_.world().is_plain();
  // What is prepared points into the grid, so a copy outdates it even if the edit is then refused.
  if (map_.own_map()) invalidate({}, was_plain);
  const FittedMap::Change change = map_.edit(edits, links, approve);
  expected_queries_ = 1;
  try {
    invalidate(change, was_plain);
  } catch (const std::bad_alloc&) {
    invalidate({}, was_plain);
  }
  if (std::exchange(index_, nullptr))
    option_warnings_.push_back(ignored("index", "the map was edited before it was prepared"));
  if (map_.footprint().matters()) unreported_us_ = unreported_us_ + clock.microseconds();
}

/// The one place where prepared data follows a change to some cells, or is dropped.
void Engine::invalidate(const FittedMap::Change& change, bool was_plain) {
  const std::optional<std::vector<Cell>>& changed = change.cells;
  tables_.forget();
  if (changed) edit_log_.add(*changed);
  if (!changed) edit_log_ = {};
  const auto follows = [&](Cell cell) { return solver_->follow_edit(cell); };
  if (solver_ && changed && !change.is_rebuilt && was_plain == map_.world().is_plain() &&
      !refusal(*choice_.solver, features_of(map_.world())) && std::ranges::all_of(*changed, follows))
    return make_promise();
  searchers_.clear();
  solver_.reset();
}

}  // namespace gridpath
