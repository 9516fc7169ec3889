#pragma once

#include "grid/footprint.hpp"
#include "gridpath/gridpath.hpp"
#include "solvers/registry.hpp"
#include "support/option_table.hpp"

namespace gridpath {

inline constexpr unsigned kMostThreads = 1024;

/// A row for each member of `Options`.
const OptionTable<Options>& option_table();

void check_unit_size(std::string_view name, std::string_view text);

/// Returns `options`, or throws an error that names the first bad one.
const Options& validated(const Options& options);

/// For a person: how routes move, and whatever else changes them, but for a solver's own settings.
std::vector<std::string> settings_in_words(const Options& options, const Query& query, bool on_hexagons);

// The options as the engine takes them. They have been validated.
Rules rules_of(const Options& options);
Footprint footprint_of(const Options& options, const Geometry& geometry);
Tuning tuning_of(const Options& options);
/// With a warning for each setting that the solver's name overrules.
SolverChoice solver_of(const Options& options, std::vector<Notice>& warnings);
unsigned threads_of(const Options& options);

}  // namespace gridpath
