#include "protocol/query_line.hpp"

#include <fmt/format.h>

#include <cmath>

#include "grid/line.hpp"
#include "planning/checks.hpp"
#include "planning/options.hpp"
#include "protocol/fleet_lines.hpp"
#include "protocol/layout_json.hpp"
#include "protocol/settings_json.hpp"

namespace gridpath {
namespace {

constexpr std::string_view kAgentExample = R"({"start": [0, 0], "goal": [2, 5]})";

Cell cell_at_key(const Json& object, const char* key, const Coordinates& coordinates) {
  return coordinates.find(point_at_key(object[key], key, coordinates), key);
}

MapEdits read_edits(const Json& list, const Coordinates& coordinates) {
  constexpr std::string_view kWanted =
      R"(a list such as [{"at": [2, 5], "cost": "wall"}], with "from" and "to" in place of "at" for a link)";
  if (!list.is_array() && !(list.is_object() && list.empty())) throw bad_key("set", kWanted);
  MapEdits edits;
  for (const Json& entry : list) {
    if (entry.contains("from") || entry.contains("to")) {
      edits.links.push_back(read_link(entry, coordinates));
      continue;
    }
    if (entry.size() != 2 || !entry.contains("at") || !entry.contains("cost")) throw bad_key("set", kWanted);
    const Json& cost = entry["cost"];
    if (cost != "wall" && !(cost.is_number() && is_valid_cost(cost.get<double>())))
      throw bad_key("cost", R"(a positive number or "wall")");
    edits.cells.push_back({cell_at_key(entry, "at", coordinates), cost.is_number() ? cost.get<double>() : kWall});
  }
  return edits;
}

void add_agent(const Json& agent, const Coordinates& coordinates, Team& team) {
  if (!agent.contains("start") || !agent.contains("goal"))
    throw Error(Code::kBadLine, fmt::format("an agent needs a start and a goal; write {}", kAgentExample));
  for (const auto& [key, value] : agent.items()) {
    if (key == "start" || key == "goal" || key == "id") continue;
    throw Error(Code::kBadLine,
                fmt::format("{} does not apply to an agent, which has only a start, a goal and an id; leave it out",
                            quote(key)));
  }
  team.query.starts.push_back(cell_at_key(agent, "start", coordinates));
  team.query.goals.push_back(cell_at_key(agent, "goal", coordinates));
  team.ids.push_back(id_in(agent));
}

void add_agents(const Json& list, const Coordinates& coordinates, Team& team) {
  if (!list.is_array()) throw bad_key("agents", fmt::format("a list such as [{}]", kAgentExample));
  check_agent_count(team.ids.size() + list.size());
  for (const Json& agent : list) add_agent(agent, coordinates, team);
}

std::string_view option_of_key(std::string_view key) { return key == "goals" ? "goal" : key; }

[[noreturn]] void refuse_key(std::string_view key, std::string_view question) {
  std::vector<std::string_view> known{"id",     "goals",   "field", "set",   "agents",    "path",
                                      "cells",  "advance", "sight", "range", "waypoints", "fleet",
                                      "robots", "tasks",   "step",  "held",  "end"};
  for (const auto& names : {option_names(query_options<Query>()), option_names(query_options<FieldQuery>()),
                            option_names(query_options<MatrixQuery>()), option_names(query_options<AgentsQuery>()),
                            option_names(query_options<FleetQuery>())}) {
    for (const std::string_view name : names) {
      if (std::ranges::count(known, name) == 0) known.push_back(name);
    }
  }
  if (std::ranges::count(known, key) == 0 && option_named(option_table(), key) != nullptr)
    throw Error(Code::kBadLine,
                fmt::format(R"("{}" cannot change from one query to the next; give it with the map)", key));
  choose("key", key, known);
  if (question == "a route" && (key == "robots" || key == "tasks" || key == "step"))
    throw Error(Code::kBadLine, fmt::format(R"("{}" is for a fleet; name one, as with "fleet": "day")", key));
  const bool is_of_field =
      question == "a route" && (key == "cells" || option_named(query_options<FieldQuery>(), key) != nullptr);
  throw Error(Code::kBadLine, fmt::format(R"("{}" does not apply to {}; leave it out{})", key, question,
                                          is_of_field ? R"(, or add "field": true)" : ""));
}

Viewpoint read_viewpoint(const Json& object, const Coordinates& coordinates) {
  for (const auto& [key, value] : object.items()) {
    if (key != "sight" && key != "range" && key != "id") refuse_key(key, "sight");
  }
  const Json range = object.value("range", Json());
  if (!range.is_null() && !(range.is_number() && range >= 0)) throw bad_key("range", "a distance, from 0");
  return {cell_at_key(object, "sight", coordinates),
          range.is_null() ? kUnreachable : coordinates.to_cells(range.get<double>())};
}

std::optional<double> claimed_cost(const Json& object, const char* key) {
  if (!object.contains(key) || object[key].is_null()) return std::nullopt;
  const Json& given = object[key];
  const auto cost = given.is_number()   ? given.get<double>()
                    : given.is_string() ? parse_number(given.get<std::string>())
                                        : std::nullopt;
  if (!cost || std::isnan(*cost)) throw bad_key(key, "a number, or leave it out");
  return cost;
}

std::vector<Point> read_waypoints(const Json& list, const Coordinates& coordinates) {
  constexpr std::string_view kWanted = "a list of points, such as [[0, 0], [1.5, 2.5], [4, 3]], or null for no route";
  if (!list.is_array() && !list.is_null()) throw bad_key("waypoints", kWanted);
  std::vector<Point> line;
  for (const Json& point : list) {
    const auto typed = point_in(point, coordinates);
    if (!typed || !std::holds_alternative<Point>(*typed)) throw bad_key("waypoints", kWanted);
    line.push_back(coordinates.to_waypoint(std::get<Point>(*typed)));
  }
  return line;
}

/// Reads the options of one line by the rows of its question.
class LineReading {
 public:
  LineReading(const Json& object, const Coordinates& coordinates, const QueryDefaults& defaults, QueryLine& line)
      : object_(object), coordinates_(coordinates), defaults_(defaults), warnings_(line.warnings) {}

