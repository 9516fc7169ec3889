#include "python/fleet.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "python/arrays.hpp"
#include "python/released.hpp"

namespace gridpath::python {

namespace nb = nanobind;

void bind_fleet(nb::module_& module) {
  const auto any = nb::arg().none();
  nb::class_<Fleet>(module, "Fleet")
      .def(
          "__init__",
          [](Fleet* fleet, Finder& finder, nb::handle starts, bool turning, const std::string& assign, double step_time,
             nb::handle keywords) {
            new (fleet) Fleet(finder.fleet({finder.cells(starts, "start"), turning, assign, step_time}, keywords));
          },
          nb::arg(), any, nb::arg(), nb::arg(), nb::arg(), nb::arg())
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
      .def("headings", &Fleet::headings)
      .def("counts",
           [](const Fleet& fleet) { return nb::make_tuple(fleet.steps(), fleet.tasks_done(), fleet.tasks_open()); });
}

}  // namespace gridpath::python
