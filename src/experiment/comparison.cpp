// Each worker takes a map of its own while there are any, and then helps with those still running. So many small maps
// and one large one both use every core, and no more maps are in memory than there are workers.

#include "experiment/comparison.hpp"

#include <fmt/ranges.h>

#include <atomic>
#include <mutex>

#include "experiment/identity.hpp"
#include "experiment/scoring.hpp"
#include "experiment/timing.hpp"
#include "planning/conflicts.hpp"
#include "planning/options.hpp"
#include "protocol/scenario.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

/// A solver on one map. It is prepared by the first worker that needs it.
struct Entrant {
  std::optional<Pathfinder> finder;
  std::optional<ExternalSolver> external;
  std::string refusal;
  std::once_flag prepared;
  /// So far: `auto` goes on preparing among the queries.
  std::atomic<double> prepare_us = 0;

  void warm_up(const Query& query, Answer& answer) {
    bool first = false;
    std::call_once(prepared, [&] {
      route(query, answer);
      first = true;
    });
    if (!first) route(query, answer);
  }

  void route(const Query& query, Answer& answer) {
    route_on_processor_time(*finder, query, answer);
    double before = prepare_us;
    while (answer.prepare_us > 0 && !prepare_us.compare_exchange_weak(before, before + answer.prepare_us)) {
    }
  }
};

struct Job {
  std::mutex mutex;
  std::optional<Trial> trial;
  std::vector<Entrant> entrants;

  Record blank;
};

/// One solver's run of one query, which has been checked and is still being timed.
struct Run {
  Record record;
  const Query* query;
  Samples times{};
  size_t repeats = 1;
};

class Runner {
 public:
  Runner(const Workload& workload, const ComparisonSettings& settings, const ComparisonListener& listener,
         Summary& summary)
      : subjects_(workload.subjects),
        settings_(settings),
        listener_(listener),
        labels_(settings.labels()),
        hangs_(settings.externals.size()),
        summary_(summary),
        jobs_(settings.threads) {
    blank_ = {run_identity(workload, settings),
              workload_identity(workload, settings),
              shared_settings_in_words(settings),
              settings.shard,
              subjects_.size(),
              labels_.size()};
    for (const Subject& subject : subjects_) total_weight_ += weight(subject);
  }

  void work(unsigned worker) try {
    while (const auto job = start_next_map(worker)) run(*job);
    for (unsigned other = 0; other < settings_.threads; ++other) {
      std::unique_lock lock(mutex_);
      const std::shared_ptr<Job> job = jobs_[other].lock();
      lock.unlock();
      if (job) run(*job);
    }
  } catch (...) {
    failed_ = true;
    throw;
  }

  [[nodiscard]] size_t seeded_maps() const { return seeded_maps_; }

 private:
  /// A map's share of the progress bar. Without a scenario, its number of queries is not known until it is loaded.
  static double weight(const Subject& subject) {
    return static_cast<double>(std::max<size_t>(subject.scenario_rows, 10));
  }

  std::shared_ptr<Job> start_next_map(unsigned worker) {
    auto job = std::make_shared<Job>();
    // Helpers that find the job wait here until it is loaded.
    const std::lock_guard loading(job->mutex);
    size_t index = 0;
    {
      const std::lock_guard lock(mutex_);
      if (next_subject_ == subjects_.size() || failed_) return nullptr;
      index = next_subject_++;
      jobs_[worker] = job;
    }
    job->blank = blank_;
    job->blank.map_index = index;
    job->blank.map = subjects_[index].map;
    job->blank.scenario = subjects_[index].scenario;
    try {
      load(*job, subjects_[index]);
    } catch (const Error& error) {
      job->trial.reset();
      Record record = job->blank;
      record.queries = 1;
      record.status = "error";
      record.reason = placed(error.notice(), {record.map}).text(settings_.wording);
      publish(record);
    }
    return job;
  }

