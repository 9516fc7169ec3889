// Lines that have arrived are gathered into a round, which the threads answer in blocks. Blocks are printed in order,
// as soon as those before them are. A round ends where input pauses, and before a line that must be answered alone.

#include <condition_variable>

#include "cli/batch_answerer.hpp"
#include "experiment/trial.hpp"
#include "formats/entry_reader.hpp"
#include "protocol/geojson.hpp"
#include "protocol/scenario.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

class Round {
 public:
  Round(BatchAnswerer& answerer, const InputFile& file, unsigned workers)
      : answerer_(answerer), file_(file.name()), from_file_(file.size().has_value()), pool_(workers) {}

  [[nodiscard]] bool full() const {
    constexpr size_t kLinesAWorker = 1024;
    return lines_.size() >= std::min(kLinesAWorker * pool_.workers(), most_lines_) || text_.size() >= kMaxLineBytes;
  }

  void add(std::string_view line, size_t number) {
    lines_.push_back({text_.size(), line.size(), number});
    text_ += line;
  }

  void finish() {
    // Queries with a timeout set off no preparation themselves, and a file has nobody waiting on one answer.
    if (from_file_ && lines_.size() > 1) answerer_.prepare();
    constexpr size_t kBlocksAWorker = 64;
    const size_t block_size = 1 + lines_.size() / (kBlocksAWorker * pool_.workers());
    blocks_.assign((lines_.size() + block_size - 1) / block_size, {});
    printed_ = 0;
    pool_.for_each(blocks_.size(), [&](size_t block, unsigned worker) { answer_block(block, block_size, worker); });
    most_lines_ += lines_.size();
    lines_.clear();
    text_.clear();
  }

 private:
  struct Entry {
    size_t begin, size, number;
  };

  void answer_block(size_t block, size_t block_size, unsigned worker) try {
    std::string out = take_buffer(block);
    for (size_t at = block * block_size; at < std::min((block + 1) * block_size, lines_.size()); ++at) {
      const auto [begin, size, number] = lines_[at];
      answerer_.answer(std::string_view(text_).substr(begin, size), {file_, number}, worker, out);
    }
    hand_in(block, std::move(out));
  } catch (...) {
    const std::lock_guard lock(mutex_);
    failed_ = true;
    printing_.notify_all();
    throw;
  }

  /// While the reader is not keeping up, only the block that is to be printed next may begin.
  std::string take_buffer(size_t block) {
    constexpr size_t kMostWaitingBytes = size_t{1} << 22;
    std::unique_lock lock(mutex_);
    printing_.wait(lock, [&] { return waiting_bytes_ < kMostWaitingBytes || block == printed_ || failed_; });
    if (spare_buffers_.empty()) return {};
    std::string buffer = std::move(spare_buffers_.back());
    spare_buffers_.pop_back();
    return buffer;
  }

  /// Whoever finds the next block ready prints it. Meanwhile its place is empty, so the others go on searching.
  void hand_in(size_t block, std::string out) {
    std::unique_lock lock(mutex_);
    waiting_bytes_ += out.size();
    blocks_[block] = std::move(out);
    while (printed_ < blocks_.size() && !blocks_[printed_].empty()) {
      std::string next = std::exchange(blocks_[printed_], {});
      lock.unlock();
      print(next);
      lock.lock();
      waiting_bytes_ -= next.size();
      next.clear();
      spare_buffers_.push_back(std::move(next));
      ++printed_;
      printing_.notify_all();
    }
  }

  BatchAnswerer& answerer_;
  std::string_view file_;
  bool from_file_;
  std::string text_;
  std::vector<Entry> lines_;
  /// The first rounds are short, for the sake of the preparation between them.
  size_t most_lines_ = 8;

  std::mutex mutex_;  // Guards all below.
  std::vector<std::string> blocks_;
  std::vector<std::string> spare_buffers_;
  std::condition_variable printing_;
  size_t printed_ = 0;
  size_t waiting_bytes_ = 0;
  bool failed_ = false;
  ThreadPool pool_;
};

/// Of a pipe it is known only that it may bring several. One line of a file may be a header.
size_t expected_queries(LineReader& reader) { return std::max<size_t>(reader.estimate_lines().value_or(3), 2) - 1; }

/// The lines before an unreadable one are still answered.
std::optional<std::string_view> next_line(EntryReader& reader, Round& round) try {
  if (round.full() || !reader.ready()) round.finish();
  return reader.next();
} catch (const Error&) {
  round.finish();
  throw;
}

ExitStatus batch(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands();
  if (paths[0] == "-" && paths[1] == "-")
    throw Error(Code::kBadValue, "the map and the queries cannot both be standard input; put one in a file");
  const bool as_features = wants_geojson(arguments);
  EntryReader reader(paths[1]);
  const InputFile& file = reader.lines().file();
  Workbench bench = Workbench::open(arguments, expected_queries(reader.lines()));
  const bool is_scenario_file = file.size() && lower_case(paths[1]).ends_with(".scen");
  if (bench.as_published && is_scenario_file && has_placeholder_lengths(paths[1])) {
    bench.as_published = false;
    warn(placeholder_lengths(paths[1]).text());
  }
  const unsigned workers = read_workers(arguments);
  if (as_features) bench.context.with_path = false;
  BatchAnswerer answerer(bench, workers, as_features);
  if (as_features) warn_of(geojson_losses(bench.context));
  if (as_features) print(begin_features(bench.context));
  Round round(answerer, file, workers);
  bool first = true;
  while (const auto line = next_line(reader, round)) {
    if (std::exchange(first, false)) answerer.set_scenario(starts_scenario(*line));
    if (is_scenario_header(*line)) continue;
    const bool alone = answerer.needs_solitude(*line);
    if (alone) round.finish();
    round.add(*line, reader.place().line);
    if (alone) round.finish();
  }
  round.finish();
  if (as_features) print(kEndOfFeatures);
  if (first && file.size()) warn(file.name() + ": the file is empty, so there was nothing to answer");
  return answerer.exit_status();
}

}  // namespace

Command batch_command() {
  const FlagGroup running{
      R"(QUERIES is a MovingAI .scen file, JSON Lines or a JSON list; - answers standard input as it arrives)",
      {jobs_flag(),
       query_flag("trace"),
       {"--no-path", "", "leave the paths out of the answers"},
       route_format_flag(),
       {"--json", "", "short for --format json"}}};
  return {"batch",
          "MAP QUERIES",
          "answer many queries on one map, one JSON line each",
          {"gridpath batch maps/rooms.map maps/rooms.map.scen --algo jps -j 2",
           R"(echo '{"id": 1, "start": [2, 0], "goal": [8, 22]}' | gridpath batch maps/maze.txt -)",
           R"(echo '{"set": [{"at": [0, 1], "cost": "wall"}]}' | gridpath batch maps/maze.txt -)"},
          {running, solver_flags(), movement_flags(), point_flags(), tuning_flags(), routing_flags(), world_flags(),
           reading_flags()},
          batch};
}

}  // namespace gridpath
