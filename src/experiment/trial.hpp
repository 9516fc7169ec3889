#pragma once

#include <optional>

#include "experiment/audit.hpp"
#include "experiment/pairs.hpp"
#include "experiment/question.hpp"
#include "experiment/record.hpp"
#include "experiment/solver_spec.hpp"
#include "experiment/workload.hpp"
#include "planning/planner.hpp"
#include "support/input_file.hpp"

namespace gridpath {

struct ComparisonSettings {
  std::vector<SolverSpec> solvers;
  Rules rules;
  ReadOptions reading;
  Question question;
  /// For a map with neither a scenario nor a start and a goal.
  size_t seeded_queries = 100;
  uint64_t seed = 1;
  size_t repeat = 1;
  unsigned threads = 1;
  Shard shard;
};

/// One map of a comparison, loaded, with its queries to hand out.
class Trial {
 public:
  struct Task {
    size_t number;
    Request request;
    /// Known only from a scenario whose lengths apply.
    std::optional<Optimum> optimum;
  };

  /// Throws if the map or its scenario is broken.
  Trial(const Subject& subject, const ComparisonSettings& settings);

  [[nodiscard]] const Map& map() const { return map_; }
  /// The map with the footprint applied.
  [[nodiscard]] Grid& grid() { return fitted_ ? *fitted_ : map_.grid; }
  [[nodiscard]] size_t queries() const { return queries_; }
  [[nodiscard]] uint64_t hash() const { return hash_; }

  /// The options that all its queries share.
  [[nodiscard]] const Request& pattern() const { return pattern_; }

  /// For one thread at a time.
  std::optional<Task> next();

 private:
  std::optional<Task> next_from_scenario(LineReader& reader);

  const Subject& subject_;
  Map map_;
  std::optional<Grid> fitted_;
  Request pattern_;
  bool lengths_apply_ = false;
  std::optional<LineReader> scenario_;
  std::optional<ConnectedPairs> pairs_;
  size_t queries_ = 1;
  size_t handed_out_ = 0;
  uint64_t hash_;
};

/// Whether a scenario's lengths can hold for a map that is read this way.
inline bool keeps_published_costs(const ReadOptions& reading) {
  return reading.costs_file.empty() && reading.legend.empty();
}

}  // namespace gridpath
