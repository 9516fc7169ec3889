#include "cli/line_answerer.hpp"

#include <fmt/format.h>

#include "formats/scenario.hpp"

namespace gridpath {

LineAnswerer::LineAnswerer(Workbench& bench)
    : bench_(bench),
      defaults_{bench.question().request(bench.map()), bench.question().has_start(bench.map())},
      desks_(bench.workers()) {
  // Flags that no line could be answered under are bad usage, not an error on every line.
  Request flags_alone = defaults_.request;
  if (bench.question().goals.empty()) flags_alone.query.goals.clear();
  bench.planner().check(flags_alone);
  unreported_us_ = bench.prepare();
  for (const std::string& warning : bench.map().warnings) warnings_.say(warning);
}

void LineAnswerer::answer(std::string_view line, const Place& place, unsigned worker, std::string& out) {
  const std::string& id = desks_[worker].line.id;
  JsonWriter json(out);
  json.begin_object();
  try {
    scenario_ ? answer_scenario_row(line, place, worker, json) : answer_json_line(line, place, worker, json);
  } catch (const Error& error) {
    const std::string message = error.at(place).what();
    json.member("schema", kStatsSchema).member("status", "error").member("error", message).member("line", place.line);
    met_error_ = true;
    say(message, report_error);
  }
  if (!id.empty()) json.key("id").raw(id);
  json.end_object();
  out += '\n';
}

void LineAnswerer::answer_scenario_row(std::string_view line, const Place& place, unsigned worker, JsonWriter& json) {
  const ScenarioRow row = parse_scenario_row(line, bench_.map().grid);
  Request& request = desks_[worker].line.request = defaults_.request;
  request.query.start = row.start;
  request.query.goals.assign(1, row.goal);
  Answer& answer = search(worker);
  json.member("bucket", row.bucket);
  if (bench_.map_is_as_published() && published_lengths_apply(bench_.context().rules, request)) {
    json.member("expected", row.length);
    if (const auto fault = find_cost_fault(answer, {row.length, true})) {
      answer.warnings.push_back(*fault);
      met_fault_ = true;
      say(Error(place, *fault).what(), warn);
    }
  }
  write_stats(json, bench_.context(), answer);
}

void LineAnswerer::answer_json_line(std::string_view line, const Place& place, unsigned worker, JsonWriter& json) {
  QueryLine& parsed = desks_[worker].line;
  parse_query_line(line, place, bench_.context().coordinates, defaults_, parsed);
  if (!parsed.edits) return write_stats(json, bench_.context(), search(worker));
  bench_.planner().edit(*parsed.edits);
  unprepared_ = true;
  json.member("schema", kStatsSchema).member("status", "edited").member("edited", parsed.edits->size());
}

Answer& LineAnswerer::search(unsigned worker) {
  auto& [line, answer] = desks_[worker];
  Planner& planner = bench_.planner();
  if (unprepared_) unreported_us_ += bench_.prepare();
  planner.enlist(worker);
  planner.answer(line.request, answer, worker);
  if (unprepared_) {
    answer.prepare_us = std::exchange(unreported_us_, 0);
    unprepared_ = false;
  }
  bench_.add_warnings(answer);
  for (const std::string& warning : answer.warnings) say(warning, warn);
  return answer;
}

void LineAnswerer::say(const std::string& message, void (*how)(std::string_view)) {
  const std::lock_guard lock(warnings_mutex_);
  warnings_.say(message, how);
}

}  // namespace gridpath
