#pragma once

#include "cli/options.hpp"
#include "cli/terminal.hpp"
#include "planning/planner.hpp"
#include "render/stats_json.hpp"
#include "solvers/index_file.hpp"

namespace gridpath {

/// The map and the planner that the command line asks for: what `solve` and `batch` start from.
class Workbench {
 public:
  /// Loads the first operand. Every flag is checked before the map is read.
  Workbench(const Arguments& arguments, size_t expected_queries);

  /// As `Planner::prepare`, with a progress bar.
  double prepare();

  /// Adds what there is to say about the map, the index and a blocked start or goal.
  void add_warnings(Answer& answer) const;

  [[nodiscard]] const Question& question() const { return question_; }
  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] const StatsContext& context() const { return context_; }
  [[nodiscard]] Planner& planner() { return planner_; }
  [[nodiscard]] unsigned workers() const { return options_.workers; }

  /// Whether walls and costs are the file's own, so that lengths published for it can hold.
  [[nodiscard]] bool map_is_as_published() const;

 private:
  Planner make_planner(const Arguments& arguments, size_t expected_queries);

  Question question_;
  ReadOptions reading_;
  Planner::Options options_;
  std::unique_ptr<IndexFile> index_;
  bool index_reported_ = false;
  Map map_;
  StatsContext context_;
  std::optional<ProgressBar> progress_;
  Planner planner_;
};

}  // namespace gridpath