  void load(Job& job, const Subject& subject) {
    Trial& trial = job.trial.emplace(subject, settings_, job.blank.map_index);
    Record& blank = job.blank;
    blank.map_hash = fmt::format("{:016x}", trial.hash());
    blank.rows = trial.world().geometry().rows;
    blank.cols = trial.grid().cols();
    blank.queries = trial.queries();
    job.entrants = std::vector<Entrant>(labels_.size());
    for (size_t at = 0; at < hangs_.size(); ++at)
      job.entrants[settings_.solvers.size() + at].external.emplace(settings_.externals[at], trial.map(), trial.grid(),
                                                                   hangs_[at]);
    for (size_t solver = 0; solver < settings_.solvers.size(); ++solver) {
      try {
        job.entrants[solver].finder = trial.enter(settings_.solvers[solver].label, trial.queries(),
                                                  subjects_.size() == 1 ? settings_.threads : 1);
      } catch (const Error& error) {
        job.entrants[solver].refusal = error.notice().text(settings_.wording);
      }
    }
    const std::lock_guard lock(mutex_);
    const auto earlier = summary_.maps().find(blank.map_index);
    if (earlier != summary_.maps().end() && !earlier->second.hash.empty() && earlier->second.hash != blank.map_hash) {
      throw error_at({subject.map}, Code::kBadMap,
                     "it has changed since its records were made; start again, into a new records file");
    }
    for (const Notice& warning : trial.map().warnings) listener_.warning(placed(warning, {subject.map}));
    for (const Notice& warning : ignored_settings(job)) listener_.warning(warning);
    if (trial.has_placeholders()) listener_.warning(placeholder_lengths(subject.scenario));
    seeded_maps_ += trial.is_seeded() ? 1 : 0;
  }

  /// Among many maps, one with heights that no rule heeds is no mistake.
  [[nodiscard]] std::vector<Notice> ignored_settings(const Job& job) const {
    const Trial& trial = job.trial.value();
    const LockedEngine referee(Inside::of(trial.referee()), trial.pattern());
    std::vector<Notice> warnings;
    for (const Question question : {kForPathfinder, kForRoute})
      check_conflicts(question, {settings_.options, referee->map(), &trial.pattern()}, warnings);
    std::erase_if(warnings,
                  [&](const Notice& one) { return one.facts.at("option") == "heights" && subjects_.size() > 1; });
    for (size_t at = 0; at < settings_.solvers.size(); ++at) {
      if (job.entrants[at].finder) resolve(settings_.solvers[at].choice, trial.world().rules(), warnings);
    }
    return warnings;
  }

  std::vector<Trial::Task> take_tasks(Job& job) {
    std::vector<Trial::Task> tasks;
    const std::lock_guard lock(job.mutex);
    const size_t most = std::clamp<size_t>(job.blank.queries / (settings_.shard.count * settings_.threads * 24), 1, 64);
    while (job.trial && !failed_ && tasks.size() < most) {
      auto task = job.trial->next();
      if (!task) break;
      if (settings_.shard.owns(job.blank.map_index, task->number)) tasks.push_back(std::move(*task));
    }
    return tasks;
  }

  void run(Job& job) {
    std::vector<bool> warmed(settings_.solvers.size());
    Answer answer;
    for (auto tasks = take_tasks(job); !tasks.empty(); tasks = take_tasks(job)) {
      std::vector<Run> unfinished;
      for (size_t solver = 0; solver < job.entrants.size(); ++solver) {
        const std::vector<Trial::Task*> due = still_due(job, tasks, solver);
        if (due.empty()) continue;
        if (!job.entrants[solver].refusal.empty()) {
          for (const Trial::Task* task : due) publish(start_record(job, *task, solver, "skipped"));
          continue;
        }
        for (Trial::Task* task : due) find_optimum(*job.trial, *task);
        Entrant& entrant = job.entrants[solver];
        if (!entrant.external && !warmed[solver]) {
          entrant.warm_up(due.front()->query, answer);
          warmed[solver] = true;
        }
        check_and_time(job, due, solver, answer, unfinished);
      }
      time_again(job, unfinished, answer);
      const size_t index = job.blank.map_index;
      const std::lock_guard lock(mutex_);
      done_weight_ += weight(subjects_[index]) * static_cast<double>(tasks.size()) /
                      static_cast<double>(settings_.shard.share(index, job.blank.queries));
      listener_.progress(done_weight_ / total_weight_);
    }
  }

  std::vector<Trial::Task*> still_due(const Job& job, std::vector<Trial::Task>& tasks, size_t solver) {
    std::vector<Trial::Task*> due;
    const std::lock_guard lock(mutex_);
    for (Trial::Task& task : tasks) {
      if (!summary_.has(job.blank.map_index, task.number, solver)) due.push_back(&task);
    }
    return due;
  }

