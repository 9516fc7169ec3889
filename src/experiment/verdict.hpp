#pragma once

#include <string>
#include <vector>

#include "experiment/summary.hpp"

namespace gridpath {

/// The solver that speeds are against: the first that ran.
size_t baseline_of(std::span<const Tally> tallies);

/// How many times as fast one solver is as another, over the maps that both ran.
std::optional<double> speed_against(const Summary& summary, size_t solver, size_t other);

/// Sentences on who was skipped, and on means that are not over the same queries.
std::vector<std::string> caveats(const Summary& summary);

/// Sentences on the fastest optimal solver, and on what the faster ones give up.
std::vector<std::string> verdict(const Summary& summary);

/// A sentence, if any shard is missing or unfinished.
std::optional<std::string> incompleteness(const Summary& summary);

/// "0%", "0.03%", "12.5%": a ratio's excess over 1.
std::string excess_in_words(double ratio);
std::string time_in_words(double microseconds);

}  // namespace gridpath
