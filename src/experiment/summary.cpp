#include "experiment/summary.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "protocol/json_writer.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr std::string_view kUnnamed = "(no records)";

/// The word of `MapSummary::counted` that has a run's bit.
size_t word_of(size_t query, size_t solver) { return query / 64 * kMostSolvers + solver; }

}  // namespace

std::optional<double> Mean::value() const {
  if (count_ == 0) return std::nullopt;
  return rounded(static_cast<double>(sum_ / static_cast<long double>(count_)));
}

void Tally::add(const Record& record) {
  ++queries;
  if (record.status == "skipped") {
    ++skipped;
    skip_reason = record.reason;
    return;
  }
  if (record.status == "found") {
    ++solved;
    cost.add(record.cost);
    waypoints_cost.add(record.waypoints_cost);
  }
  no_route += record.optimum ? 0 : 1;
  out_of_budget += record.status == "budget" ? 1 : 0;
  faults += record.fault.empty() ? 0 : 1;
  if (record.status == "failed") {
    always_optimal = false;
    return;
  }
  ratio.add(record.ratio);
  if (record.ratio > 1) worst_map = record.map;
  worst_ratio = std::max(worst_ratio, record.ratio);
  expanded.add(std::optional<double>(record.expanded));
  search_us.add(record.search_us);
  search_us_spread.add(record.search_us_spread);
  search_us_error.add(record.search_us_error);
  piped = piped || (record.external && !record.own_clock);
  own_clock = own_clock || record.own_clock;
  by_line = by_line || record.by_line;
  prepare_us.add(record.prepare_us);
  always_optimal = always_optimal && (record.bound == 1 || record.status == "partial");
}

void Tally::add(const Tally& other) {
  queries += other.queries;
  solved += other.solved;
  skipped += other.skipped;
  no_route += other.no_route;
  out_of_budget += other.out_of_budget;
  faults += other.faults;
  piped = piped || other.piped;
  own_clock = own_clock || other.own_clock;
  by_line = by_line || other.by_line;
  for (const auto mean : {&Tally::cost, &Tally::waypoints_cost, &Tally::ratio, &Tally::expanded, &Tally::search_us,
                          &Tally::search_us_spread, &Tally::search_us_error}) {
    (this->*mean).add(other.*mean);
  }
  prepare_us.add(other.prepare_us.value());
  if (other.worst_ratio > worst_ratio) {
    worst_ratio = other.worst_ratio;
    worst_map = other.worst_map;
  }
  always_optimal = always_optimal && other.always_optimal;
  if (skip_reason.empty()) skip_reason = other.skip_reason;
}

void Summary::set_solvers(std::vector<std::string> names) {
  solvers_ = std::move(names);
  length_bins_.resize(solvers_.size());
}

Summary::Run& Summary::run_of(const Record& record) {
  if (runs_.empty()) {
    workload_ = record.workload;
    settings_ = record.settings;
    map_count_ = record.maps;
  }
  auto run = std::ranges::find(runs_, record.run, &Run::hash);
  const bool is_new = run == runs_.end();
  if (is_new && (runs_.empty() || (record.workload == workload_ && !workload_.empty()))) {
    const size_t first = runs_.empty() ? 0 : solvers_.size();
    if (first + record.solvers > kMostSolvers)
      throw Error(Code::kOverLimit, "the records are over the limit of 1,000 solvers; merge fewer");
    run = runs_.insert(run, {record.run, first, record.solvers, record.shard.count});
    solvers_.resize(first + record.solvers, std::string(kUnnamed));
    length_bins_.resize(solvers_.size());
    for (auto& [index, map] : maps_) map.tallies.resize(solvers_.size());
  }
  if (run == runs_.end() && (workload_.empty() || record.workload.empty())) {
    throw Error(Code::kBadLine,
                "this record is from a comparison with other maps, solvers or settings, and records of an earlier "
                "release cannot show which; report each comparison by itself, or run the earlier one again");
  }
  if (run == runs_.end() || record.maps != map_count_ || record.solvers != run->solvers) {
    throw Error(Code::kBadLine,
                fmt::format("this record is from a comparison with other maps, queries or settings{}; name the same "
                            "maps in the same way, or report each comparison by itself",
                            record.settings == settings_
                                ? ""
                                : fmt::format(" ({}, and not {})", printable(record.settings), printable(settings_))));
  }
  if (record.shard.count != run->shard_count) {
    throw Error(
        Code::kBadLine,
        fmt::format("this record is from a split into {}, and the others from one into {}; merge only the shards "
                    "of one split",
                    counted(record.shard.count, "shard"), run->shard_count));
  }
  if (is_new && record.settings != settings_) {
    settings_ += fmt::format("; from row {} on, {}", run->first_solver + 1, record.settings);
    mixes_settings_ = true;
  }
  return *run;
}

