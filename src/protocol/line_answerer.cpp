#include "protocol/line_answerer.hpp"

#include "planning/engine/engines.hpp"
#include "planning/inside.hpp"
#include "protocol/agents_json.hpp"
#include "protocol/field_json.hpp"
#include "protocol/judgement_json.hpp"
#include "protocol/optimum.hpp"
#include "protocol/scenario.hpp"

namespace gridpath {

namespace {

void end_line(JsonWriter& json, const QueryLine& line) {
  if (!line.id.empty()) json.key("id").raw(line.id);
  json.end_object();
}

void write_pending(LineAnswerer::Scratch& scratch, JsonWriter& json) {
  scratch.answer.warnings.clear();
  json.member("schema", kStatsSchema).member("status", "pending");
}

}  // namespace

LineAnswerer::Outcome LineAnswerer::answer(std::string_view line, bool is_row, const Place& place, Scratch& scratch,
                                           std::string& out) const {
  scratch.line.id.clear();
  const size_t before = out.size();  // NOLINT(clang-analyzer-deadcode.DeadStores): it sees no exceptions.
  std::string_view code = "out_of_memory";
  try {
    JsonWriter json(out);
    json.begin_object();
    const Outcome outcome = is_row ? answer_row(line, place, scratch, json) : answer_json(line, place, scratch, json);
    end_line(json, scratch.line);
    return outcome;
  } catch (const Error& error) {
    scratch.complaint = placed(error.notice(), place);
    code = name_of(error.code());
  } catch (const std::bad_alloc&) {
    scratch.complaint = placed(Notice{Code::kOverLimit, "out of memory; ask for less at once, or allow more"}, place);
  }
  out.resize(before);
  JsonWriter json(out);
  json.begin_object().member("schema", kStatsSchema).member("status", "error");
  json.member("error", scratch.complaint.text(context_.wording)).member("line", place.line).member("code", code);
  end_line(json, scratch.line);
  return Outcome::kRefused;
}

LineAnswerer::Outcome LineAnswerer::answer_row(std::string_view line, const Place& place, Scratch& scratch,
                                               JsonWriter& json) const {
  const ScenarioRow row = parse_scenario_row(line, Inside::of(finder_.map()).grid);
  Query query = defaults_.query;
  query.start = row.start;
  query.goals.assign(1, row.goal);
  finder_.route(query, scratch.answer);
  json.member("bucket", row.bucket);
  std::optional<std::string> fault;
  if (as_published_ && !scratch.answer.waypoints_cost && Inside::of(finder_).is_as_given() &&
      published_lengths_apply(context_.rules, query)) {
    json.member("expected", row.length);
    fault = find_cost_fault(scratch.answer, {row.length, true});
  }
  if (fault)
    scratch.complaint = placed(scratch.answer.warnings.emplace_back(Notice{Code::kWrongAnswer, *fault}), place);
  write_stats(json, context_, scratch.answer);
  return fault ? Outcome::kWrongAnswer : Outcome::kAnswered;
}

LineAnswerer::Outcome LineAnswerer::answer_json(std::string_view line, const Place& place, Scratch& scratch,
                                                JsonWriter& json) const {
  parse_query_line(line, place, context_.coordinates, defaults_, scratch.line);
  answer_read(scratch, json);
  return std::holds_alternative<MapEdits>(scratch.line.asked) ? Outcome::kEdited : Outcome::kAnswered;
}

void LineAnswerer::answer_read(Scratch& scratch, JsonWriter& json) const {
  std::visit([&](const auto& asked) { this->write_answer(asked, scratch, json); }, scratch.line.asked);
}

void LineAnswerer::write_answer(const Query& query, Scratch& scratch, JsonWriter& json) const {
  if (const QueryLine& line = scratch.line; line.advance) {
    std::optional<Answer> answer = routes_.advance(finder_, query, line.search_key, *line.advance);
    if (!answer) return write_pending(scratch, json);
    scratch.answer = std::move(*answer);
  } else {
    finder_.route(query, scratch.answer);
  }
  write_stats(json, context_, scratch.answer);
}

void LineAnswerer::write_answer(const FieldQuery& query, Scratch& scratch, JsonWriter& json) const {
  const QueryLine& line = scratch.line;
  std::optional<Field> field =
      line.advance ? fields_.advance(finder_, query, line.search_key, *line.advance) : finder_.field(query);
  if (!field) return write_pending(scratch, json);
  scratch.add_line_warnings(Inside::warnings(*field));
  std::string& text = json.member("status", "field").begin_value();
  const FieldCells cells = scratch.keeps_field ? FieldCells::kNone
                           : line.lists_cells  ? FieldCells::kList
                                               : FieldCells::kMatrices;
  write_field_members(*field, query, context_, cells, [&](std::string_view piece) { text += piece; });
  if (scratch.keeps_field) scratch.field = std::move(field);
}

void LineAnswerer::write_answer(const MatrixQuery& query, Scratch& scratch, JsonWriter& json) const {
  CostMatrix matrix = finder_.matrix(query);
  scratch.add_line_warnings(matrix.warnings);
  std::string& text = json.member("status", "matrix").begin_value();
  write_matrix_members(matrix, query, context_, [&](std::string_view piece) { text += piece; });
}

void LineAnswerer::write_answer(const RouteToJudge& asked, Scratch& scratch, JsonWriter& json) const {
  Judgement judgement = judge_line(finder_, asked);
  scratch.add_line_warnings(judgement.warnings);
  write_judgement(json, context_, judgement);
}

void LineAnswerer::write_answer(const Team& team, Scratch& scratch, JsonWriter& json) const {
  AgentsPlan plan = finder_.agents(team.query, scratch.progress);
  scratch.add_line_warnings(plan.warnings);
  write_plan(json, context_, team.query, plan, team.ids);
}

void LineAnswerer::write_answer(const FleetOrders& orders, Scratch& scratch, JsonWriter& json) const {
  std::vector<Notice> warnings = fleets_.obey(finder_, orders, context_.coordinates, json);
  scratch.add_line_warnings(warnings);
  write_warnings(json, context_, warnings);
}

void LineAnswerer::write_answer(const Viewpoint& viewpoint, Scratch& scratch, JsonWriter& json) const {
  Sight sight = finder_.sight(viewpoint.from, viewpoint.range);
  scratch.add_line_warnings(sight.warnings);
  write_sight(json, context_, viewpoint.from, sight);
}

void LineAnswerer::write_answer(const MapEdits& edits, Scratch& /*scratch*/, JsonWriter& json) const {
  Inside::of(finder_).edit(edits.cells, edits.links);
  json.member("schema", kStatsSchema)
      .member("status", "edited")
      .member("edited", edits.cells.size() + edits.links.size());
}

}  // namespace gridpath