  [[nodiscard]] Query route() const {
    const std::vector<Setting> given = settings<Query>("a route", {"field", "advance"});
    Query query = defaults_.query;
    apply_settings(given, coordinates_, query);
    if (!defaults_.has_start && !object_.contains("start"))
      throw Error(Code::kBadLine, R"(this query has no start; add "start": [row, col])");
    if (query.goals.empty()) throw no_goal();
    return query;
  }

  [[nodiscard]] FieldQuery field() const {
    if (object_.contains("start")) warnings_.push_back(does_not_apply("start", "a field"));
    auto query = make<FieldQuery>("a field", {"field", "start", "cells", "advance"});
    if (query.goals.empty() && query.from.empty()) throw no_goal();
    return query;
  }

  [[nodiscard]] MatrixQuery matrix() const {
    if (!object_.contains("sources"))
      throw Error(Code::kBadLine, R"(this matrix has no sources; add "sources": [[row, col]])");
    return make<MatrixQuery>("a matrix", {});
  }

  [[nodiscard]] Team team() const {
    Team team{make<AgentsQuery>("agents", {"agents"})};
    add_agents(object_["agents"], coordinates_, team);
    return team;
  }

  [[nodiscard]] FleetOrders fleet() const {
    const Keys orders = {"fleet", "robots", "tasks", "step", "held", "end"};
    if (object_.contains("robots"))
      return read_fleet_orders(object_, make<FleetQuery>("a fleet", orders), coordinates_);
    for (const Setting& option : settings<FleetQuery>("a fleet", orders))
      refuse_key(option.name, "a fleet that has begun");
    return read_fleet_orders(object_, std::nullopt, coordinates_);
  }