  void check_and_time(Job& job, const std::vector<Trial::Task*>& tasks, size_t solver, Answer& answer,
                      std::vector<Run>& unfinished) {
    // The repeats go by how long the whole map takes, as the noise of many queries evens out.
    double spent = 0;
    for (size_t at = 0; at < tasks.size(); ++at) {
      Trial::Task& task = *tasks[at];
      Run run{
          job.entrants[solver].external ? ask_and_check(job, task, solver) : run_and_check(job, task, solver, answer),
          &task.query};
      run.times.add(run.record.search_us);
      spent += run.record.search_us;
      const double whole_map = spent / static_cast<double>(at + 1) * static_cast<double>(job.blank.queries);
      run.repeats = run.record.status == "failed" ? 1 : settings_.repeat.value_or(repeats_for(whole_map));
      if (run.repeats == 1) finish(job, run);
      if (run.repeats > 1) unfinished.push_back(std::move(run));
    }
  }

  /// Repeats go round all the solvers and queries, so that a busy spell slows them alike, and a query does not simply
  /// find its own last run in the cache.
  void time_again(Job& job, std::vector<Run>& runs, Answer& answer) {
    while (!runs.empty() && !failed_) {
      for (Run& run : runs) {
        Entrant& entrant = job.entrants[run.record.solver_index];
        if (!entrant.external) {
          entrant.route(*run.query, answer);
          run.times.add(answer.search_us);
        } else if (const ExternalSolver::Reply reply = entrant.external->ask(*run.query); reply.failure.empty()) {
          run.times.add(reply.answer.search_us);
        } else {
          run.record.status = "failed";
          run.record.fault = reply.failure;
          run.repeats = run.times.count();
        }
        if (run.times.count() == run.repeats) finish(job, run);
      }
      std::erase_if(runs, [](const Run& run) { return run.times.count() == run.repeats; });
    }
  }

  void finish(Job& job, Run& run) {
    run.record.search_us = run.times.median();
    run.record.search_us_spread = run.times.spread();
    run.record.search_us_error = run.times.error();
    run.record.prepare_us = job.entrants[run.record.solver_index].prepare_us;
    publish(run.record);
  }

  Record run_and_check(Job& job, Trial::Task& task, size_t solver, Answer& answer) {
    job.entrants[solver].route(task.query, answer);
    Record record = start_record(job, task, solver, name_of(answer.status));
    fill_in(record, *job.trial, task, answer);
    return record;
  }

  Record ask_and_check(Job& job, Trial::Task& task, size_t solver) {
    Entrant& entrant = job.entrants[solver];
    ExternalSolver::Reply reply = entrant.external->ask(task.query);
    if (reply.answer.prepare_us > 0) entrant.prepare_us = reply.answer.prepare_us;
    walk_reply(reply, *job.trial, task.query);
    const Answer& answer = reply.answer;
    Record record = start_record(job, task, solver, reply.failure.empty() ? name_of(answer.status) : "failed");
    record.external = true;
    record.optimum = task.optimum->cost;
    record.fault = reply.failure;
    if (reply.failure.empty()) fill_in(record, *job.trial, task, answer);
    if (!reply.counts_expansions) record.expanded.reset();
    record.own_clock = reply.has_own_clock;
    return record;
  }

  Record start_record(Job& job, const Trial::Task& task, size_t solver, std::string_view status) const {
    Record record = job.blank;
    record.query = task.number;
    record.solver_index = solver;
    record.solver = labels_[solver];
    record.status = status;
    record.reason = job.entrants[solver].refusal;
    record.prepare_us = job.entrants[solver].prepare_us;
    if (task.number == 0 && solver == 0) record.thumbnail = settings_.thumbnail(job.trial.value().map().grid);
    return record;
  }

  void publish(const Record& record) {
    const bool kept = listener_.record && settings_.shard.owns(record.map_index, record.query);
    const std::string line = kept ? write_record(record) : "";
    const std::lock_guard lock(mutex_);
    if (summary_.add(record) && kept) listener_.record(line);
  }

  const std::vector<Subject>& subjects_;
  const ComparisonSettings& settings_;
  const ComparisonListener& listener_;
  std::vector<std::string> labels_;
  /// For each external solver.
  std::vector<std::atomic<int>> hangs_;
  Record blank_;
  std::atomic<bool> failed_ = false;
  double total_weight_ = 0;

  std::mutex mutex_;  // Guards the listener and all below.
  Summary& summary_;
  std::vector<std::weak_ptr<Job>> jobs_;
  size_t next_subject_ = 0;
  size_t seeded_maps_ = 0;
  double done_weight_ = 0;
};

}  // namespace

size_t run_comparison(const Workload& workload, const ComparisonSettings& settings, const ComparisonListener& listener,
                      Summary& summary) {
  Runner runner(workload, settings, listener, summary);
  ThreadPool(settings.threads).for_each(settings.threads, [&](size_t /*item*/, unsigned worker) {
    runner.work(worker);
  });
  return runner.seeded_maps();
}

}  // namespace gridpath
