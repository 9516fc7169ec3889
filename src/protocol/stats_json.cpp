#include "protocol/stats_json.hpp"

#include <cmath>
#include <cstring>

namespace gridpath {
namespace {

/// Routes are most of a batch's output, so their numbers come from a table: up to five digits, then the length.
class Numerals {
 public:
  Numerals() {
    for (size_t number = 0; number < small_.size(); ++number) {
      const std::string digits = std::to_string(number);
      std::ranges::copy(digits, small_[number].begin());
      small_[number].back() = static_cast<char>(digits.size());
    }
  }

  /// May write past the number's end, by less than eight bytes.
  char* write(char* out, int number) const {
    if (number < static_cast<int>(small_.size())) [[likely]] {
      std::memcpy(out, small_[number].data(), 8);
      return out + small_[number].back();
    }
    out = write(out, number / 10);
    *out = static_cast<char>('0' + number % 10);
    return out + 1;
  }

 private:
  std::array<std::array<char, 8>, 1024> small_{};
};

void append_cells(std::string& out, std::span<const Cell> cells) {
  constexpr size_t kMostBytesACell = 14;
  static const Numerals kNumerals;
  const size_t before = out.size();
  out.resize(before + cells.size() * kMostBytesACell + 16);
  char* end = &out[before];
  *end++ = '[';
  for (const Cell cell : cells) {
    *end++ = '[';
    end = kNumerals.write(end, cell.row());
    *end++ = ',';
    end = kNumerals.write(end, cell.col());
    *end++ = ']';
    *end++ = ',';
  }
  end -= cells.empty() ? 0 : 1;
  *end++ = ']';
  out.resize(end - out.data());
}

template <class T>
std::optional<T> only_if(bool condition, const T& value) {
  return condition ? std::optional(value) : std::nullopt;
}

/// Searches round their steps a little, which would show in more than nine digits.
void write_trace(JsonWriter& json, const Coordinates& coordinates, std::span<const TraceStep> steps) {
  const auto begin_node = [&](const OpenNode& node) {
    write_point(json.begin_object().key("cell"), coordinates, node.cell);
    for (const auto& [key, score] : {std::pair("g", node.g), {"h", node.h}, {"f", node.f}})
      json.key(key).raw(std::isfinite(score) ? fmt::format("{:.9g}", score) : "null");
  };
  json.key("trace").begin_array();
  for (const TraceStep& step : steps) {
    begin_node({step.cell, step.g, step.h, step.f});
    if (step.open) {
      json.key("open").begin_array();
      for (const OpenNode& node : *step.open) {
        begin_node(node);
        json.end_object();
      }
      json.end_array();
    }
    json.end_object();
  }
  json.end_array();
}

void write_explanation(JsonWriter& json, const StatsContext& context, const Explanation& why) {
  const Coordinates& coordinates = context.coordinates;
  if (why.breach) {
    write_points(json.key("breach"), coordinates, *why.breach);
    json.member("breach_is_fewest", why.breach_is_fewest).member("breach_ignores_radius", why.breach_ignores_radius);
  }
  if (!why.blocked_by.empty()) json.list("blocked_by", why.blocked_by);
  if (why.corners_always_would_do) json.member("corners_always_would_do", why.corners_always_would_do);
  if (why.tightest_clearance) json.member("max_radius", largest_radius(coordinates, *why.tightest_clearance));
  if (why.optimal_cost) json.member("optimal_cost", why.optimal_cost);
  if (why.excess) json.member("excess", why.excess);
  if (!why.excess && !why.excess_cause) return;
  json.key("excess_cause");
  why.excess_cause ? json.value(why.excess_cause->text(context.wording)) : json.value(std::nullopt);
}

}  // namespace

StatsContext::StatsContext(const MapData& map, const Coordinates& points, const Rules& moving, Wording option_wording)
    : map_name(map.name),
      walls(map.grid.cells() - map.grid.open_cells()),
      coordinates(points),
      rules(map.geometry().is_hex() ? moving.for_hexagons() : moving),
      has_metres(map.topography.metres != nullptr),
      wording(std::move(option_wording)) {
  wording.cell = [points](Cell cell) { return points.describe(cell); };
}

void write_warnings(JsonWriter& json, const StatsContext& context, std::span<const Notice> warnings) {
  json.key("warnings").begin_array();
  for (const Notice& warning : warnings) json.value(warning.text(context.wording));
  json.end_array();
}

void write_point(JsonWriter& json, const Coordinates& coordinates, Cell cell) {
  const auto [first, second] = coordinates.to_point(cell);
  JsonWriter inner(json.begin_value());
  inner.begin_array();
  if (coordinates.has_floors()) inner.value(coordinates.geometry().floor_of(cell));
  inner.value(first).value(second).end_array();
}

void write_points(JsonWriter& json, const Coordinates& coordinates, std::span<const Cell> cells) {
  if (coordinates.coords() == Coords::kRowCol && !coordinates.has_floors())
    return append_cells(json.begin_value(), cells);
  JsonWriter inner(json.begin_value());
  inner.begin_array();
  for (const Cell cell : cells) write_point(inner, coordinates, cell);
  inner.end_array();
}

void write_sight(JsonWriter& json, const StatsContext& context, Cell from, const Sight& sight) {
  write_map(json, context);
  write_point(json.member("status", "sight").member("coords", context.coordinates.name()).key("from"),
              context.coordinates, from);
  write_warnings(json.member("visible", sight.cells.size()), context, sight.warnings);
  write_points(json.key("cells"), context.coordinates, sight.cells);
}

double largest_radius(const Coordinates& coordinates, double tightest_clearance) {
  const double limit = tightest_clearance / coordinates.to_cells(1);
  const double steps = scale_for_four_digits(limit);
  return (std::ceil(limit * steps - 1e-4) - 1) / steps;
}

void write_map(JsonWriter& json, const StatsContext& context) {
  const Geometry& geometry = context.coordinates.geometry();
  json.member("schema", kStatsSchema).member("map", context.map_name);
  json.member("rows", geometry.rows).member("cols", geometry.cols).member("walls", context.walls);
  if (geometry.floors > 1) json.member("floors", geometry.floors);
  if (geometry.is_hex()) json.member("hex", geometry.hex_name());
  if (geometry.wrap != kNoWrap) json.member("wrap", geometry.wrap_name());
}

void write_setting(JsonWriter& json, const StatsContext& context) {
  const Rules& rules = context.rules;
  write_map(json, context);
  json.member("moves", rules.moves).member("diagonal_cost", rules.diagonal_cost);
  json.member("corners", kCornerNames[static_cast<size_t>(rules.corners)]).member("coords", context.coordinates.name());
  if (rules.turn_cost > 0) json.member("turn_cost", rules.turn_cost);
  if (rules.mean_cost) json.member("step_cost", "mean");
  if (rules.per_metre) json.member("cost_per", "metre");
  if (rules.walks) json.member("walk", "tobler");
}

void write_stats(JsonWriter& json, const StatsContext& context, const Answer& answer) {
  const Coordinates& coordinates = context.coordinates;
  const bool routed = !answer.path.empty();
  write_setting(json, context);
  json.member("algo", answer.algo).member("heuristic", only_if(!answer.heuristic.empty(), answer.heuristic));
  json.member("weight", answer.weight).member("ties", only_if(!answer.ties.empty(), answer.ties));
  if (!answer.order.empty()) json.member("order", answer.order);
  write_point(json.key("start"), coordinates, answer.start);
  write_point(json.key("goal"), coordinates, answer.goal);
  json.member("status", name_of(answer.status));
  json.member("guarantee", name_of(answer.guarantee)).member("bound", answer.bound);
  json.member("cost", only_if(routed, answer.cost));
  if (context.has_metres) json.member("length_m", rounded(answer.length_m.value_or(NAN)));
  json.member("steps", only_if(routed, answer.steps)).member("turns", only_if(routed, answer.turns));
  if (!answer.link_steps.empty()) json.list("link_steps", answer.link_steps);
  if (answer.escape_steps > 0) json.member("escape_steps", answer.escape_steps);
  if (!answer.via_order.empty()) json.list("via_order", answer.via_order);
  if (!answer.goal_order.empty()) json.list("goal_order", answer.goal_order);
  if (!answer.unreachable.empty()) write_points(json.key("unreachable"), coordinates, answer.unreachable);
  json.member("expanded", answer.expanded).member("generated", answer.generated).member("max_open", answer.max_open);
  if (answer.reopened) json.member("reopened", answer.reopened);
  json.member("prepare_us", std::round(answer.prepare_us * 1e3) / 1e3).member("search_us", answer.search_us);
  if (answer.explanation) write_explanation(json, context, *answer.explanation);
  write_warnings(json, context, answer.warnings);
  if (answer.waypoints_cost) {
    json.member("waypoints_cost", answer.waypoints_cost);
    if (context.has_metres) json.member("waypoints_length_m", rounded(answer.waypoints_length_m.value_or(NAN)));
    JsonWriter points(json.key("waypoints").begin_value());
    points.begin_array();
    for (const Point& waypoint : answer.line) {
      const auto [first, second] = coordinates.of_waypoint(waypoint);
      points.begin_array().value(first).value(second).end_array();
    }
    points.end_array();
  }
  if (answer.overestimated) {
    json.member("admissible", answer.overestimated->empty()).member("consistent", answer.consistent);
    if (context.with_path) write_points(json.key("overestimated"), coordinates, *answer.overestimated);
  }
  if (answer.trace) write_trace(json, coordinates, *answer.trace);
  if (context.with_expanded_cells && !answer.expanded_cells.empty())
    write_points(json.key("expanded_cells"), coordinates, answer.expanded_cells);
  if (context.with_path) write_points(json.key("path"), coordinates, answer.path);
}

}  // namespace gridpath
