#include "planning/engine/kept_fields.hpp"

#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

constexpr size_t kMostFieldsKept = 8;
constexpr size_t kMostFieldBytesKept = size_t{256} << 20;

}  // namespace

bool FieldSearch::is_for(const FieldKey& key) const {
  return key.flow == key_.flow && key.max_cost == key_.max_cost && key.ends->within == key_.ends->within &&
         key.ends->goals == key_.ends->goals && key.ends->goal_costs == key_.ends->goal_costs;
}

std::shared_ptr<const CostField> FieldSearch::advance(const World& world, const EditLog& log, const Sweep::Pause& pause,
                                                      unsigned threads) {
  // Whatever is thrown below, the next call starts afresh.
  const auto edits = log.since(std::exchange(mark_, {}));
  if (!edits || !edits->empty()) field_.reset();
  if (!edits) sweep_.emplace(world, key_.flow, true).start(priced_goal_set(*key_.ends, world));
  if (edits && !edits->empty()) sweep_->follow_edits(*edits);
  if (!field_) {
    // Below this, the front of a sweep has too few tiles to share out.
    constexpr size_t kFewestCellsForThreads = size_t{1} << 21;
    std::optional<ThreadPool> pool;
    if (!edits && !pause && threads > 1 && key_.max_cost == HUGE_VAL &&
        world.grid().open_cells() >= kFewestCellsForThreads)
      pool.emplace(threads);
    ThreadPool* const helpers = pool ? &*pool : nullptr;
    const double max_cost = key_.max_cost + std::abs(key_.max_cost) * 1e-9;
    const double limit = (max_cost - least_goal_cost(*key_.ends)) * (1 + 1e-15);
    if (sweep_->settle(limit, pause, helpers) && sweep_->find_parents(pause))
      field_ = std::make_shared<CostField>(*sweep_, key_.ends, max_cost);
  }
  mark_ = log.now();
  return field_;
}

std::unique_ptr<FieldSearch> KeptFields::take(const FieldKey& key, bool has_changed) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find_if(searches_, [&](const auto& search) { return search->is_for(key); });
  if (found == searches_.end()) {
    // The new one may then have its memory, which from the system would take as long as the sweep.
    if (searches_.size() >= (has_changed ? kMostFieldsKept : 1)) searches_.pop_back();
    return std::make_unique<FieldSearch>(key);
  }
  std::unique_ptr<FieldSearch> search = std::move(*found);
  searches_.erase(found);
  return search;
}

void KeptFields::keep(std::unique_ptr<FieldSearch> search) {
  const std::lock_guard lock(mutex_);
  searches_.push_front(std::move(search));
  size_t count = 0;
  size_t bytes = 0;
  searches_.remove_if([&](const auto& kept) {
    bytes += kept->bytes();
    return ++count > kMostFieldsKept || bytes > kMostFieldBytesKept;
  });
}

}  // namespace gridpath
