#include "experiment/summary.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "protocol/json_writer.hpp"
#include "support/text.hpp"

namespace gridpath {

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
  faults += record.fault.empty() ? 0 : 1;
  ratio.add(record.ratio);
  worst_ratio = std::max(worst_ratio, record.ratio);
  expanded.add(static_cast<double>(record.expanded));
  search_us.add(record.search_us);
  search_us_spread.add(record.search_us_spread);
  prepare_us.add(record.prepare_us);
  always_optimal = always_optimal && (record.bound == 1 || record.status == "partial");
}

void Tally::add(const Tally& other) {
  queries += other.queries;
  solved += other.solved;
  skipped += other.skipped;
  faults += other.faults;
  for (const auto mean : {&Tally::cost, &Tally::waypoints_cost, &Tally::ratio, &Tally::expanded, &Tally::search_us,
                          &Tally::search_us_spread}) {
    (this->*mean).add(other.*mean);
  }
  prepare_us.add(other.prepare_us.value());
  worst_ratio = std::max(worst_ratio, other.worst_ratio);
  always_optimal = always_optimal && other.always_optimal;
  if (skip_reason.empty()) skip_reason = other.skip_reason;
}

void Summary::set_solvers(std::vector<std::string> names) {
  solvers_ = std::move(names);
  length_bins_.resize(solvers_.size());
}

void Summary::require_same_run(const Record& record) {
  if (map_count_ == 0) {
    run_ = record.run;
    map_count_ = record.maps;
    shard_count_ = record.shard.count;
    if (solvers_.empty()) set_solvers(std::vector<std::string>(record.solvers));
  }
  if (record.run != run_ || record.maps != map_count_ || record.solvers != solvers_.size()) {
    throw Error(
        Code::kBadLine,
        "this record is from a comparison with other maps, solvers or settings; report each comparison by itself");
  }
  if (record.shard.count != shard_count_) {
    throw Error(
        Code::kBadLine,
        fmt::format("this record is from a split into {}, and the others from one into {}; merge only the shards "
                    "of one split",
                    counted(record.shard.count, "shard"), shard_count_));
  }
}

bool Summary::has(size_t map_index, size_t query, size_t solver_index) const {
  const auto map = maps_.find(map_index);
  if (map == maps_.end()) return false;
  const size_t run = query * solvers_.size() + solver_index;
  const auto word = map->second.counted.find(run / 64);
  return word != map->second.counted.end() && (word->second >> (run % 64) & 1) != 0;
}

bool Summary::add(const Record& record) {
  constexpr size_t kFaultsNamed = 20;
  constexpr size_t kThumbnailsKept = 500;
  require_same_run(record);
  shards_seen_.insert(record.shard.number);
  MapSummary& map = maps_[record.map_index];
  if (map.tallies.empty())
    map = {.map = record.map, .scenario = record.scenario, .tallies = std::vector<Tally>(solvers_.size())};
  if (record.status == "error") return std::exchange(map.error, record.reason).empty();
  if (!map.hash.empty() && (map.hash != record.map_hash || map.queries != record.queries)) {
    throw Error(Code::kBadLine,
                fmt::format("{} or its queries changed between these runs; run the comparison again, into new records",
                            printable(record.map)));
  }
  if (has(record.map_index, record.query, record.solver_index)) return false;
  const size_t run = record.query * solvers_.size() + record.solver_index;
  map.counted[run / 64] |= uint64_t{1} << (run % 64);
  if (map.hash.empty())
    std::tie(map.hash, map.rows, map.cols, map.queries) =
        std::tie(record.map_hash, record.rows, record.cols, record.queries);
  if (keeps_thumbnails_ && record.map_index < kThumbnailsKept && !record.thumbnail.empty())
    map.thumbnail = record.thumbnail;
  if (solvers_[record.solver_index].empty()) solvers_[record.solver_index] = record.solver;
  map.tallies[record.solver_index].add(record);

  if (!record.scenario.empty() && record.status == "found" && record.optimum >= 1) {
    LengthBin& bin = length_bins_[record.solver_index][static_cast<int>(3 * std::log2(record.optimum.value_or(1)))];
    bin.length.add(record.optimum);
    bin.search_us.add(record.search_us);
  }
  if (!record.fault.empty()) {
    faults_[{record.map_index, record.query, record.solver_index}] =
        fmt::format("{}: {}, query {}: {}", record.map, record.solver, record.query + 1, record.fault);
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
  return named;
}

std::vector<Notice> Summary::gaps() const {
  std::set<size_t> lacking;
  for (size_t index = 0; index < map_count_ && lacking.size() < shard_count_; ++index) {
    const auto found = maps_.find(index);
    if (found == maps_.end()) {
      lacking.insert(Shard::owner(index, 0, shard_count_));
      continue;
    }
    const MapSummary& map = found->second;
    for (size_t first = 0; map.error.empty() && first < std::min(map.queries, shard_count_); ++first) {
      bool whole = true;
      for (size_t query = first; whole && query < map.queries; query += shard_count_) {
        for (size_t solver = 0; solver < solvers_.size(); ++solver) whole = whole && has(index, query, solver);
      }
      if (!whole) lacking.insert(Shard::owner(index, first, shard_count_));
    }
  }
  std::vector<Notice> gaps;
  gaps.reserve(lacking.size());
  for (const size_t shard : lacking) {
    const std::string flag = phrase("`shard={}/{}`", shard, shard_count_);
    gaps.push_back({Code::kBadLine, shards_seen_.contains(shard)
                                        ? phrase("shard {}/{} is unfinished; run compare again with {} `resume`", shard,
                                                 shard_count_, flag)
                                        : fmt::format("shard {}/{} is missing; run compare with {} and add its records",
                                                      shard, shard_count_, flag)});
  }
  return gaps;
}

}  // namespace gridpath
