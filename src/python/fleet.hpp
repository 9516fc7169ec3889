#pragma once

#include "python/finder.hpp"

namespace gridpath::python {

void bind_fleet(nanobind::module_& module);

}  // namespace gridpath::python
