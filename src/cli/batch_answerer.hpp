#pragma once

#include <atomic>
#include <mutex>

#include "cli/terminal.hpp"
#include "cli/workbench.hpp"
#include "protocol/line_answerer.hpp"

namespace gridpath {

/// Answers the lines of `batch`, repeats their warnings and errors on standard error, and keeps the exit status.
class BatchAnswerer {
 public:
  /// Prepares the solver at once, so that a program that keeps the process open does not wait on its first query.
  BatchAnswerer(Workbench& bench, unsigned workers, bool as_features);

  /// Whether no other line may be under way beside this one: it may change others, or report preparation.
  [[nodiscard]] bool needs_solitude(std::string_view line) const {
    return unprepared_ || (!scenario_ && may_change_answers(line));
  }

  void prepare() const { bench_.finder.prepare(); }
  void set_scenario(bool scenario) { scenario_ = scenario; }

  void answer(std::string_view line, const Place& place, unsigned worker, std::string& out);

  [[nodiscard]] ExitStatus exit_status() const { return met_error_ ? kBadInput : met_fault_ ? kNotReached : kDone; }

 private:
  /// Apart in memory, so that threads do not share a cache line.
  struct alignas(128) OwnScratch : LineAnswerer::Scratch {};

  void say(const Notice& notice, void (*how)(std::string_view));

  const Workbench& bench_;
  LineAnswerer lines_;
  std::vector<OwnScratch> scratches_;
  bool as_features_;
  /// The first line is answered alone.
  std::atomic<bool> is_first_ = true;
  bool scenario_ = false;
  bool unprepared_ = true;
  std::atomic<bool> met_error_ = false;
  std::atomic<bool> met_fault_ = false;
  std::mutex warnings_mutex_;
  SaidOnce warnings_;
};

}  // namespace gridpath
