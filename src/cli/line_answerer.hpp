#pragma once

#include <atomic>
#include <mutex>

#include "cli/workbench.hpp"
#include "experiment/audit.hpp"
#include "formats/query_line.hpp"

namespace gridpath {

/// Turns one line of a batch into one line of JSON: an answer, an acknowledged edit or an error.
class LineAnswerer {
 public:
  /// Prepares the solver at once, so that a program that keeps the process open does not wait on its first query.
  explicit LineAnswerer(Workbench& bench);

  /// Whether no other line may be under way beside this one: it may be an edit, or the one that prepares the solver.
  [[nodiscard]] bool needs_solitude(std::string_view line) const {
    return unprepared_ || (!scenario_ && may_be_edit(line));
  }

  void set_scenario(bool scenario) { scenario_ = scenario; }

  void answer(std::string_view line, const Place& place, unsigned worker, std::string& out);

  [[nodiscard]] ExitStatus exit_status() const { return met_error_ ? kBadInput : met_fault_ ? kNotReached : kDone; }

 private:
  /// Apart in memory, so that threads do not share a cache line.
  struct alignas(128) Desk {
    QueryLine line;
    Answer answer;
  };

  void answer_scenario_row(std::string_view line, const Place& place, unsigned worker, JsonWriter& json);
  void answer_json_line(std::string_view line, const Place& place, unsigned worker, JsonWriter& json);
  Answer& search(unsigned worker);
  void say(const std::string& message, void (*how)(std::string_view));

  Workbench& bench_;
  QueryDefaults defaults_;
  std::vector<Desk> desks_;
  bool scenario_ = false;
  bool unprepared_ = true;
  double unreported_us_ = 0;
  std::atomic<bool> met_error_ = false;
  std::atomic<bool> met_fault_ = false;
  std::mutex warnings_mutex_;
  Warnings warnings_;
};

}  // namespace gridpath
