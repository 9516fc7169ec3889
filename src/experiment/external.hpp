#pragma once

#include <atomic>
#include <mutex>

#include "experiment/child_process.hpp"
#include "grid/map_data.hpp"
#include "gridpath/query.hpp"

namespace gridpath {

/// Somebody's own solver: a shell command that answers the lines of a batch.
struct ExternalSpec {
  /// Reads "NAME=COMMAND".
  static ExternalSpec parse(std::string_view text);

  std::string name;
  std::string command;
  /// How long it may take over one answer, in seconds.
  double patience = 10;
};

/// One that is running on one map. Threads take turns with it.
class ExternalSolver {
 public:
  struct Reply {
    /// Its time is the program's own, or else from the question to the answer. Its cost is NaN unless the program says
    /// one.
    Answer answer;
    bool counts_expansions = false;
    bool has_own_clock = false;
    /// Whether it has a cost that is not said to be that of its waypoints.
    bool cost_of_path = false;
    /// What the program did instead of answering.
    std::string failure;
  };

  /// `grid` has the footprint applied. `hangs` counts those in a row, on any map.
  ExternalSolver(const ExternalSpec& spec, const MapData& map, const Grid& grid, std::atomic<int>& hangs);

  Reply ask(const Query& query);

 private:
  [[nodiscard]] std::string line_for(const Query& query) const;
  void read_answer(std::string_view line, const Query& query, Reply& reply) const;

  std::string command_;
  double patience_;
  Coordinates coordinates_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> costs_;
  std::atomic<int>& hangs_;

  std::mutex mutex_;
  std::optional<ChildProcess> child_;
  uint64_t asked_ = 0;
  int failures_in_a_row_ = 0;
};

}  // namespace gridpath
