#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "experiment/record.hpp"

namespace gridpath {

class Mean {
 public:
  void add(std::optional<double> value) {
    sum_ += value.value_or(0);
    count_ += value ? 1 : 0;
  }
  void add(const Mean& other) {
    sum_ += other.sum_;
    count_ += other.count_;
  }
  [[nodiscard]] size_t count() const { return count_; }
  [[nodiscard]] std::optional<double> value() const;

 private:
  long double sum_ = 0;
  size_t count_ = 0;
};

/// One solver's runs, added up. Costs are over the queries solved; times and counts over those not skipped.
struct Tally {
  void add(const Record& record);
  /// Adds another map's.
  void add(const Tally& other);

  [[nodiscard]] size_t ran() const { return queries - skipped; }
  /// By its guarantee, which no answer broke.
  [[nodiscard]] bool is_optimal() const { return ran() > 0 && always_optimal && faults == 0; }

  /// Whether its mean cost is over every query that has a route, as it must be to be held against another's.
  [[nodiscard]] bool solved_all() const { return solved + no_route >= ran(); }

  size_t queries = 0;
  size_t solved = 0;
  size_t skipped = 0;
  /// Of those that it ran, the queries that have no route, and so cannot be solved.
  size_t no_route = 0;
  size_t out_of_budget = 0;
  size_t faults = 0;
  Mean cost, waypoints_cost, ratio, expanded, search_us, search_us_spread, search_us_error, prepare_us;
  std::optional<double> worst_ratio;
  /// Where that was, if it is above 1.
  std::string worst_map;
  bool always_optimal = true;
  /// Whether an external solver was timed through its pipe, and whether by its own clock.
  bool piped = false;
  bool own_clock = false;
  bool by_line = false;
  std::string skip_reason;
};

struct MapSummary {
  std::string map;
  std::string scenario;
  std::string hash;
  int rows = 0;
  int cols = 0;
  size_t queries = 0;
  std::vector<std::string> thumbnail;
  /// Why the map could not be run, or not to its end.
  std::string error;
  std::vector<Tally> tallies;
  /// A bit for each run that has been counted, in words that exist only once they are needed.
  std::unordered_map<size_t, uint64_t> counted;
};

/// What a comparison found. It grows with the number of maps, but by only a few bits for each run.
class Summary {
 public:
  /// The queries of scenario files whose optimum is in one narrow range.
  struct LengthBin {
    Mean length, search_us;
  };

  /// A shard that has no records, or lacks some.
  struct Gap {
    [[nodiscard]] std::string in_words() const;

    Shard shard;
    bool was_begun;
    /// The first of its comparison, where there are several.
    std::string solver;
  };

  explicit Summary(bool keeps_thumbnails) : keeps_thumbnails_(keeps_thumbnails) {}

  /// False, and nothing changes, if this run was counted before. Throws if it is for other queries or
  /// settings. Each comparison that is merged brings columns of its own.
  bool add(const Record& record);
  [[nodiscard]] bool has(size_t map_index, size_t query, size_t solver_index) const;

  [[nodiscard]] const std::vector<std::string>& solvers() const { return solvers_; }
  [[nodiscard]] const std::map<size_t, MapSummary>& maps() const { return maps_; }
  [[nodiscard]] std::vector<Tally> totals() const;
  [[nodiscard]] const std::vector<std::map<int, LengthBin>>& length_bins() const { return length_bins_; }

  /// Empty where the records do not say.
  [[nodiscard]] const std::string& settings() const { return settings_; }

  /// Whether comparisons were merged whose solvers' default settings differ.
  [[nodiscard]] bool mixes_settings() const { return mixes_settings_; }

  /// The first few answers that failed their check, in words, and then how many did in all.
  [[nodiscard]] std::vector<std::string> faults() const;

  [[nodiscard]] std::vector<Gap> gaps() const;

  /// Names the solvers of the first comparison before any has run.
  void set_solvers(std::vector<std::string> names);

 private:
  /// One comparison, whose solvers are columns here.
  struct Run {
    std::string hash;
    size_t first_solver;
    size_t solvers;
    size_t shard_count;
    std::set<size_t> shards_seen{};
  };

  Run& run_of(const Record& record);
  void name_solver(size_t column, const std::string& name);
  [[nodiscard]] std::set<size_t> shards_lacking(const Run& run) const;

  bool keeps_thumbnails_;
  std::vector<Run> runs_;
  std::string workload_;
  std::string settings_;
  bool mixes_settings_ = false;
  size_t map_count_ = 0;
  std::vector<std::string> solvers_;
  std::map<size_t, MapSummary> maps_;
  std::vector<std::map<int, LengthBin>> length_bins_;
  std::map<std::tuple<size_t, size_t, size_t>, std::string> faults_;
};

}  // namespace gridpath
