#pragma once

#include <nanobind/nanobind.h>

#include <string>

namespace gridpath::python {

/// `Map`, and the ways to make one.
void bind_maps(nanobind::module_& module);

inline std::string text_of(const nanobind::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

}  // namespace gridpath::python
