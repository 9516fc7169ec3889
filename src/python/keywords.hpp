#pragma once

// Python's arguments as the library takes them, and the library's notices as Python words them.

#include <nanobind/nanobind.h>

#include "gridpath/io.hpp"
#include "protocol/typed_query.hpp"

namespace gridpath::python {

/// Keywords are pairs of a name and its value as text, which the tables of options read as they do a flag's.
struct Keywords {
  /// Those for making a pathfinder. The query's are its defaults.
  explicit Keywords(nanobind::handle pairs);

  LoadOptions reading;
  Options options;
  TypedQuery query;
};

/// The names of the keywords for reading a map, for a pathfinder and for a query.
std::array<std::vector<std::string_view>, 3> keyword_names();

std::vector<std::string_view> repeatable_keywords();

/// The names of those that take points, which come as they were given and not as text.
std::vector<std::string_view> point_keywords();

/// The settings of one question.
template <class AnyQuery>
std::vector<Setting> settings_of(nanobind::handle pairs);

/// A pair of numbers, or an object's name. `what` is the keyword, for the error.
TypedPoint point_of(nanobind::handle point, std::string_view what);
/// One point, or any number of them.
std::vector<TypedPoint> points_of(nanobind::handle points, std::string_view what);

Wording python_wording();

/// Its text, its code and its facts.
nanobind::tuple tuple_of(const Notice& notice, const Wording& wording);

}  // namespace gridpath::python
