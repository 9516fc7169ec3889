#pragma once

// How a search is timed for people to compare: warm, more than once if it is short, and only while it is running.

#include <algorithm>
#include <vector>

#include "gridpath/gridpath.hpp"

namespace gridpath {

/// The times of one query, in microseconds.
class Samples {
 public:
  void add(double time) { times_.insert(std::ranges::upper_bound(times_, time), time); }

  [[nodiscard]] size_t count() const { return times_.size(); }
  // These need at least one.
  [[nodiscard]] double median() const { return (times_[(count() - 1) / 2] + times_[count() / 2]) / 2; }
  [[nodiscard]] double spread() const { return times_.back() - times_.front(); }
  /// The median's standard error, by the quartiles, so that one interruption does not count.
  [[nodiscard]] double error() const;

 private:
  /// In order.
  std::vector<double> times_;
};

/// How often to time work that takes this long once.
size_t repeats_for(double microseconds);

/// As `Pathfinder::route`, but `search_us` leaves out the time that the thread was kept off the processor.
void route_on_processor_time(const Pathfinder& finder, const Query& query, Answer& answer);

/// A process's first search also pays for loading its code and its tables. If an answer's search was short enough for
/// that to matter, this runs it again, and gives it the median of the warm times.
void retime_if_short(const Pathfinder& finder, const Query& query, Answer& answer);

}  // namespace gridpath