  /// An answer of our own is such a line too, so any other keys are passed over. Without a start or a goal from the
  /// line or the defaults, the path's own ends count.
  [[nodiscard]] RouteToJudge route_to_judge() const {
    RouteToJudge asked{defaults_.query, read_claim(object_, coordinates_)};
    std::vector<Setting> given;
    for (const auto& [key, value] : object_.items()) {
      const Option* const row = option_named(query_options<Query>(), option_of_key(key));
      if (row == nullptr) continue;
      if (row->is(Option::kJudged) && defaults_.sets_the_task) {
        if (row->name != "start" && row->name != "goal")
          warnings_.push_back({Code::kIgnored,
                               phrase(R"(a line's "{}" was ignored, as `start` or `goal` sets the task)", key),
                               {{"option", key}}});
      } else if (row->is(Option::kJudged)) {
        given.push_back(setting_in(value, key, *row, coordinates_));
      } else if (value.is_number() || value == true || (row->is(Option::kByCell) && !value.is_null())) {
        warnings_.push_back(does_not_apply(key, kJudgedRoute));
      }
    }
    Query& query = asked.query;
    apply_settings(given, coordinates_, query);
    // An answer names only the goal that it reached, but the others were there to be had.
    if (object_.contains("goal") && query.goals.size() == 1 &&
        std::ranges::count(defaults_.query.goals, query.goals.front()) > 0)
      query.goals = defaults_.query.goals;
    std::vector<Cell> path = asked.claim.path;
    if (const auto& line = asked.claim.line; path.empty() && line && !line->empty())
      path = {cell_of(line->front()), cell_of(line->back())};
    const bool has_start = defaults_.has_start || find_setting(given, "start") != nullptr;
    if (path.empty() && (!has_start || query.goals.empty()))
      throw Error(Code::kBadLine,
                  R"(this line says that there is no route, but not between what; add "start" and "goal")");
    if (!has_start) query.start = path.front();
    if (query.goals.empty()) query.goals = {path.back()};
    return asked;
  }

 private:
  using Keys = std::initializer_list<std::string_view>;

  static Error no_goal() { return {Code::kBadLine, R"(this query has no goal; add "goal": [row, col])"}; }

  /// `others` are the keys that the caller reads.
  template <class AnyQuery>
  [[nodiscard]] std::vector<Setting> settings(std::string_view question, Keys others) const {
    std::vector<Setting> given;
    given.reserve(object_.size());
    for (const auto& [key, value] : object_.get_ref<const Json::object_t&>()) {
      if (key == "id" || std::ranges::count(others, key) > 0) continue;
      const Option* const row = option_named(query_options<AnyQuery>(), option_of_key(key));
      if (row == nullptr) refuse_key(key, question);
      if (key == "goals" && object_.contains("goal"))
        throw Error(Code::kBadLine, R"(this line has "goal" and "goals"; keep one)");
      given.push_back(setting_in(value, key, *row, coordinates_));
    }
    return given;
  }

  template <class AnyQuery>
  [[nodiscard]] AnyQuery make(std::string_view question, Keys others) const {
    return make_query<AnyQuery>(defaults_.query, settings<AnyQuery>(question, others), coordinates_, warnings_);
  }

