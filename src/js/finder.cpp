#include "js/finder.hpp"

#include "formats/load_options.hpp"
#include "formats/map_formats.hpp"
#include "formats/rasters.hpp"
#include "formats/writers.hpp"
#include "js/host.hpp"
#include "planning/cost_field.hpp"
#include "planning/options.hpp"
#include "protocol/agents_json.hpp"
#include "protocol/layout_json.hpp"
#include "protocol/settings_json.hpp"
#include "protocol/typed_query.hpp"
#include "render/advice.hpp"
#include "render/overlay.hpp"
#include "render/replay_data.hpp"

namespace gridpath::js {
namespace {

std::span<const double> doubles_in(std::string_view bytes) {
  return {reinterpret_cast<const double*>(bytes.data()), bytes.size() / sizeof(double)};
}

/// Takes the options of reading out of `object`.
LoadOptions take_load_options(Json& object, bool is_array) {
  LoadOptions options;
  for (const OptionRow<LoadOptions>& row : load_option_table()) {
    const auto given = object.find(row.name);
    if (given == object.end()) continue;
    const bool is_layout =
        row.name == "heights" ? !given->is_string() : is_array && std::ranges::count(kLayoutKeys, row.name) > 0;
    if (is_layout) continue;
    for (const Json& one : row.is_list() && given->is_array() ? *given : Json::array({*given}))
      set_from_json(row, row.in(options), one);
    object.erase(given);
  }
  return options;
}

void refuse_unknown_options(const Json& object) {
  std::vector<std::string_view> names{"coords", "files", "name"};
  for (const auto& more : {option_names(option_table()), option_names(load_option_table())})
    names.insert(names.end(), more.begin(), more.end());
  names.insert(names.end(), {"floors", "links", "one_way"});
  for (const auto& [key, value] : object.items()) choose("option", key, names);
}

MapData map_of_array(int64_t rows, int64_t cols, std::span<const double> costs, ReadOptions reading) {
  if (reading.given.empty()) return std::move(*Inside::take(Map::from_costs(rows, cols, costs)));
  check_map_size(rows, cols);
  const auto number = [&](Cell cell) { return costs[cell.row() * cols + cell.col()]; };
  std::string bytes;
  write_npy_raster({static_cast<int>(rows), static_cast<int>(cols), number}, false,
                   [&](std::string_view piece) { bytes += piece; });
  Source source("", std::move(bytes));
  reading.values = reading.values.value_or(Values::kCosts);
  return read_map(source, reading);
}

/// JavaScript owns it from here on.
void hand_over(Field field, JsonWriter& json) {
  json.member("address", reinterpret_cast<uintptr_t>(new Field(std::move(field))));
}

/// Whether it has a route, and none of the keys that only some have.
bool is_bare(const Answer& answer) {
  return answer.found() && answer.link_steps.empty() && !answer.waypoints_cost && !answer.reopened;
}

bool are_alike(const Answer& one, const Answer& other) {
  return one.algo == other.algo && one.heuristic == other.heuristic && one.bound == other.bound &&
         std::ranges::equal(one.warnings, other.warnings, {}, &Notice::pattern, &Notice::pattern);
}

std::string in_plain_words(std::string_view option, std::string_view value) {
  if (option == "estimates") return "your estimates";
  if (option == "moves") return fmt::format("{} moves", value);
  if (option == "corners" && value == "always") return "with corners always cut";
  std::string words = fmt::format("{}{}{}", option, value.empty() ? "" : " ", value);
  std::ranges::replace(words, '_', ' ');
  return words;
}

StatsContext without_path(StatsContext context) {
  context.with_path = false;
  return context;
}

}  // namespace

std::unique_ptr<Finder> Finder::open(std::string_view request, std::string bytes, JsonWriter& json) {
  JsonDocument document = parse_json(request, {});
  Json& given = (*document)["options"];
  refuse_unknown_options(given);
  const bool is_array = document->contains("rows");
  ReadOptions reading = reading_of(take_load_options(given, is_array));
  reading.coords = static_cast<Coords>(read_choice("coords", (*document)["coords"].get<std::string>(), kCoordsNames));
  const Options options = options_in(given);
  if (options.jobs > 1 || !options.index.empty())
    throw Error(Code::kUnsupported,
                phrase("JavaScript has no `jobs` or `index`; drop it, and use workers for more cores"));
  const auto name = (*document)["name"].get<std::string>();
  Source source(name, std::move(bytes));
  MapData map = is_array ? map_of_array((*document)["rows"], (*document)["cols"], doubles_in(source.bytes()), reading)
                         : read_map(source, reading);
  map.name = name;
  if (is_array && !reading.values && map.grid.dearest() <= 1)
    map.blocked_hint = phrase("0 is a wall; if it is floor in this array, pass `legend=0=floor,else=wall`");
  add_json_layout(map, given, reading.coords);

  const TypedQuery marks{reading.coords};
  const StatsContext context(map, marks.coordinates(map), rules_of(options), json_wording());
  QueryDefaults defaults{marks.on(map), marks.has_start(map)};
  const Geometry& geometry = map.geometry();
  json.member("rows", geometry.rows).member("cols", geometry.cols).member("floors", geometry.floors);
  json.member("shifted", map.frame.first_x != 0 || map.frame.first_y != 0);
  if (defaults.has_start) write_point(json.key("start"), context.coordinates, defaults.query.start);
  write_points(json.key("goals"), context.coordinates, defaults.query.goals);
  write_warnings(json, context, map.warnings);
  return std::make_unique<Finder>(Inside::map(std::move(map)), in_cells(options, context.coordinates), context,
                                  std::move(defaults));
}

Finder::Finder(Map map, const Options& options, StatsContext context, QueryDefaults defaults)
    : finder_(std::move(map), options),
      lines_(finder_, context, defaults, false),
      pathless_lines_(finder_, without_path(std::move(context)), std::move(defaults), false) {
  scratch_.keeps_field = true;
  scratch_.progress = [](std::optional<int64_t> sum, int64_t bound) {
    return report_progress(sum ? static_cast<double>(*sum) : kUnreachable, static_cast<double>(bound));
  };
}

void Finder::read(std::string_view line, std::string_view numbers) {
  parse_query_line(line, {}, lines_.context().coordinates, lines_.defaults(), scratch_.line);
  if (numbers.empty()) return;
  Query* const query = std::get_if<Query>(&scratch_.line.asked);
  if (query == nullptr) throw Error(Code::kBadLine, phrase("`estimates` apply only to a route; leave them out"));
  query->estimates.assign(doubles_in(numbers).begin(), doubles_in(numbers).end());
}

const Query& Finder::read_route(std::string_view line, std::string_view numbers) {
  read(line, numbers);
  if (const Query* const query = std::get_if<Query>(&scratch_.line.asked)) return *query;
  throw Error(Code::kBadLine, "this is no query for a route; give a start and a goal");
}

bool Finder::has_plain_points() const {
  const Coordinates& coordinates = lines_.context().coordinates;
  return coordinates.coords() == Coords::kRowCol && !coordinates.has_floors();
}

void Finder::ask(std::string_view line, std::string_view numbers, JsonWriter& json) {
  read(line, numbers);
  const Query* const route = std::get_if<Query>(&scratch_.line.asked);
  const bool attaches_path = route != nullptr && route->estimates.empty() && has_plain_points();
  (attaches_path ? pathless_lines_ : lines_).answer_read(scratch_, json.begin_object());
  if (attaches_path) attach_numbers(scratch_.answer.path);
  if (std::optional<Field> field = std::exchange(scratch_.field, std::nullopt)) hand_over(std::move(*field), json);
  if (!scratch_.line.id.empty()) json.key("id").raw(scratch_.line.id);
  json.end_object();
}

const double* Finder::route(Cell start, Cell goal, JsonWriter& json) {
  Answer& answer = scratch_.answer;
  bare_.start = start;
  bare_.goals.assign(1, goal);
  finder_.route(bare_, answer);
  if (!is_bare(answer) || !is_bare(usual_) || !are_alike(answer, usual_) || lines_.context().has_metres) {
    write_stats(json.begin_object(), lines_.context(), answer);
    json.end_object();
    usual_ = answer;
    return nullptr;
  }
  const auto real = [](auto number) { return static_cast<double>(number); };
  numbers_ = {answer.cost,           real(answer.steps),     real(answer.turns),
              real(answer.expanded), real(answer.generated), real(answer.max_open),
              answer.prepare_us,     answer.search_us,       real(reinterpret_cast<uintptr_t>(answer.path.data()))};
  return numbers_.data();
}

void Finder::check(std::string_view line, std::string_view numbers) { finder_.check(read_route(line, numbers)); }

void Finder::overlay(std::string_view line, std::string_view numbers, JsonWriter& json) {
  const Query& query = read_route(line, numbers);
  json.value(draw_overlay(search_scene(trace_route(finder_, query, false), query, lines_.context()),
                          {.wording = json_wording()}));
}

void Finder::replay(std::string_view line, std::string_view numbers, JsonWriter& json) {
  StatsContext context = pathless_lines_.context();
  context.wording.option = in_plain_words;
  const Query bare;
  Scene scene(LockedEngine(Inside::of(finder_), bare).snapshot(), bare, context);
  json.begin_object();
  if (!line.empty()) read(line, numbers);
  const auto& asked = scratch_.line.asked;
  if (line.empty()) {
    scene.panels.emplace_back();
  } else if (const auto* const query = std::get_if<FieldQuery>(&asked)) {
    const Field field = finder_.field(*query);
    scene.add_field({field, *query, scene.map(), *scene.grid, context}, Inside::of(field).cost_range());
    hand_over(field, json);
    write_warnings(json, context, field.warnings());
  } else if (const auto* const team = std::get_if<Team>(&asked)) {
    const AgentsPlan plan = finder_.agents(team->query);
    scene = plan_scene(finder_, team->query, context, plan);
    write_plan(json, context, team->query, plan, {});
  } else {
    const auto& route = std::get<Query>(asked);
    TracedRoute traced = trace_route(finder_, route, true);
    write_stats(json, context, traced.answer);
    std::vector<std::string> words = outcome_in_words(context, route, traced.answer);
    if (traced.answer.found())
      words.insert(words.begin(), guarantee_in_words(traced.answer, traced.trace.doubt, scene.map(), context.wording));
    json.list("words", words);
    scene = search_scene(std::move(traced), route, context);
  }
  write_replay(json.key("replay"), scene,
               [](std::string_view bytes) { return fmt::format(R"({{"attachment":{}}})", attach(bytes)); });
  json.end_object();
}

void Finder::locate(std::string_view point, JsonWriter& json) const {
  const Coordinates& coordinates = lines_.context().coordinates;
  const Map map = finder_.map();
  json.begin_array();
  for (const Cell cell : coordinates.find_all(point_at_key(*parse_json(point, {}), "point", coordinates), "point")) {
    json.begin_object().member("number", cell.row() * map.cols() + cell.col()).member("cost", map.cost(cell));
    write_point(json.key("point"), coordinates, cell);
    json.end_object();
  }
  json.end_array();
}

void Finder::write_point_of(Cell cell, JsonWriter& json) const {
  write_point(json, lines_.context().coordinates, cell);
}

void Finder::write_map_as(std::string_view format_name, JsonWriter& json) const {
  constexpr std::array<std::string_view, 5> kTexts{"json", "ascii", "csv", "movingai", "asc"};
  const MapFormat& format = find_format(kTexts[read_choice("format", format_name, kTexts)]);
  const Map map = finder_.map();
  const std::string text = format.write(Inside::of(map));
  json.begin_object().member("text", text);
  write_warnings(json, lines_.context(), conversion_losses(Inside::of(map), format, text));
  json.end_object();
}

}  // namespace gridpath::js