/// A solver that several comparisons ran is numbered from its second column on.
void Summary::name_solver(size_t column, const std::string& name) {
  std::string unique = name;
  for (int number = 2; runs_.size() > 1 && std::ranges::count(solvers_, unique) > 0; ++number)
    unique = fmt::format("{} ({})", name, number);
  solvers_[column] = unique;
}

bool Summary::has(size_t map_index, size_t query, size_t solver_index) const {
  const auto map = maps_.find(map_index);
  if (map == maps_.end()) return false;
  const auto word = map->second.counted.find(word_of(query, solver_index));
  return word != map->second.counted.end() && (word->second >> (query % 64) & 1) != 0;
}

bool Summary::add(const Record& record) {
  constexpr size_t kFaultsNamed = 20;
  constexpr size_t kThumbnailsKept = 500;
  Run& run = run_of(record);
  run.shards_seen.insert(record.shard.number);
  const size_t column = run.first_solver + record.solver_index;
  MapSummary& map = maps_[record.map_index];
  if (map.tallies.empty())
    map = {.map = record.map, .scenario = record.scenario, .tallies = std::vector<Tally>(solvers_.size())};
  if (record.status == "error") return std::exchange(map.error, record.reason).empty();
  if (!map.hash.empty() && (map.hash != record.map_hash || map.queries != record.queries)) {
    throw Error(Code::kBadLine,
                fmt::format("{} or its queries changed between these runs; run the comparison again, into new records",
                            printable(record.map)));
  }
  if (has(record.map_index, record.query, column)) return false;
  map.counted[word_of(record.query, column)] |= uint64_t{1} << (record.query % 64);
  if (map.hash.empty()) {
    map.hash = record.map_hash;
    map.rows = record.rows;
    map.cols = record.cols;
    map.queries = record.queries;
  }
  if (keeps_thumbnails_ && record.map_index < kThumbnailsKept && !record.thumbnail.empty())
    map.thumbnail = record.thumbnail;
  if (solvers_[column] == kUnnamed) name_solver(column, record.solver);
  map.tallies[column].add(record);

  if (!record.scenario.empty() && record.status == "found" && record.optimum >= 1) {
    LengthBin& bin = length_bins_[column][static_cast<int>(3 * std::log2(record.optimum.value_or(1)))];
    bin.length.add(record.optimum);
    bin.search_us.add(record.search_us);
  }
  if (!record.fault.empty()) {
    faults_[{record.map_index, record.query, column}] =
        fmt::format("{}: {}, query {}: {}", record.map, solvers_[column], record.query + 1, record.fault);
    if (faults_.size() > kFaultsNamed) faults_.erase(std::prev(faults_.end()));
  }
  return true;
}

std::vector<Tally> Summary::totals() const {
  std::vector<Tally> totals(solvers_.size());
  for (const auto& [index, map] : maps_) {
    for (size_t solver = 0; solver < totals.size(); ++solver) totals[solver].add(map.tallies[solver]);
  }
  return totals;
}

std::vector<std::string> Summary::faults() const {
  std::vector<std::string> named;
  named.reserve(faults_.size());
  for (const auto& [where, words] : faults_) named.push_back(words);
  size_t count = 0;
  for (const Tally& tally : totals()) count += tally.faults;
  if (count > named.size())
    named.push_back(fmt::format("and {} more answers, which makes {} in all", count - named.size(), count));
  return named;
}

std::set<size_t> Summary::shards_lacking(const Run& run) const {
  std::set<size_t> lacking;
  for (size_t index = 0; index < map_count_ && lacking.size() < run.shard_count; ++index) {
    const auto found = maps_.find(index);
    if (found == maps_.end()) {
      lacking.insert(Shard::owner(index, 0, run.shard_count));
      continue;
    }
    const MapSummary& map = found->second;
    for (size_t first = 0; map.error.empty() && first < std::min(map.queries, run.shard_count); ++first) {
      bool whole = true;
      for (size_t query = first; whole && query < map.queries; query += run.shard_count) {
        for (size_t solver = 0; solver < run.solvers; ++solver)
          whole = whole && has(index, query, run.first_solver + solver);
      }
      if (!whole) lacking.insert(Shard::owner(index, first, run.shard_count));
    }
  }
  return lacking;
}

std::vector<Summary::Gap> Summary::gaps() const {
  std::vector<Gap> gaps;
  for (const Run& run : runs_) {
    for (const size_t shard : shards_lacking(run))
      gaps.push_back({{shard, run.shard_count},
                      run.shards_seen.contains(shard),
                      runs_.size() > 1 ? solvers_[run.first_solver] : ""});
  }
  return gaps;
}

std::string Summary::Gap::in_words() const {
  return fmt::format("shard {}/{}{} is {}", shard.number, shard.count,
                     solver.empty() ? "" : " of the comparison with " + printable(solver),
                     was_begun ? "unfinished" : "missing");
}

}  // namespace gridpath
