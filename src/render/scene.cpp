#include "render/scene.hpp"

#include <fmt/ranges.h>

#include <filesystem>
#include <set>

#include "planning/asks/asks.hpp"
#include "planning/inside.hpp"
#include "planning/options.hpp"
#include "render/advice.hpp"
#include "support/numbers.hpp"

namespace gridpath {
namespace {

std::string outcome_of(const Answer& answer) {
  const std::string expanded = grouped(answer.expanded);
  std::string cost = short_number(answer.cost);
  if (!answer.waypoints.empty())
    cost += fmt::format(" ({} at any angle)", short_number(answer.waypoints_cost.value_or(answer.cost)));
  switch (answer.status) {
    case Status::kFound: return fmt::format("cost {}, {} expanded", cost, expanded);
    case Status::kPartial: return fmt::format("partial, cost {}, {} expanded", cost, expanded);
    case Status::kBudget: return fmt::format("out of budget, cost {}, {} expanded", cost, expanded);
    case Status::kStartBlocked: return "start blocked";
    case Status::kGoalBlocked: return "goal blocked";
    case Status::kNoPath: break;
  }
  return fmt::format("no route, {} expanded", expanded);
}

std::string outcome_of(const AgentsPlan& plan) {
  if (!plan.found()) return plan.status == Status::kNoPath ? "there is no plan" : "no plan was found";
  const std::string quality =
      plan.guarantee == Guarantee::kOptimal ? "optimal" : "lower bound " + grouped(*plan.lower_bound);
  return fmt::format("sum of costs {} ({}), makespan {}", grouped(*plan.sum_of_costs), quality,
                     grouped(*plan.makespan));
}

std::string tuning_in_words(const Answer& answer) {
  std::vector<std::string> words;
  if (!answer.heuristic.empty()) words.push_back(fmt::format("heuristic {}", answer.heuristic));
  if (answer.weight > 1) words.push_back(fmt::format("weight {}", *answer.weight));
  if (!answer.ties.empty()) words.push_back(fmt::format("ties {}", answer.ties));
  if (!answer.order.empty()) words.push_back(fmt::format("order {}", answer.order));
  if (answer.reopened) words.emplace_back("reopen");
  words.push_back(fmt::format("guarantee: {}", name_of(answer.guarantee)));
  return fmt::format("{}", fmt::join(words, ", "));
}

void number_stops(Panel& panel) {
  constexpr size_t kMostListed = 24;
  const auto& legs = panel.trace.stops;
  std::vector<std::string> costs;
  for (size_t at = 0; at < legs.size(); ++at) {
    const auto badge = std::ranges::find_if(panel.badges, [&](const Badge& one) {
      return one.cell == legs[at].first && !one.stop && (one.symbol == Symbol::kVia || one.symbol == Symbol::kGoal);
    });
    if (badge != panel.badges.end()) badge->stop = at + 1;
    if (at < kMostListed) costs.push_back(short_number(legs[at].second));
  }
  if (!legs.empty())
    panel.notes.push_back(
        fmt::format("the legs cost {}{}", fmt::join(costs, ", "), legs.size() > kMostListed ? " and so on" : ""));
}

void add_warnings(std::span<const Notice> warnings, const Wording& wording, Panel& panel) {
  for (const Notice& warning : warnings) {
    const std::string text = warning.text(wording);
    if (std::ranges::count(panel.notes, text) == 0)
      panel.notes.push_back(warning.code == Code::kNoRoute ? text : "warning: " + text);
  }
}

void add_world_entries(const MapData& map, std::vector<LegendEntry>& entries) {
  const std::vector<LinkEnd> ends = link_ends_of(map);
  const auto add_if = [&](bool shown, Symbol symbol, const char* words) {
    if (shown) entries.push_back({symbol, words});
  };
  const auto has = [&](LinkEnd::Kind kind) { return std::ranges::count(ends, kind, &LinkEnd::kind) > 0; };
  add_if(has(LinkEnd::kEntrance), Symbol::kLink, "link, to the same letter");
  add_if(has(LinkEnd::kExitOnly), Symbol::kLinkExit, "end of a one-way link");
  add_if(has(LinkEnd::kClosed), Symbol::kShutLink, "shut link");
  const std::vector<ThinWall> thin_walls = thin_walls_of(map);
  add_if(std::ranges::count(thin_walls, false, &ThinWall::is_one_sided) > 0, Symbol::kThinWall, "thin wall");
  add_if(std::ranges::count(thin_walls, true, &ThinWall::is_one_sided) > 0, Symbol::kLedge,
         "ledge, crossed as it points");
  add_if(map.topography.barred != nullptr, Symbol::kOneWay, "one way");
  add_if(map.geometry().wrap != kNoWrap, Symbol::kWrap, "edge that wraps");
}

}  // namespace

TracedRoute trace_route(const Pathfinder& finder, const Query& query, bool in_detail) {
  const LockedEngine engine(Inside::of(finder), query, need_of(query));
  TracedRoute traced{{}, {.detailed = in_detail}, engine.snapshot()};
  ask_route(engine, query, traced.answer, &traced.trace);
  return traced;
}

std::pair<Field, Snapshot> field_on_snapshot(const Pathfinder& finder, const FieldQuery& query) {
  const LockedEngine engine(Inside::of(finder), query);
  return {ask_field(engine, query), engine.snapshot()};
}

std::vector<float> Panel::expansion_order(const Blocks& view) const {
  std::vector<float> order(view.blocks.size(), -1);
  const float step = 1 / static_cast<float>(std::max<size_t>(trace.expanded.size(), 2) - 1);
  for (size_t at = trace.expanded.size(); at-- > 0;)
    order[view.index(trace.expanded[at])] = static_cast<float>(at) * step;
  return order;
}

std::vector<Trace::Visit> Panel::tiles(size_t time) const {
  std::vector<Trace::Visit> firsts;
  std::set<Cell> corners;
  for (const Trace::Visit& visit : trace.visits) {
    if (visit.first_step < time && corners.insert(visit.window.corner).second) firsts.push_back(visit);
  }
  return firsts;
}

Scene::Scene(const Snapshot& snapshot, const Query& query, StatsContext naming)
    : whole_map(snapshot.map),
      grid(snapshot.grid),
      context(std::move(naming)),
      settings(settings_in_words(snapshot.options, query, map().geometry().is_hex())) {
  if (context.coordinates.coords() != Coords::kRowCol)
    settings.push_back(fmt::format("points in {} coordinates, distances in cells", context.coordinates.name()));
}

const MapData& Scene::map() const { return Inside::of(whole_map); }

void Scene::add_search(const Query& query, const Answer& answer, Trace trace) {
  scale = {Symbol::kScale, "last", "expanded first"};
  Panel& panel = panels.emplace_back(Panel{.label = std::string(answer.algo),
                                           .outcome = outcome_of(answer),
                                           .notes = {tuning_in_words(answer)},
                                           .trace = std::move(trace)});
  wants_scores = query.trace;
  panel.overestimated = answer.overestimated.value_or(std::vector<Cell>());
  panel.has_parents = !panel.trace.openings.empty() && find_solver(answer.algo).course == Course::kSteps;
  std::ranges::move(outcome_in_words(context, query, answer), std::back_inserter(panel.notes));
  if (!answer.path.empty())
    panel.tracks.push_back({Symbol::kRoute, answer.path, leaps_of(answer.path, answer.link_steps, map().geometry())});
  // Where the line is the answer, its cells are only for the overlay.
  if (!answer.line.empty() && answer.waypoints.empty()) panel.tracks.back().line = answer.line;
  if (!answer.waypoints.empty())
    panel.tracks.push_back({.symbol = Symbol::kWaypoints, .cells = {}, .line = answer.line});
  const auto add_badges = [&](Symbol symbol, std::span<const Cell> cells) {
    for (const Cell cell : cells) panel.badges.push_back({symbol, cell});
  };
  add_badges(Symbol::kAvoid, query.avoid);
  add_badges(Symbol::kVia, query.via);
  add_badges(Symbol::kGoal, query.goals);
  add_badges(Symbol::kStart, {&query.start, 1});
  number_stops(panel);
  add_warnings(answer.warnings, context.wording, panel);
  if (answer.explanation && answer.explanation->breach) add_badges(Symbol::kBreach, *answer.explanation->breach);
}

void Scene::add_field(const FieldReport& report, std::pair<double, double> range) {
  const char* const relation = report.by_goal ? "the nearest" : report.outward() ? "cost from the" : "cost to the";
  Panel& panel = panels.emplace_back(
      Panel{fmt::format("{} {}", relation, report.outward() ? "start" : "goal"),
            fmt::format("{} of {} open cells reached", grouped(report.field.reached()), grouped(grid->open_cells()))});
  for (const Cell cell : report.query.avoid) panel.badges.push_back({Symbol::kAvoid, cell});
  for (const Cell root : report.roots())
    panel.badges.push_back({report.outward() ? Symbol::kStart : Symbol::kGoal, root});
  scale = {Symbol::kScale, short_number(range.second),
           report.by_goal ? "number 0" : "cost " + short_number(range.first)};
}

void Scene::add_plan(const AgentsQuery& query, const AgentsPlan& plan) {
  is_plan = true;
  Panel& panel = panels.emplace_back(Panel{
      fmt::format("{} for {} agent{}", plan.algo, grouped(query.starts.size()), query.starts.size() == 1 ? "" : "s"),
      outcome_of(plan)});
  add_warnings(plan.warnings, context.wording, panel);
  for (size_t agent = 0; agent < plan.paths.size(); ++agent)
    panel.tracks.push_back(
        {Symbol::kRoute, plan.paths[agent], leaps_of(plan.paths[agent], {}, map().geometry()), agent});
  for (const Cell cell : query.avoid) panel.badges.push_back({Symbol::kAvoid, cell});
  for (size_t agent = 0; agent < query.goals.size(); ++agent)
    panel.badges.push_back({Symbol::kGoal, query.goals[agent], agent});
  for (size_t agent = 0; agent < query.starts.size(); ++agent)
    panel.badges.push_back({Symbol::kStart, query.starts[agent], agent});
}

std::vector<LegendEntry> Scene::legend(const Blocks& view, bool moving) const {
  std::vector<LegendEntry> entries;
  for (const auto& [symbol, words] : {std::pair(Symbol::kStart, is_plan && moving ? "agent" : "start"),
                                      {Symbol::kGoal, "goal"},
                                      {Symbol::kAvoid, "avoided"},
                                      {Symbol::kVia, "via"},
                                      {Symbol::kRoute, "route"},
                                      {Symbol::kWaypoints, "route at any angle"},
                                      {Symbol::kBreach, "breach"}}) {
    const auto shows = [wanted = symbol](const Panel& panel) {
      return std::ranges::count(panel.badges, wanted, &Badge::symbol) +
                 std::ranges::count(panel.tracks, wanted, &Track::symbol) >
             0;
    };
    if (std::ranges::any_of(panels, shows) || (fleet != nullptr && symbol == Symbol::kGoal))
      entries.push_back(
          {symbol, words, "", is_plan && symbol != Symbol::kAvoid ? std::optional<size_t>(0) : std::nullopt});
  }
  const auto sweeps = [](const Panel& panel) { return !panel.trace.visits.empty(); };
  const auto opens = [](const Panel& panel) { return !panel.trace.openings.empty(); };
  if ((moving || is_small(*grid)) && std::ranges::any_of(panels, opens))
    entries.push_back({Symbol::kOpen, "open list"});
  if (std::ranges::any_of(panels, [](const Panel& panel) { return !panel.overestimated.empty(); }))
    entries.push_back({Symbol::kOverestimate, "h is too high"});
  if (std::ranges::any_of(panels, sweeps)) entries.push_back({Symbol::kTile, "tile, numbered by its first visit"});
  if (scale) entries.push_back(*scale);
  const Grid& own = map().grid;
  if (own.open_cells() < own.cells()) entries.push_back({Symbol::kWalls, "wall"});
  if (std::ranges::any_of(view.blocks, [](const Blocks::Block& block) { return block.tight > 0; }))
    entries.push_back({Symbol::kTooTight, "closed to this unit"});
  if (!grid->uniform() || view.heights) {
    const auto [least, most] = view.heights.value_or(std::pair(grid->cheapest(), grid->dearest()));
    entries.push_back({Symbol::kGround, short_number(most),
                       fmt::format("{} {}",
                                   view.heights         ? "height"
                                   : grid.get() == &own ? "terrain cost"
                                                        : "cost to this unit",
                                   short_number(least))});
  }
  add_world_entries(map(), entries);
  return entries;
}

std::vector<std::string> Scene::footnotes() const {
  std::vector<std::string> lines{fmt::format("{}", fmt::join(settings, ", "))};
  std::vector<Cell> unlettered;
  for (const LinkEnd& end : link_ends_of(map())) {
    if (end.label == LinkEnd::kSeveral) unlettered.push_back(end.cell);
  }
  std::ranges::move(links_in_words(map(), context.coordinates, unlettered), std::back_inserter(lines));
  for (const Panel& panel : panels) {
    for (const std::string& note : panel.notes)
      lines.push_back(panels.size() > 1 ? fmt::format("{}: {}", panel.label, note) : note);
  }
  return lines;
}

/// A map that was made in memory has no path.
std::string Scene::map_title() const {
  return map().name.empty() ? "the map" : std::filesystem::path(map().name).filename().string();
}

Scene search_scene(TracedRoute traced, const Query& query, const StatsContext& context) {
  Scene scene(traced.snapshot, query, context);
  scene.add_search(query, traced.answer, std::move(traced.trace));
  return scene;
}

Scene plan_scene(const Pathfinder& finder, const AgentsQuery& query, const StatsContext& context,
                 const AgentsPlan& plan) {
  Scene scene(LockedEngine(Inside::of(finder), query).snapshot(), {}, context);
  const Options& given = Inside::of(finder).options();
  scene.settings =
      settings_in_words({.moves = 4, .radius = given.radius, .max_climb = given.max_climb, .max_drop = given.max_drop},
                        {}, scene.map().geometry().is_hex());
  if (given.radius > 0) scene.settings[1] += " cells";
  scene.settings.push_back(fmt::format("time limit {} s, seed {}", query.time_limit, query.seed));
  scene.add_plan(query, plan);
  return scene;
}

}  // namespace gridpath