  const Json& object_;
  const Coordinates& coordinates_;
  const QueryDefaults& defaults_;
  std::vector<Notice>& warnings_;
};

void read_advance(const Json& object, QueryLine& line) {
  if (!object.contains("advance") || object["advance"].is_null()) return;
  if (!object["advance"].is_number() || object["advance"] < 0) throw bad_key("advance", "milliseconds, from 0");
  line.advance = object["advance"].get<double>();
  Json rest = object;
  rest.erase("advance");
  rest.erase("id");
  line.search_key = rest.dump();
}

/// A bad value is spelled as the line has it, and not as a flag.
Error in_line(const Error& error) {
  if (error.code() != Code::kBadValue || !error.notice().facts.contains("value")) return error;
  return {Code::kBadLine, error.notice().text(json_wording()), error.notice().facts};
}

}  // namespace

Claim read_claim(const Json& object, const Coordinates& coordinates) {
  constexpr std::string_view kWanted =
      "a list of every cell from the start to the goal, such as [[0, 0], [0, 1]], or null for no route";
  Claim claim{.cost = claimed_cost(object, "cost")};
  if (object.contains("waypoints")) {
    claim.line = read_waypoints(object["waypoints"], coordinates);
    claim.line_cost = claimed_cost(object, "waypoints_cost");
    // Beside a path, a bare cost may be that of either.
    if (!object.contains("path") && !claim.line_cost) claim.line_cost = claim.cost;
    if (!object.contains("path")) return claim;
  }
  if (!object.contains("path")) throw Error(Code::kBadLine, fmt::format(R"(there is no "path"; add {})", kWanted));
  if (!object["path"].is_array() && !object["path"].is_null()) throw bad_key("path", kWanted);
  for (const Json& point : object["path"]) {
    const auto typed = point_in(point, coordinates);
    if (!typed) throw bad_key("path", kWanted);
    claim.path.push_back(coordinates.find_even_off_map(*typed, "path"));
  }
  if (claim.line && claim.line->empty() && !claim.path.empty()) claim.line.reset();
  return claim;
}

JsonDocument parse_claim(std::string_view text, const Place& place) {
  require_one_line(text);
  std::string sound(trim(text));
  // Python writes this for the cost of no route.
  constexpr std::string_view kEndless = R"("cost": Infinity)";
  if (const size_t at = sound.find(kEndless); at != std::string::npos)
    sound.replace(at, kEndless.size(), R"("cost": "inf")");
  if (!(sound.starts_with('{') && sound.ends_with('}')) && !(sound.starts_with("[[") && sound.ends_with(']')) &&
      sound != "[]")
    throw Error(Code::kBadLine,
                R"(this is no route; write each as JSON on one line, such as {"path": [[0, 0], [0, 1]]})");
  JsonDocument document = parse_json(sound, place);
  if (document->is_array()) *document = Json{{"path", std::move(*document)}};
  return document;
}

void parse_route_line(std::string_view text, const Place& place, const Coordinates& coordinates,
                      const QueryDefaults& defaults, QueryLine& line) try {
  const JsonDocument document = parse_claim(text, place);
  line.id = id_in(*document);
  line.asked = LineReading(*document, coordinates, defaults, line).route_to_judge();
} catch (const Error& error) {
  throw in_line(error);
}

Error no_agent(std::string_view line) {
  return {Code::kBadLine,
          fmt::format("{} is no agent; give a MovingAI scenario, or a line such as {} for each, in UTF-8", quote(line),
                      kAgentExample)};
}

void parse_agent_line(std::string_view text, const Place& place, const Coordinates& coordinates, Team& team) {
  require_one_line(text);
  if (!trim(text).starts_with('{') && !trim(text).starts_with("[{")) throw no_agent(text);
  const JsonDocument document = parse_json(text, place);
  const Json& listed = document->contains("agents") ? (*document)["agents"] : *document;
  for (const auto& [key, value] : document->items()) {
    if (key == "agents" || !document->contains("agents")) continue;
    throw Error(
        Code::kBadLine,
        fmt::format("{} has no place in a file of agents; give it as a flag, or give the file to 'gridpath batch'",
                    quote(key)));
  }
  listed.is_array() ? add_agents(listed, coordinates, team) : add_agent(listed, coordinates, team);
}

void parse_query_line(std::string_view text, const Place& place, const Coordinates& coordinates,
                      const QueryDefaults& defaults, QueryLine& line) try {
  line.id.clear();
  line.warnings.clear();
  line.advance.reset();
  const JsonDocument document = parse_json(text, place);
  const Json& object = *document;
  if (!object.is_object())
    throw Error(Code::kBadLine, R"(this line is no JSON object; write {"start": [0, 0], "goal": [2, 5]})");
  line.id = id_in(object);
  const LineReading reading(object, coordinates, defaults, line);
  if (object.contains("path") || object.contains("waypoints")) {
    line.asked = reading.route_to_judge();
  } else if (object.contains("sight")) {
    line.asked = read_viewpoint(object, coordinates);
  } else if (object.contains("agents")) {
    line.asked = reading.team();
  } else if (object.contains("fleet")) {
    line.asked = reading.fleet();
  } else if (object.contains("set")) {
    if (object.size() > (line.id.empty() ? 1U : 2U))
      throw Error(Code::kBadLine, R"(this line is an edit and a query; give "set" a line of its own)");
    line.asked = read_edits(object["set"], coordinates);
  } else if (is_switched_on(object, "field")) {
    line.asked = reading.field();
    line.lists_cells = is_switched_on(object, "cells");
    read_advance(object, line);
  } else if (object.contains("sources") || object.contains("targets")) {
    line.asked = reading.matrix();
  } else {
    line.asked = reading.route();
    read_advance(object, line);
  }
} catch (const Error& error) {
  throw in_line(error);
}

}  // namespace gridpath
