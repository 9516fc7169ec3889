#pragma once

#include <mutex>
#include <optional>

#include "experiment/external.hpp"
#include "experiment/pairs.hpp"
#include "experiment/record.hpp"
#include "experiment/workload.hpp"
#include "formats/input_file.hpp"
#include "planning/audit.hpp"
#include "planning/engine/engines.hpp"
#include "planning/inside.hpp"
#include "protocol/optimum.hpp"
#include "protocol/typed_query.hpp"
#include "solvers/solver_spec.hpp"

namespace gridpath {

struct ComparisonSettings {
  /// Of the solvers, and then of the external ones.
  [[nodiscard]] std::vector<std::string> labels() const;

  std::vector<SolverSpec> solvers;
  std::vector<ExternalSpec> externals;
  /// What all solvers share. Distances are in the unit of the coordinates.
  Options options;
  ReadOptions reading;
  TypedQuery typed;
  /// The points and the reading options, as they were typed.
  std::vector<std::string> reading_in_words;
  /// For a map with neither a scenario nor a start and a goal.
  size_t seeded_queries = 100;
  uint64_t seed = 1;
  /// How often each query is timed; without it, as often as its shortness calls for.
  std::optional<size_t> repeat;
  unsigned threads = 1;
  Shard shard;
  /// For the reasons that records keep.
  Wording wording;
  std::vector<std::string> (*thumbnail)(const Grid&) = nullptr;
};

/// One map of a comparison, loaded, with its queries to hand out.
class Trial {
 public:
  struct Task {
    size_t number;
    Query query;
    /// Known only from a scenario whose lengths apply.
    std::optional<Optimum> optimum;
    std::optional<Optimum> shortest_line{};
  };

  /// Throws if the map or its scenario is broken.
  Trial(const Subject& subject, const ComparisonSettings& settings, size_t map_index = 0);

  [[nodiscard]] const MapData& map() const { return Inside::of(map_); }
  /// The map with the footprint applied.
  [[nodiscard]] const World& world() const { return Inside::of(*referee_).world(); }
  [[nodiscard]] const Grid& grid() const { return world().grid(); }
  /// Finds the optimum where none is published.
  [[nodiscard]] const Pathfinder& referee() const { return *referee_; }
  /// Finds the shortest line. Null where that cannot be done.
  [[nodiscard]] const Pathfinder* line_referee() const;
  /// Throws if the solver cannot take these queries.
  [[nodiscard]] Pathfinder enter(const std::string& algo, size_t queries, unsigned threads) const;
  [[nodiscard]] size_t queries() const { return queries_; }
  [[nodiscard]] bool is_seeded() const { return pairs_.has_value(); }
  [[nodiscard]] bool has_placeholders() const { return placeholders_; }
  [[nodiscard]] uint64_t hash() const { return hash_; }

  /// The options that all its queries share.
  [[nodiscard]] const Query& pattern() const { return pattern_; }

  /// For one thread at a time.
  std::optional<Task> next();

 private:
  std::optional<Task> next_from_scenario(LineReader& reader);

  const Subject& subject_;
  Map map_;
  Options options_;
  std::optional<Pathfinder> referee_;
  mutable std::once_flag line_referee_made_;
  mutable std::optional<Pathfinder> line_referee_;
  Query pattern_;
  bool lengths_apply_ = false;
  bool placeholders_ = false;
  std::optional<LineReader> scenario_;
  std::optional<ConnectedPairs> pairs_;
  size_t queries_ = 1;
  size_t handed_out_ = 0;
  uint64_t hash_;
};

/// Whether a file has several rows and no length in any. Each would otherwise say that it has no route.
bool has_placeholder_lengths(const std::string& scenario);

/// Whether a scenario's lengths can hold for a map that is read this way.
inline bool keeps_published_costs(const ReadOptions& reading) {
  return reading.layer_files.empty() && reading.legend.empty();
}

}  // namespace gridpath
