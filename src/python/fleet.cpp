#include "python/fleet.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "gridpath/io.hpp"
#include "python/arrays.hpp"
#include "python/released.hpp"

namespace gridpath::python {

namespace nb = nanobind;

void bind_fleet(nb::module_& module) {
  const auto any = nb::arg().none();
  nb::class_<Fleet>(module, "Fleet")
      .def(
          "__init__",
          [](Fleet* fleet, Finder& finder, nb::handle starts, bool record, nb::handle keywords) {
            new (fleet) Fleet(finder.fleet(starts, record, keywords));
          },
          nb::arg(), any, nb::arg(), nb::arg())
      .def(
          "add",
          [](Fleet& fleet, const Finder& finder, nb::handle cells, const std::vector<int64_t>& waits,
             std::optional<int64_t> robot) {
            Task task{finder.cells(cells, "cell"), waits, robot};
            if (waits.size() == 1) task.waits.resize(task.cells.size(), waits.front());
            return fleet.add(task);
          },
          nb::arg(), any, nb::arg(), any)
      .def("step",
           [](Fleet& fleet, Finder& finder, const std::vector<int64_t>& held) {
             const FleetStep step = released([&] { return fleet.step({held.begin(), held.end()}); });
             finder.tell(step.warnings);
             const auto numbers = [](const std::vector<FleetStep::Ending>& endings) {
               nb::list tasks;
               for (const FleetStep::Ending& ending : endings) tasks.append(ending.task);
               return tasks;
             };
             return nb::make_tuple(step.actions, numbers(step.done), numbers(step.dropped));
           })
      .def("cells", [](const Fleet& fleet,
                       const Finder& finder) { return array_of_points(fleet.cells(), finder.context().coordinates); })
      .def("goal",
           [](const Fleet& fleet, const Finder& finder, int64_t robot) {
             const std::optional<Cell> goal = fleet.goal(robot);
             return goal ? std::optional(array_of_points({&*goal, 1}, finder.context().coordinates)) : std::nullopt;
           })
      .def("save",
           [](const Fleet& fleet, Finder& finder, const nb::bytes& name) {
             const std::string path(name.c_str(), name.size());
             finder.tell(released([&] { return save_run(fleet, path); }));
           })
      .def("headings", &Fleet::headings)
      .def("counts",
           [](const Fleet& fleet) { return nb::make_tuple(fleet.steps(), fleet.tasks_done(), fleet.tasks_open()); });
}

}  // namespace gridpath::python
