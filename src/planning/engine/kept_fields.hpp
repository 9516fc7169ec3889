#pragma once

#include <list>

#include "planning/cost_field.hpp"
#include "planning/engine/edit_log.hpp"

namespace gridpath {

/// What makes two fields the same.
struct FieldKey {
  /// Only its goals count.
  std::shared_ptr<const Leg> ends;
  /// `Flow::kBackward` gives the cost of getting to the goals, and `Flow::kForward` of coming from them.
  Flow flow = Flow::kBackward;
  double max_cost = HUGE_VAL;
};

/// The sweep behind one field, which is repaired when the field is asked for again.
class FieldSearch {
 public:
  explicit FieldSearch(FieldKey key) : key_(std::move(key)) {}

  [[nodiscard]] bool is_for(const FieldKey& key) const;
  [[nodiscard]] size_t bytes() const { return sweep_ ? sweep_->tiles().bytes() : 0; }

  /// The field of the world as it is now, or null if the pause came first. Only without a pause are threads used.
  std::shared_ptr<const CostField> advance(const World& world, const EditLog& log, const Sweep::Pause& pause,
                                           unsigned threads);

 private:
  FieldKey key_;
  std::optional<Sweep> sweep_;
  EditLog::Mark mark_;
  /// Null while there is work to do.
  std::shared_ptr<const CostField> field_;
};

/// The searches of the fields that were asked for last. Threads may share it.
class KeptFields {
 public:
  /// The caller has it alone: one that was kept, or else a new one. Until the map `has_changed`, a new one replaces the
  /// last.
  std::unique_ptr<FieldSearch> take(const FieldKey& key, bool has_changed);
  void keep(std::unique_ptr<FieldSearch> search);

 private:
  std::mutex mutex_;
  /// The latest first.
  std::list<std::unique_ptr<FieldSearch>> searches_;
};

}  // namespace gridpath
