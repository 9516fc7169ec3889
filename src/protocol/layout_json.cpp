#include "protocol/layout_json.hpp"

#include <utility>

#include "planning/layout.hpp"
#include "support/option_table.hpp"

namespace gridpath {
namespace {

std::string_view example_point(const Coordinates& coordinates) {
  return coordinates.has_floors() ? "[0, 2, 5]" : "[2, 5]";
}

Error unusable_key(std::string_view key, const Json& value, std::string_view wanted) {
  return {Code::kBadValue,
          fmt::format(R"("{}" cannot be {}; give {})", key,
                      value.is_binary() ? "so many numbers" : quote(value.dump(-1, ' ', true)), wanted),
          {{"option", std::string(key)}}};
}

Cell cell_in(const Json& point, std::string_view key, std::string_view what, const Coordinates& coordinates) {
  if (const auto typed = point_in(point, coordinates)) return coordinates.find(*typed, what);
  throw unusable_key(key, point, fmt::format("a point, such as {}", example_point(coordinates)));
}

void add_rows(const Json& list, std::string_view key, CellNumbers& found, bool is_row = false) {
  constexpr std::string_view kWanted = "a number for each cell, as rows of equal length such as [[2, 1], [1, 0]]";
  if (!list.is_array() || list.empty()) throw unusable_key(key, list, kWanted);
  const bool has_rows = list.front().is_array();
  if (is_row && !has_rows && std::exchange(found.cols, list.size()) != list.size() && !found.numbers.empty())
    throw unusable_key(key, list, kWanted);
  for (const Json& item : list) {
    if (has_rows) {
      add_rows(item, key, found, true);
    } else if (item.is_number() || item.is_null()) {
      found.numbers.push_back(item.is_null() ? NAN : item.get<double>());
    } else {
      throw unusable_key(key, list, kWanted);
    }
  }
}

std::vector<OneWay> read_arrows(const Json& object, const Coordinates& coordinates) {
  const std::string wanted =
      fmt::format(R"(the cells for each direction, such as {{"right": [{}]}})", example_point(coordinates));
  if (!object.is_object()) throw unusable_key("one_way", object, wanted);
  std::vector<OneWay> arrows;
  for (const auto& [direction, points] : object.items()) {
    if (!points.is_array()) throw unusable_key("one_way", object, wanted);
    for (const Json& point : points)
      arrows.push_back({cell_in(point, "one_way", "one-way cell", coordinates), direction});
  }
  return arrows;
}

}  // namespace

std::optional<TypedPoint> point_in(const Json& point, const Coordinates& coordinates) {
  if (point.is_string() && coordinates.frame().names) return point.get<std::string>();
  std::array<double, 3> numbers{};
  if (!point.is_array() || point.size() > numbers.size()) return std::nullopt;
  for (size_t at = 0; at < point.size(); ++at) numbers[at] = point[at].is_number() ? point[at].get<double>() : NAN;
  return point_of_numbers(std::span(numbers).first(point.size()));
}

Link read_link(const Json& entry, const Coordinates& coordinates) {
  constexpr std::array<std::string_view, 4> kKeys{"from", "to", "cost", "both"};
  if (entry.is_object()) {
    for (const auto& [key, value] : entry.items()) choose("key of a link", key, kKeys);
  }
  if (!entry.contains("from") || !entry.contains("to")) {
    throw Error(Code::kBadValue, fmt::format(R"(a link needs two ends; write it as {{"from": {0}, "to": {0}}})",
                                             example_point(coordinates)));
  }
  const Json cost = entry.value("cost", Json(1));
  const Json both = entry.value("both", Json(false));
  if (cost != "wall" && !cost.is_number()) throw unusable_key("cost", cost, R"(a number, 0 or more, or "wall")");
  if (!both.is_boolean()) throw unusable_key("both", both, "true or false");
  return {cell_in(entry["from"], "from", "link's start", coordinates),
          cell_in(entry["to"], "to", "link's end", coordinates), cost.is_number() ? cost.get<double>() : HUGE_VAL,
          both.get<bool>()};
}

std::vector<Link> read_links(const Json& list, const Coordinates& coordinates) {
  if (!list.is_array()) throw unusable_key("links", list, "a list of links");
  check_link_count(list.size());
  std::vector<Link> links;
  for (const Json& entry : list) links.push_back(read_link(entry, coordinates));
  return links;
}

CellNumbers cell_numbers_in(const Json& list, std::string_view key) {
  CellNumbers found;
  add_rows(list, key, found);
  return found;
}

Link parse_link(std::string_view text, const Coordinates& coordinates) {
  std::vector<std::string_view> parts = split(text, ':');
  const bool both = parts.size() > 2 && trim(parts.back()) == "both";
  if (both) parts.pop_back();
  const auto cost = parts.size() == 2 ? 1 : trim(parts.back()) == "wall" ? HUGE_VAL : parse_number(trim(parts.back()));
  if (parts.size() < 2 || parts.size() > 3 || !cost) {
    throw Error(
        Code::kBadValue,
        phrase("`link` cannot be {0}; give its two ends and, if you like, a cost and both: {1}3,4:{1}8,2:5:both",
               quote(text), coordinates.has_floors() ? "0," : ""),
        {{"option", "link"}, {"value", std::string(text)}});
  }
  const auto end = [&](size_t at, std::string_view what) {
    return coordinates.find(parse_point(parts[at], what), what);
  };
  return {end(0, "link's start"), end(1, "link's end"), *cost, both};
}

void read_placement(const Json& object, Layout& layout) {
  if (const Json transform = object.value("transform", Json()); !transform.is_null()) {
    if (!transform.is_array() || transform.empty() ||
        !std::all_of(transform.begin(), transform.end(), [](const Json& one) { return one.is_number(); }))
      throw unusable_key("transform", transform, "six numbers, such as [30, 0, 500000, 0, -30, 4100000]");
    for (const Json& number : transform) layout.transform.push_back(number.get<double>());
  }
  if (const Json crs = object.value("crs", Json()); !crs.is_null())
    layout.crs = crs.is_string() ? crs.get<std::string>() : crs.dump(-1, ' ', true);
}

void add_json_layout(MapData& map, const Json& object, Coords coords, Layout layout) {
  const auto given = [&](const char* key) { return object.contains(key) && !object[key].is_null(); };
  if (given("floors")) {
    const Json& floors = object["floors"];
    const std::string text = floors.is_number() ? fmt::format("{}", floors.get<double>()) : floors.dump(-1, ' ', true);
    layout.floors = static_cast<int>(read_integer("floors", text, 1, kMostFloors));
  }
  for (const auto& [key, text] : {std::pair("hex", &layout.hex), std::pair("wrap", &layout.wrap)}) {
    if (given(key)) *text = object[key].is_string() ? object[key].get<std::string>() : object[key].dump(-1, ' ', true);
  }
  if (given("heights")) {
    layout.heights =
        in_shape_of_map(cell_numbers_in(object["heights"], "heights"), "heights", map.grid.rows(), map.grid.cols());
  }
  read_placement(object, layout);
  // Points can be read only once the floors are known.
  add_layout(map, layout);
  const Coordinates coordinates = map.coordinates(coords);
  add_layout(map,
             {.links = given("links") ? read_links(object["links"], coordinates) : std::vector<Link>(),
              .one_way = given("one_way") ? read_arrows(object["one_way"], coordinates) : std::vector<OneWay>()},
             coords);
}

std::string point_as_json(Cell cell, const MapData& map) {
  return fmt::format("[{}]", Coordinates(map.geometry(), {}, Coords::kRowCol).describe(cell, ", "));
}

std::string link_as_json(const Link& link, const MapData& map) {
  return fmt::format(R"({{"from": {}, "to": {}, "cost": {}{}}})", point_as_json(link.from, map),
                     point_as_json(link.to, map), link.cost == HUGE_VAL ? R"("wall")" : fmt::to_string(link.cost),
                     link.both ? R"(, "both": true)" : "");
}

}  // namespace gridpath
