#include "experiment/trial.hpp"

#include "formats/map_formats.hpp"
#include "planning/options.hpp"
#include "protocol/scenario.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace gridpath {

std::vector<std::string> ComparisonSettings::labels() const {
  std::vector<std::string> all;
  std::ranges::transform(solvers, std::back_inserter(all), &SolverSpec::label);
  std::ranges::transform(externals, std::back_inserter(all), &ExternalSpec::name);
  return all;
}

bool has_placeholder_lengths(const std::string& scenario) {
  LineReader reader(scenario);
  size_t rows = 0;
  while (const auto line = reader.next()) {
    if (!scenario_map_name(*line)) continue;
    if (gives_length(*line)) return false;
    ++rows;
  }
  return rows > 1;
}

Trial::Trial(const Subject& subject, const ComparisonSettings& settings, size_t map_index)
    : subject_(subject),
      map_(Inside::map(subject.problem ? throw Error(*subject.problem) : load_map(subject.map, settings.reading))),
      options_(in_cells(settings.options, settings.typed.coordinates(map()))),
      pattern_(settings.typed.on(map())),
      hash_(map().world(rules_of(options_)).fingerprint()) {
  const TypedQuery& typed = settings.typed;
  const Marks& marks = map().marks;
  const auto mix_in = [&](const Query& query) { hash_ = hash_of<Cell>(query.goals, hash_ + bits_of(query.start)); };
  const bool points_given = typed.names_an_end();
  bool seeded = false;

  if (!subject.scenario.empty() && !points_given) {
    pattern_.goals.assign(1, {0, 0});
    lengths_apply_ = !footprint_of(options_, map().geometry()).matters() &&
                     map().world(rules_of(options_)).is_plain() && keeps_published_costs(settings.reading) &&
                     published_lengths_apply(rules_of(options_), pattern_);
    placeholders_ = lengths_apply_ && has_placeholder_lengths(subject.scenario);
    lengths_apply_ = lengths_apply_ && !placeholders_;
    // Read through once, so that a broken row stops this map before any of it runs, in every shard alike.
    LineReader rehearsal(subject.scenario);
    while (const auto task = next_from_scenario(rehearsal)) mix_in(task->query);
    queries_ = std::exchange(handed_out_, 0);
    scenario_.emplace(subject.scenario);
  } else if (points_given || marks.second_start || (marks.start && !marks.goals.empty())) {
    typed.require_start(map());
    typed.require_goal(map());
    mix_in(pattern_);
  } else {
    pattern_.goals.assign(1, {0, 0});
    queries_ = settings.seeded_queries;
    seeded = true;
  }
  const std::string anchor = std::exchange(pattern_.anchor, "");
  referee_ = enter("auto", settings.shard.share(map_index, queries_), settings.threads);
  pattern_.anchor = anchor;
  if (seeded && !pairs_.emplace(world(), settings.seed).any()) {
    throw error_at({map().name}, Code::kBadMap,
                   "no two open cells are joined both ways, so there is nothing to ask; open some, give a start and a "
                   "goal, or leave this map out");
  }
}

Pathfinder Trial::enter(const std::string& algo, size_t queries, unsigned threads) const {
  Options options = options_;
  options.algo = algo;
  options.jobs = static_cast<int>(threads);
  options.expected_queries = std::max<int64_t>(static_cast<int64_t>(queries), 1);
  Pathfinder finder(map_, options);
  finder.check(pattern_);
  return finder;
}

const Pathfinder* Trial::line_referee() const {
  std::call_once(line_referee_made_, [&] {
    try {
      line_referee_ = enter("taut", 1, 1);
    } catch (const Error&) {  // Then waypoints are not scored.
    }
  });
  return line_referee_ ? &*line_referee_ : nullptr;
}

std::optional<Trial::Task> Trial::next() {
  if (handed_out_ == queries_) return std::nullopt;
  if (scenario_) return next_from_scenario(*scenario_);
  Task task{handed_out_++, pattern_};
  if (pairs_) {
    const auto [start, goal] = pairs_->next();
    task.query.start = start;
    task.query.goals.front() = goal;
  }
  return task;
}

std::optional<Trial::Task> Trial::next_from_scenario(LineReader& reader) try {
  while (const auto line = reader.next()) {
    if (trim(*line).empty() || is_scenario_header(*line)) continue;
    if (scenario_map_name(*line).value_or(subject_.name_in_scenario) != subject_.name_in_scenario) continue;
    const ScenarioRow row = parse_scenario_row(*line, map().grid);
    Task task{handed_out_++, pattern_};
    task.query.start = row.start;
    task.query.goals.front() = row.goal;
    if (lengths_apply_) task.optimum = {row.length, true};
    return task;
  }
  return std::nullopt;
} catch (const Error& error) {
  throw placed(error, reader.place());
}

}  // namespace gridpath
