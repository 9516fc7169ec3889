#pragma once

#include <string>
#include <vector>

#include "experiment/standings.hpp"

namespace gridpath {

/// Sentences on who was skipped, and on what else a reader of the tables must know.
std::vector<std::string> caveats(const Summary& summary);

/// For each standing, sentences on the fastest optimal solver and on what the faster ones give up. A solver is called
/// faster only where the difference is beyond the noise.
std::vector<std::string> verdict(const Summary& summary);

/// A sentence, if any shard is missing or unfinished.
std::optional<std::string> incompleteness(const Summary& summary);

/// "0%", "0.03%", "12.5%": a ratio's excess over 1.
std::string excess_in_words(double ratio);
std::string time_in_words(double microseconds);

}  // namespace gridpath
