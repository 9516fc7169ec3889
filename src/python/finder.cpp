#include "python/finder.hpp"

#include "formats/layers.hpp"
#include "planning/engine/fitted_map.hpp"
#include "planning/inside.hpp"
#include "planning/options.hpp"
#include "protocol/judgement_json.hpp"
#include "protocol/layout_json.hpp"
#include "python/arrays.hpp"
#include "python/released.hpp"

namespace gridpath::python {

namespace nb = nanobind;

namespace {

std::optional<std::array<Cell, 2>> maze_ends_of(const MapData& map) {
  const Grid& grid = map.grid;
  if (!map.is_bare_array || grid.dearest() != 3 || grid.open_cells() == grid.cells()) return std::nullopt;
  std::array<std::optional<Cell>, 2> ends;
  for (size_t at = 0; at < grid.index_count(); ++at) {
    const double cost = grid.cost_at(at);
    if (cost == kWall || cost == 1) continue;
    if ((cost != 2 && cost != 3) || std::exchange(ends[cost == 2 ? 0 : 1], grid.cell_at(at))) return std::nullopt;
  }
  return ends[0] && ends[1] ? std::optional(std::array{*ends[0], *ends[1]}) : std::nullopt;
}

}  // namespace

Finder::Finder(const Map& map, const Keywords& keywords)
    : context_(Inside::of(map), keywords.query.coordinates(Inside::of(map)), rules_of(keywords.options),
               python_wording()),
      options_(in_cells(keywords.options, context_.coordinates)) {
  apply_settings(keywords.query.settings, context_.coordinates, defaults_);
  context_.with_path = false;
  context_.with_expanded_cells = false;
  context_.wording.cell = [points = context_.coordinates](Cell cell) {
    return fmt::format("({})", points.describe(cell, ", "));
  };
  maze_ends_ = maze_ends_of(Inside::of(map));
  note(map.warnings());
  if (options_.radius > 0 && !footprint_of(options_, context_.coordinates.geometry()).keeps_clear()) {
    told_.insert(radius_changes_nothing(false).pattern);
    news_.push_back(
        radius_changes_nothing(context_.coordinates.frame().world && keywords.query.coords != Coords::kWorld));
  }
  const Released from_python;
  finder_.emplace(map, options_);
}

TypedQuery Finder::typed_query(nb::handle start, nb::handle goal, nb::handle keywords) const {
  TypedQuery typed{context_.coordinates.coords(), settings_of<Query>(keywords)};
  typed.settings.reserve(typed.settings.size() + 2);
  if (!start.is_none()) typed.settings.push_back({"start", {}, {point_of(start, "start")}});
  if (!goal.is_none()) typed.settings.push_back({"goal", {}, points_of(goal, "goal")});
  if (!goal.is_none() && typed.settings.back().points.empty())
    throw Error(Code::kMissingPoint, "the list of goals is empty; give at least one", {{"point", "goal"}});
  return typed;
}

Query Finder::query_with(std::span<const Setting> settings) const {
  Query query = defaults_;
  apply_settings(settings, context_.coordinates, query);
  return query;
}

Query Finder::query(nb::handle start, nb::handle goal, nb::handle keywords) const {
  TypedQuery typed = typed_query(start, goal, keywords);
  std::vector<Cell> area;
  for (Setting& setting : typed.settings) {
    if (setting.name != "start" || !std::holds_alternative<Mask>(setting.points.front())) continue;
    area = context_.coordinates.find_all(setting.points.front(), "start");
    if (area.empty())
      throw Error(Code::kMissingPoint, "the mask for the start marks no cell; mark some", {{"point", "start"}});
    setting.points.front() =
        Mask{std::get<Mask>(setting.points.front()).rows, std::get<Mask>(setting.points.front()).cols,
             std::make_shared<const std::vector<Cell>>(1, area.front())};
  }
  Query query = query_with(typed.settings);
  if (start.is_none() || goal.is_none()) {
    const Map marked = map();
    typed.require_start(Inside::of(marked));
    typed.require_goal(Inside::of(marked));
    if (start.is_none()) query.start = marked.start().value();
    if (goal.is_none()) query.goals = marked.goals();
  }
  if (area.size() > 1) query.start = cheapest_start(area, query);
  return query;
}

/// By the field toward the first place that the route has to reach.
Cell Finder::cheapest_start(std::span<const Cell> area, const Query& query) const {
  if (options_.turn_cost > 0 || query.any_order || query.all_goals || query.nearest) {
    throw Error(
        Code::kUnsupported,
        phrase(
            "an area as the start does not support `turn_cost`, `any_order`, `all_goals` or `nearest`; give one point"),
        {{"point", "start"}});
  }
  FieldQuery toward{query.goals,     query.within,  {},          kUnreachable,    query.radius,
                    query.unit_size, query.terrain, query.avoid, query.goal_costs};
  if (!query.via.empty())
    toward = {{query.via.front()}, 0, {}, kUnreachable, query.radius, query.unit_size, query.terrain, query.avoid};
  const Map now = map();
  const Released from_python;
  const Field field = finder_.value().field(toward);
  return std::ranges::min(area, {}, [&](Cell cell) { return std::pair(field.cost(cell), now.cost(cell) == kWall); });
}

template <class AnyQuery>
AnyQuery Finder::query_from(nb::handle keywords, const Query& defaults) {
  std::vector<Notice> warnings;
  auto query = make_query<AnyQuery>(defaults, settings_of<AnyQuery>(keywords), context_.coordinates, warnings);
  note(warnings);
  return query;
}

std::vector<Cell> Finder::cells(nb::handle points, std::string_view what) const {
  // There may be one for every cell of the map.
  const Coordinates& coordinates = context_.coordinates;
  if (coordinates.coords() == Coords::kRowCol && !coordinates.has_floors() && PyObject_CheckBuffer(points.ptr()) != 0 &&
      nb::getattr(points, "dtype", nb::none()).equal(nb::str("int64"))) {
    if (auto all = Array(points, PyBUF_RECORDS_RO).as_cells(coordinates.geometry())) return std::move(*all);
  }
  std::vector<Cell> found;
  for (const TypedPoint& point : points_of(points, what))
    std::ranges::copy(context_.coordinates.find_all(point, what), std::back_inserter(found));
  return found;
}

void Finder::refuse_maze(const Query& query) const {
  if (!maze_ends_ || edits_begun_ > 0 || query.goals.size() != 1 ||
      !std::ranges::is_permutation(*maze_ends_, std::array{query.start, query.goals.front()}))
    return;
  throw Error(
      Code::kAmbiguousMap,
      phrase("the route's ends are the array's only 2 and 3, as in a maze whose floor is 0 and whose walls are 1, "
             "but here 0 is a wall; pass `values=walls` for such a maze, or `values=costs`"));
}

RouteReply Finder::route(Query query) {
  refuse_maze(query);
  RouteReply reply{std::move(query), {}, edits_ended_};
  {
    const Released from_python;
    finder_.value().route(reply.query, reply.result);
  }
  note(reply.result.warnings);
  return reply;
}

std::vector<RouteReply> Finder::routes(std::vector<Query> queries, unsigned jobs) {
  for (const Query& query : queries) refuse_maze(query);
  const uint64_t edits = edits_ended_;
  std::vector<Answer> answers = released([&] { return finder_.value().routes(queries, jobs); });
  std::vector<RouteReply> replies;
  replies.reserve(queries.size());
  for (size_t at = 0; at < queries.size(); ++at) {
    note(answers[at].warnings);
    replies.push_back({std::move(queries[at]), std::move(answers[at]), edits});
  }
  return replies;
}

FieldQuery Finder::field_query(nb::handle keywords) {
  Query defaults = defaults_;
  defaults.goals = map().goals();
  return query_from<FieldQuery>(keywords, defaults);
}

FieldReply Finder::field(nb::handle keywords) {
  FieldQuery query = field_query(keywords);
  const uint64_t edits = edits_ended_;
  const Field field = released([&] { return finder_.value().field(query); });
  note(field.warnings());
  return {std::move(query), field, edits};
}

BegunRoute Finder::begin(Query query) {
  refuse_maze(query);
  return {query, released([&] { return finder_.value().begin(query); })};
}

BegunField Finder::begin_field(nb::handle keywords) {
  const FieldQuery query = field_query(keywords);
  return {query, released([&] { return finder_.value().begin(query); })};
}

template <class Asked, class Result>
std::optional<Reply<Asked, Result>> Finder::advance(Begun<Asked, Result>& begun, double milliseconds) {
  const uint64_t edits = edits_ended_;
  std::optional<Result> result = released([&] {
    const std::lock_guard lock(*begun.mutex);
    return begun.search.advance(milliseconds);
  });
  if (!result) return std::nullopt;
  note(std::invoke(&Result::warnings, *result));
  return Reply<Asked, Result>{begun.query, std::move(*result), edits};
}
template std::optional<RouteReply> Finder::advance(BegunRoute&, double);
template std::optional<FieldReply> Finder::advance(BegunField&, double);

nb::object Finder::sight(nb::handle from, double range) {
  const Coordinates& coordinates = context_.coordinates;
  const Cell cell = coordinates.find(point_of(from, "from_"), "viewpoint");
  const double cells = range < kUnreachable ? coordinates.to_cells(range) : range;
  const Sight seen = released([&] { return finder_.value().sight(cell, cells); });
  note(seen.warnings);
  return array_of_points(seen.cells, coordinates);
}

CostMatrix Finder::matrix(nb::handle keywords) { return ask(query_from<MatrixQuery>(keywords, defaults_)); }

CostMatrix Finder::matrix_of_areas(nb::handle sources, nb::handle targets, nb::handle keywords) {
  auto query = query_from<MatrixQuery>(keywords, defaults_);
  for (const TypedPoint& area : points_of(sources, "sources"))
    query.source_areas.push_back(context_.coordinates.find_all(area, "source"));
  for (const TypedPoint& area : points_of(targets, "targets"))
    query.target_areas.push_back(context_.coordinates.find_all(area, "target"));
  return ask(query);
}

CostMatrix Finder::matrix_of_zones(const std::string& path, const std::optional<std::string>& bytes,
                                   nb::handle keywords) {
  auto query = query_from<MatrixQuery>(keywords, defaults_);
  const Map now = map();
  std::vector<Notice> warnings;
  for (auto& [value, cells] : released(
           [&] { return read_zones(bytes ? Source(path, *bytes) : Source::read(path), Inside::of(now), warnings); }))
    query.source_areas.push_back(std::move(cells));
  query.target_areas = query.source_areas;
  note(warnings);
  return ask(query);
}

CostMatrix Finder::ask(const MatrixQuery& query) {
  CostMatrix costs = released([&] { return finder_.value().matrix(query); });
  note(costs.warnings);
  return costs;
}

/// Ctrl-C ends the improving of a plan, and is spent on that.
PlanReply Finder::agents(nb::handle starts, nb::handle goals, nb::handle keywords) {
  PlanReply reply{query_from<AgentsQuery>(keywords, defaults_), {}, edits_ended_};
  reply.query.starts = cells(starts, "start");
  reply.query.goals = cells(goals, "goal");
  bool was_signalled = false;
  {
    Released from_python;
    const Interruption unheeded({});
    reply.result = finder_.value().agents(reply.query, [&](std::optional<int64_t> /*cost*/, int64_t /*bound*/) {
      return !(was_signalled = from_python.is_signalled());
    });
  }
  note(reply.result.warnings);
  if (!was_signalled) return reply;
  if (!reply.result.found() || PyErr_ExceptionMatches(PyExc_KeyboardInterrupt) == 0) throw Signalled();
  PyErr_Clear();
  news_.push_back({Code::kLoss, "Ctrl-C ended the search; this is the best plan that it had"});
  return reply;
}

Fleet Finder::fleet(nb::handle starts, bool record, nb::handle keywords) {
  auto query = query_from<FleetQuery>(keywords, defaults_);
  query.starts = cells(starts, "start");
  query.record = record;
  return released([&] { return finder_.value().fleet(query); });
}

std::string Finder::judge(nb::handle path, nb::handle start, nb::handle goal, nb::handle keywords, bool is_line) {
  std::vector<Cell> route;
  std::vector<Waypoint> line;
  if (!path.is_none()) {
    for (const TypedPoint& point : points_of(path, "path")) {
      const Point* const numbers = is_line ? std::get_if<Point>(&point) : nullptr;
      if (is_line && numbers == nullptr)
        throw Error(Code::kBadValue, "a waypoint is two numbers; give a list of those");
      route.push_back(is_line ? cell_of(line.emplace_back(context_.coordinates.to_waypoint(*numbers)))
                              : context_.coordinates.find_even_off_map(point, "path"));
    }
  }
  const TypedQuery typed = typed_query(start, goal, keywords);
  const Map marked = map();
  if (route.empty()) typed.require_start(Inside::of(marked));
  if (route.empty()) typed.require_goal(Inside::of(marked));
  Query query = query_with(typed.settings);
  if (start.is_none()) query.start = typed.has_start(Inside::of(marked)) ? marked.start().value() : route.front();
  if (goal.is_none()) query.goals = marked.goals();
  if (query.goals.empty()) query.goals = {route.back()};
  const Judgement judgement =
      released([&] { return is_line ? finder_.value().judge_line(query, line) : finder_.value().judge(query, route); });
  note(judgement.warnings);
  std::string text;
  JsonWriter json(text);
  write_judgement(json.begin_object(), context_, judgement);
  json.end_object();
  return text;
}

void Finder::set(std::span<const Cell> cells, std::span<const double> costs) {
  if (costs.size() != 1 && costs.size() != cells.size()) {
    throw Error(Code::kBadValue, fmt::format("there are {} for {}; give one, or one for each",
                                             counted(costs.size(), "cost"), counted(cells.size(), "cell")));
  }
  std::vector<Edit> edits(cells.size());
  for (size_t at = 0; at < cells.size(); ++at) {
    const double cost = costs[costs.size() == 1 ? 0 : at];
    edits[at] = {cells[at], std::isnan(cost) ? kWall : cost};
  }
  edit(edits, {});
}

void Finder::set_links(std::string_view json) { edit({}, read_links(*parse_json(json, {}), context_.coordinates)); }

void Finder::edit(std::span<const Edit> cells, std::span<const Link> links) {
  const Released from_python;
  ++edits_begun_;
  try {
    Inside::of(finder_.value()).edit(cells, links);
  } catch (...) {
    --edits_begun_;
    throw;
  }
  ++edits_ended_;
}

void Finder::prepare() {
  const Released from_python;
  finder_.value().prepare();
}

Map Finder::map() const {
  return finder_ ? released([&] { return finder_->map(); }) : *last_map_;
}

/// Someone who keeps a thousand answers for one array should not keep a thousand copies of it.
void Finder::retire() {
  static std::weak_ptr<const Map> latest;
  const Map own = map();
  finder_.reset();
  // Comparing takes time, so the first few are let be.
  constexpr long kFewKept = 4;
  static const auto kRetirees = std::make_shared<bool>();
  retiree_ = kRetirees;
  if (retiree_.use_count() > kFewKept) last_map_ = latest.lock();
  const auto is_same = [](const MapData& one, const MapData& other) {
    const auto is_bare = [](const MapData& map) { return map.world({.climb_cost = 1}).is_plain() && !map.frame.world; };
    return one.name == other.name && is_bare(one) && is_bare(other) && one.grid.is_copy_of(other.grid);
  };
  if (last_map_ && is_same(Inside::of(*last_map_), Inside::of(own))) return;
  latest = last_map_ = std::make_shared<const Map>(own);
}

void Finder::note(std::span<const Notice> warnings) {
  for (const Notice& warning : warnings) {
    if (warning.code == Code::kBlocked || warning.code == Code::kNoRoute || told_.insert(warning.pattern).second)
      news_.push_back(warning);
  }
}

}  // namespace gridpath::python
