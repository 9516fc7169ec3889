#include "experiment/trial.hpp"

#include "formats/map_formats.hpp"
#include "formats/scenario.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace gridpath {

Trial::Trial(const Subject& subject, const ComparisonSettings& settings)
    : subject_(subject),
      map_(subject.problem.empty() ? load_map(subject.map, settings.reading) : throw Error(subject.problem)),
      pattern_(settings.question.request(map_)),
      hash_(map_.grid.fingerprint()) {
  const Question& question = settings.question;
  const Footprint footprint = question.footprint_in_cells(question.coordinates(map_));
  if (footprint.matters()) fitted_ = apply_footprint(map_.grid, footprint);
  const auto mix_in = [&](const Query& query) { hash_ = hash_of<Cell>(query.goals, hash_ + query.start.bits()); };
  const bool points_given = question.start || !question.goals.empty();

  if (!subject.scenario.empty() && !points_given) {
    pattern_.query.goals.assign(1, {0, 0});
    lengths_apply_ =
        !fitted_ && keeps_published_costs(settings.reading) && published_lengths_apply(settings.rules, pattern_);
    // Read through once, so that a broken row stops this map before any of it runs, in every shard alike.
    LineReader rehearsal(subject.scenario);
    while (const auto task = next_from_scenario(rehearsal)) mix_in(task->request.query);
    queries_ = std::exchange(handed_out_, 0);
    scenario_.emplace(subject.scenario);
  } else if (points_given || map_.marks.second_start || (map_.marks.start && !map_.marks.goals.empty())) {
    question.require_start(map_);
    question.require_goal(map_);
    mix_in(pattern_.query);
  } else {
    pattern_.query.goals.assign(1, {0, 0});
    queries_ = settings.seeded_queries;
    if (!pairs_.emplace(grid(), settings.rules, settings.seed).any()) {
      throw Error({map_.name},
                  "no two open cells are joined, so there is nothing to ask; open some, or leave this map out");
    }
  }
}

std::optional<Trial::Task> Trial::next() {
  if (handed_out_ == queries_) return std::nullopt;
  if (scenario_) return next_from_scenario(*scenario_);
  Task task{handed_out_++, pattern_};
  if (pairs_) std::tie(task.request.query.start, task.request.query.goals.front()) = pairs_->next();
  return task;
}

std::optional<Trial::Task> Trial::next_from_scenario(LineReader& reader) try {
  while (const auto line = reader.next()) {
    if (trim(*line).empty() || is_scenario_header(*line)) continue;
    if (scenario_map_name(*line).value_or(subject_.name_in_scenario) != subject_.name_in_scenario) continue;
    const ScenarioRow row = parse_scenario_row(*line, map_.grid);
    Task task{handed_out_++, pattern_};
    task.request.query.start = row.start;
    task.request.query.goals.front() = row.goal;
    if (lengths_apply_) task.optimum = {row.length, true};
    return task;
  }
  return std::nullopt;
} catch (const Error& error) {
  throw error.at(reader.place());
}

}  // namespace gridpath
