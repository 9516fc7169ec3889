#include "python/maps.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "formats/load_options.hpp"
#include "formats/map_formats.hpp"
#include "planning/inside.hpp"
#include "planning/layout.hpp"
#include "planning/placement.hpp"
#include "protocol/layout_json.hpp"
#include "python/arrays.hpp"
#include "python/keywords.hpp"
#include "python/released.hpp"

namespace gridpath::python {
namespace {

namespace nb = nanobind;

/// What a map has besides its costs, in a form that pickles.
using Scale = std::tuple<int, double, double, double, double, double>;
using Names = std::vector<std::pair<std::string, Point>>;
using Setting = std::tuple<nb::bytes, std::optional<uint32_t>, std::vector<uint32_t>, int64_t, int64_t,
                           std::optional<Scale>, std::optional<Names>>;

/// The floors, the hexagons and the wrap; the links; the one-way cells; the heights; and the frame's stagger and
/// floors.
using WorldSetting =
    std::tuple<int, std::string, std::string, std::vector<std::tuple<uint32_t, uint32_t, double, bool>>,
               std::vector<std::pair<uint32_t, std::string>>, nb::bytes, int, std::vector<Scale>>;

Scale scale_of(const Frame::World& world) {
  return {world.unit, world.cell_width, world.cell_height, world.x, world.y, world.yaw};
}

Frame::World world_of(const Scale& scale, Hex stagger) {
  const auto [unit, width, height, x, y, yaw] = scale;
  return {static_cast<Frame::Unit>(unit), width, height, x, y, yaw, stagger};
}

std::vector<double> doubles_in(const nb::bytes& bytes) {
  std::vector<double> numbers(bytes.size() / sizeof(double));
  std::copy_n(bytes.c_str(), numbers.size() * sizeof(double), reinterpret_cast<char*>(numbers.data()));
  return numbers;
}

WorldSetting world_setting_of(const MapData& map) {
  const Layout layout = layout_of(map);
  WorldSetting setting;
  auto& [floors, hex, wrap, links, arrows, heights, stagger, scales] = setting;
  floors = layout.floors;
  hex = layout.hex;
  wrap = layout.wrap;
  for (const Link& link : map.links.all())
    links.emplace_back(bits_of(link.from), bits_of(link.to), link.cost, link.both);
  for (const OneWay& arrow : layout.one_way) arrows.emplace_back(bits_of(arrow.cell), arrow.direction);
  heights = nb::bytes(layout.heights.data(), layout.heights.size() * sizeof(double));
  stagger = static_cast<int>(map.frame.world ? map.frame.world->stagger : Hex::kNone);
  std::ranges::transform(map.frame.floors, std::back_inserter(scales), scale_of);
  return setting;
}

void restore(const WorldSetting& setting, MapData& map) {
  const auto& [floors, hex, wrap, links, arrows, heights, stagger, scales] = setting;
  if (map.frame.world) map.frame.world->stagger = static_cast<Hex>(stagger);
  for (const Scale& scale : scales) map.frame.floors.push_back(world_of(scale, static_cast<Hex>(stagger)));
  Layout layout{.floors = floors, .hex = hex, .wrap = wrap, .heights = doubles_in(heights)};
  for (const auto& [cell, direction] : arrows) layout.one_way.push_back({cell_with_bits(cell), direction});
  add_layout(map, layout);
  // An edit may have walled up an end, so these are not held to what a new link must be.
  std::vector<Link> kept;
  for (const auto& [from, to, cost, both] : links)
    check_link(kept.emplace_back(Link{cell_with_bits(from), cell_with_bits(to), cost, both}), map, false);
  map.links.add(kept, map.geometry());
}

Map with_layout(const Map& map, const std::string& json, const std::vector<std::string>& links,
                const std::optional<nb::bytes>& heights, const std::string& coords_name) {
  const auto coords = static_cast<Coords>(read_choice("coords", coords_name, kCoordsNames));
  MapData data = Inside::of(map).copy();
  add_json_layout(data, *parse_json(json, {}), coords,
                  {.heights = heights ? doubles_in(*heights) : std::vector<double>()});
  Layout typed;
  for (const std::string& text : links) typed.links.push_back(parse_link(text, data.coordinates(coords)));
  add_layout(data, typed, coords);
  return Inside::map(std::move(data));
}

Setting setting_of(const MapData& map) {
  Setting setting;
  auto& [name, start, goals, first_x, first_y, world, names] = setting;
  name = nb::bytes(map.name.data(), map.name.size());
  if (map.marks.start && !map.marks.second_start) start = bits_of(*map.marks.start);
  std::ranges::transform(map.marks.goals, std::back_inserter(goals), bits_of);
  first_x = map.frame.first_x;
  first_y = map.frame.first_y;
  if (map.frame.world) world = scale_of(*map.frame.world);
  if (map.frame.names) names.emplace(map.frame.names->begin(), map.frame.names->end());
  return setting;
}

void restore(const Setting& setting, MapData& map) {
  const auto& [name, start, goals, first_x, first_y, world, names] = setting;
  map.name = text_of(name);
  if (start) map.marks.start = cell_with_bits(*start);
  std::ranges::transform(goals, std::back_inserter(map.marks.goals), cell_with_bits);
  map.frame = {first_x, first_y};
  if (world) map.frame.world = world_of(*world, Hex::kNone);
  if (names) map.frame.names = std::make_shared<std::multimap<std::string, Point>>(names->begin(), names->end());
}

/// The reference system, and the metres in a unit of height if that is known.
using GroundSetting = std::pair<nb::bytes, std::optional<double>>;

GroundSetting ground_setting_of(const MapData& map) {
  const std::string crs = map.frame.crs ? map.frame.crs->text : "";
  return {nb::bytes(crs.data(), crs.size()),
          map.topography.knows_height_unit ? std::optional(map.topography.height_metres) : std::nullopt};
}

Map map_of_array(nb::handle costs, const std::optional<Setting>& setting, const std::optional<WorldSetting>& world,
                 const std::optional<GroundSetting>& ground) {
  const Array array(costs, PyBUF_RECORDS_RO);
  const std::shared_ptr<MapData> map = Inside::take(released([&] { return array.as_map(); }));
  map->name = "<array>";
  map->is_bare_array = !setting;
  if (map->grid.dearest() == 1)
    map->blocked_hint = phrase("0 and False are walls; if 1 means wall in this array, pass `values=walls`");
  if (setting) restore(*setting, *map);
  if (world) restore(*world, *map);
  if (setting) add_layout(*map, {.crs = ground ? text_of(ground->first) : ""});
  if (ground) set_height_unit(*map, ground->second);
  return Inside::map(map);
}

Map map_of_bytes(const std::string& name, const nb::bytes& bytes, nb::handle keywords) {
  const ReadOptions reading = reading_of(Keywords(keywords).reading);
  Source source(name, text_of(bytes));
  return released([&] { return Inside::map(read_map(source, reading)); });
}

Map map_of_file(const nb::bytes& path, nb::handle keywords) {
  return released([name = text_of(path), reading = Keywords(keywords).reading] { return load(name, reading); });
}

nb::list save_map(const Map& map, const nb::bytes& path, const std::string& format) {
  nb::list losses;
  for (const Notice& loss : released([&, name = text_of(path)] { return save(map, name, format); }))
    losses.append(tuple_of(loss, python_wording()));
  return losses;
}

}  // namespace

void bind_maps(nb::module_& module) {
  nb::class_<Map>(module, "Map")
      .def_static("of_array", map_of_array, nb::arg("costs"), nb::arg("setting").none() = nb::none(),
                  nb::arg("world").none() = nb::none(), nb::arg("ground").none() = nb::none())
      .def_static("of_bytes", map_of_bytes)
      .def_static("of_file", map_of_file)
      .def("costs", [](const Map& map) { return array_of_costs(Inside::of(map).grid); })
      .def("cost_range",
           [](const Map& map) { return std::pair(Inside::of(map).grid.cheapest(), Inside::of(map).grid.dearest()); })
      .def("setting", [](const Map& map) { return setting_of(Inside::of(map)); })
      .def("world", [](const Map& map) { return world_setting_of(Inside::of(map)); })
      .def("ground", [](const Map& map) { return ground_setting_of(Inside::of(map)); })
      .def("with_layout", with_layout, nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
      .def_prop_ro("shape", [](const Map& map) { return std::pair(map.rows(), map.cols()); })
      .def("save", save_map);
}

}  // namespace gridpath::python
