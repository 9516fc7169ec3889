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
#include "python/arrays.hpp"
#include "python/keywords.hpp"
#include "python/released.hpp"

namespace gridpath::python {
namespace {

namespace nb = nanobind;

/// What a map has besides its costs, in a form that pickles.
using World = std::tuple<int, double, double, double, double, double>;
using Names = std::vector<std::pair<std::string, Point>>;
using Setting = std::tuple<nb::bytes, std::optional<uint32_t>, std::vector<uint32_t>, int64_t, int64_t,
                           std::optional<World>, std::optional<Names>>;

Setting setting_of(const MapData& map) {
  Setting setting;
  auto& [name, start, goals, first_x, first_y, world, names] = setting;
  name = nb::bytes(map.name.data(), map.name.size());
  if (map.marks.start && !map.marks.second_start) start = bits_of(*map.marks.start);
  std::ranges::transform(map.marks.goals, std::back_inserter(goals), bits_of);
  std::tie(first_x, first_y) = std::tie(map.frame.first_x, map.frame.first_y);
  if (const auto& own = map.frame.world)
    world = {own->unit, own->cell_width, own->cell_height, own->x, own->y, own->yaw};
  if (map.frame.names) names.emplace(map.frame.names->begin(), map.frame.names->end());
  return setting;
}

void restore(const Setting& setting, MapData& map) {
  const auto& [name, start, goals, first_x, first_y, world, names] = setting;
  map.name = text_of(name);
  if (start) map.marks.start = cell_with_bits(*start);
  std::ranges::transform(goals, std::back_inserter(map.marks.goals), cell_with_bits);
  map.frame = {first_x, first_y};
  if (world) {
    const auto [unit, width, height, x, y, yaw] = *world;
    map.frame.world = {static_cast<Frame::Unit>(unit), width, height, x, y, yaw};
  }
  if (names) map.frame.names = std::make_shared<std::multimap<std::string, Point>>(names->begin(), names->end());
}

Map map_of_array(nb::handle costs, const std::optional<Setting>& setting) {
  const Array array(costs, PyBUF_RECORDS_RO);
  const std::shared_ptr<MapData> map = Inside::take(released([&] { return array.as_map(); }));
  map->name = "<array>";
  if (map->grid.dearest() == 1)
    map->blocked_hint = phrase("0 and False are walls; if 1 means wall in this array, pass `values=walls`");
  if (setting) restore(*setting, *map);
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
      .def_static("of_array", map_of_array, nb::arg("costs"), nb::arg("setting").none() = nb::none())
      .def_static("of_bytes", map_of_bytes)
      .def_static("of_file", map_of_file)
      .def("costs", [](const Map& map) { return array_of_costs(Inside::of(map).grid); })
      .def("setting", [](const Map& map) { return setting_of(Inside::of(map)); })
      .def("save", save_map);
}

}  // namespace gridpath::python
