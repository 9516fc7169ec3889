// gridpath._core, which is private to the package beside it. gridpath/_core.pyi gives its types.

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "planning/options.hpp"
#include "protocol/agents_json.hpp"
#include "protocol/geojson.hpp"
#include "python/arrays.hpp"
#include "python/finder.hpp"
#include "python/fleet.hpp"
#include "python/maps.hpp"
#include "python/released.hpp"

namespace gridpath::python {
namespace {

namespace nb = nanobind;

void raise_in_python(const std::exception_ptr& thrown, void* /*payload*/) try {
  std::rethrow_exception(thrown);
} catch (const Error& error) {
  const nb::object raised =
      nb::module_::import_("gridpath._notices").attr("error_of")(*tuple_of(error.notice(), python_wording()));
  PyErr_SetObject(raised.type().ptr(), raised.ptr());
} catch (const Signalled&) {  // Its exception is set already.
}

nb::list list_of(std::span<const Notice> notices, const Finder& finder) {
  nb::list list;
  for (const Notice& notice : notices) list.append(tuple_of(notice, finder.context().wording));
  return list;
}

/// One start or one goal serves for all.
std::vector<RouteReply> answer_pairs(Finder& finder, nb::handle starts, nb::handle goals, nb::handle keywords,
                                     nb::handle jobs) {
  const std::array ends{finder.cells(starts, "start"), finder.cells(goals, "goal")};
  const size_t count = ends[0].size() == 1 ? ends[1].size() : ends[0].size();
  if (ends[1].size() != count && ends[1].size() != 1) {
    throw Error(Code::kBadValue, fmt::format("there are {} and {}; give as many of each, or one for all",
                                             counted(ends[0].size(), "start"), counted(ends[1].size(), "goal")));
  }
  std::vector queries(count, finder.query_with(settings_of<Query>(keywords)));
  for (size_t at = 0; at < count; ++at) {
    queries[at].start = ends[0][at % ends[0].size()];
    queries[at].goals = {ends[1][at % ends[1].size()]};
  }
  return finder.routes(std::move(queries), nb::len(jobs) == 0 ? 0 : threads_of(Keywords(jobs).options));
}

nb::object follow(const Finder& finder, const FieldReply& reply, nb::handle point) {
  const Coordinates& coordinates = finder.context().coordinates;
  std::optional cell = coordinates.find(point_of(point, "point"), "point");
  std::vector<Cell> path;
  for (; cell && reply.result.cost(*cell) < kUnreachable; cell = reply.result.next(*cell)) path.push_back(*cell);
  if (!reply.query.from.empty()) std::ranges::reverse(path);
  return array_of_points(path, coordinates);
}

nb::object step_from(const Finder& finder, const FieldReply& reply, nb::handle point) {
  const Coordinates& coordinates = finder.context().coordinates;
  const std::optional next = reply.result.next(coordinates.find(point_of(point, "point"), "point"));
  if (!next) return nb::none();
  const nb::object numbers = array_of_points({&*next, 1}, coordinates).attr("tolist")()[0];
  return nb::tuple(nb::handle(numbers));
}

/// The points, and their costs.
nb::tuple cells_of_field(const Finder& finder, const FieldReply& reply) {
  std::vector<Cell> cells;
  std::vector<double> costs;
  for (const auto [cell, cost] : reply.result.cells()) {
    cells.push_back(cell);
    costs.push_back(cost);
  }
  return nb::make_tuple(array_of_points(cells, finder.context().coordinates), costs);
}

std::string stats_of(const Finder& finder, const RouteReply& reply) {
  std::string text;
  JsonWriter json(text);
  write_stats(json.begin_object(), finder.context(), reply.result);
  json.end_object();
  return text;
}

std::string stats_of_plan(const Finder& finder, const PlanReply& reply) {
  std::string text;
  JsonWriter json(text);
  write_plan(json.begin_object(), finder.context(), reply.query, reply.result);
  json.end_object();
  return text;
}

nb::list paths_of_plan(const Finder& finder, const PlanReply& reply) {
  nb::list paths;
  for (const std::vector<Cell>& path : reply.result.paths)
    paths.append(array_of_points(path, finder.context().coordinates));
  return paths;
}

void bind_replies(nb::module_& module) {
  const nb::class_<PlanReply> plan(module, "PlanReply");
  const nb::class_<BegunRoute> route(module, "BegunRoute");
  const nb::class_<BegunField> field(module, "BegunField");
  nb::class_<RouteReply>(module, "RouteReply")
      .def_prop_ro("status", [](const RouteReply& reply) { return name_of(reply.result.status); })
      .def_prop_ro("guarantee", [](const RouteReply& reply) { return name_of(reply.result.guarantee); })
      .def_prop_ro("cost", [](const RouteReply& reply) { return reply.result.cost; })
      .def_prop_ro("length", [](const RouteReply& reply) { return reply.result.length; });
  nb::class_<FieldReply>(module, "FieldReply").def_prop_ro("reached", [](const FieldReply& reply) {
    return reply.result.reached();
  });
}

void bind_finder(nb::module_& module) {
  const auto any = nb::arg().none();
  const auto points = [](std::vector<Cell> Answer::*member) {
    return [member](const Finder& finder, const RouteReply& reply) {
      return array_of_points(reply.result.*member, finder.context().coordinates);
    };
  };
  nb::class_<Finder>(module, "Finder")
      .def("__init__",
           [](Finder* finder, const Map& map, nb::handle keywords) { new (finder) Finder(map, Keywords(keywords)); })
      .def(
          "route",
          [](Finder& finder, nb::handle start, nb::handle goal, nb::handle keywords) {
            return finder.route(finder.query(start, goal, keywords));
          },
          any, any, any)
      .def("routes", answer_pairs, any, any, any, any)
      .def("field", &Finder::field)
      .def(
          "begin",
          [](Finder& finder, nb::handle start, nb::handle goal, nb::handle keywords) {
            return finder.begin(finder.query(start, goal, keywords));
          },
          any, any, any)
      .def("begin_field", &Finder::begin_field)
      .def("advance", &Finder::advance<Query, Answer>)
      .def("advance", &Finder::advance<FieldQuery, Field>)
      .def("field_cells", cells_of_field)
      .def("step", step_from, any, any)
      .def("matrix", [](Finder& finder, nb::handle keywords) { return array_of_costs(finder.matrix(keywords)); })
      .def("matrix_of_areas",
           [](Finder& finder, nb::handle sources, nb::handle targets, nb::handle keywords) {
             return array_of_costs(finder.matrix_of_areas(sources, targets, keywords));
           })
      .def(
          "matrix_of_zones",
          [](Finder& finder, const nb::bytes& path, const std::optional<nb::bytes>& bytes, nb::handle keywords) {
            return array_of_costs(
                finder.matrix_of_zones(text_of(path), bytes ? std::optional(text_of(*bytes)) : std::nullopt, keywords));
          },
          nb::arg(), any, nb::arg())
      .def("geojson",
           [](Finder& finder, const RouteReply& reply) { return as_geojson(finder.context(), reply.result); })
      .def("sight", &Finder::sight, any, nb::arg())
      .def("agents", &Finder::agents, any, any, any)
      .def("plan_stats", stats_of_plan)
      .def("plan_paths", paths_of_plan)
      .def("judge", &Finder::judge, any, any, any, any, nb::arg())
      .def("draw",
           [](Finder& finder, const PlanReply& reply, const nb::bytes& path) { finder.draw(reply, text_of(path)); })
      .def("field_goals",
           [](const Finder& finder, const FieldReply& reply) {
             return array_of_goals(reply.result, finder.context().coordinates.geometry());
           })
      .def(
          "set",
          [](Finder& finder, nb::handle cells, nb::handle costs) {
            const Array doubles(costs, PyBUF_C_CONTIGUOUS);
            finder.set(finder.cells(cells, "cell"),
                       {static_cast<const double*>(doubles.data()), doubles.bytes() / sizeof(double)});
          },
          any, any)
      .def("set_links", &Finder::set_links)
      .def("prepare", &Finder::prepare)
      .def("retire", &Finder::retire)
      .def("map", &Finder::map)
      .def(
          "cell_at",
          [](const Finder& finder, nb::handle point) {
            const Coordinates& coordinates = finder.context().coordinates;
            return index_of(coordinates.find(point_of(point, "point"), "point"), coordinates.geometry());
          },
          any)
      .def_prop_ro("shape", [](const Finder& finder) { return shape_of(finder.context().coordinates.geometry()); })
      .def_prop_ro("has_news", &Finder::has_news)
      .def("take_news", [](Finder& finder) { return list_of(finder.take_news(), finder); })
      .def("path", points(&Answer::path))
      .def("expanded_cells", points(&Answer::expanded_cells))
      .def("stats", stats_of)
      .def("field_costs",
           [](const Finder& finder, const FieldReply& reply) {
             return array_of_costs(reply.result, finder.context().coordinates.geometry());
           })
      .def("field_steps",
           [](const Finder& finder, const FieldReply& reply) {
             return array_of_steps(reply.result, finder.context().coordinates.geometry());
           })
      .def("follow", follow, any, any)
      .def("overlay", &Finder::overlay)
      .def("draw",
           [](Finder& finder, const RouteReply& reply, const nb::bytes& path) { finder.draw(reply, text_of(path)); })
      .def("draw",
           [](Finder& finder, const FieldReply& reply, const nb::bytes& path) { finder.draw(reply, text_of(path)); });
}

}  // namespace
}  // namespace gridpath::python

NB_MODULE(_core, module) {  // NOLINT: the macro's code is nanobind's.
  using namespace gridpath::python;
  // Daemon threads may rightly hold objects at exit.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(raise_in_python);
  watch_forks();
  module.def("version", gridpath::version);
  module.def("check_map_size", gridpath::check_map_size);
  module.def("keyword_names", keyword_names);
  module.def("repeatable_keywords", repeatable_keywords);
  module.def("point_keywords", point_keywords);
  bind_maps(module);
  bind_replies(module);
  bind_finder(module);
  bind_fleet(module);
}
