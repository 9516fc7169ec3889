#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solvers/solver_spec.hpp"
#include "support/error.hpp"

namespace gridpath {

inline constexpr size_t kMostMaps = 10'000'000;
inline constexpr size_t kMostQueries = 1'000'000'000;

/// One of `count` equal shares of a comparison, numbered from 1.
struct Shard {
  size_t number = 1;
  size_t count = 1;

  /// Queries are dealt round in turn, each map starting one further on, so that maps of one query spread out too.
  static size_t owner(size_t map_index, size_t query, size_t count) { return (map_index + query) % count + 1; }
  [[nodiscard]] bool owns(size_t map_index, size_t query) const { return owner(map_index, query, count) == number; }

  /// How many of a map's queries it owns.
  [[nodiscard]] size_t share(size_t map_index, size_t queries) const {
    const size_t first = (number - 1 + count - map_index % count) % count;
    return first < queries ? (queries - first + count - 1) / count : 0;
  }

  /// Parses "K/N".
  static Shard parse(std::string_view text);

  friend bool operator==(const Shard&, const Shard&) = default;
};

/// One solver's run of one query. It carries enough of the whole for any set of records to be merged and checked for
/// gaps. docs/schemas/record.schema.json describes it.
struct Record {
  /// A hash of the settings, the solvers and the maps' names.
  std::string run;
  /// The same without the solvers; and the settings in words. Records of release 1.0.0 have neither.
  std::string workload;
  std::string settings;
  Shard shard;
  size_t maps = 0;
  size_t solvers = 0;

  size_t map_index = 0;
  std::string map;
  std::string scenario;
  /// A hash of the cells and the queries.
  std::string map_hash;
  int rows = 0;
  int cols = 0;
  size_t queries = 0;
  /// Rows of hexadecimal darkness, on a map's first record only.
  std::vector<std::string> thumbnail;

  size_t query = 0;
  size_t solver_index = 0;
  std::string solver;
  bool external = false;
  /// Whether an external solver gave its own time.
  bool own_clock = false;
  /// Whether the optimum is the shortest line, and the ratio that of the waypoints.
  bool by_line = false;
  /// That of an answer; or "skipped", or "error" for a map that could not be run, each with a reason; or "failed",
  /// with a fault, where an external solver gave no legal route.
  std::string status;
  std::string reason;
  std::optional<double> bound;
  std::optional<double> cost;
  std::optional<double> waypoints_cost;
  std::optional<double> optimum;
  std::optional<double> ratio;
  /// Nothing where an external solver does not say.
  std::optional<uint64_t> expanded = 0;
  double search_us = 0;
  double search_us_spread = 0;
  /// The standard error of `search_us`; 0 where it was timed once.
  double search_us_error = 0;
  double prepare_us = 0;
  /// How the answer failed its check.
  std::string fault;
};

/// With its newline.
std::string write_record(const Record& record);
Record parse_record(std::string_view line, const Place& place);

}  // namespace gridpath
