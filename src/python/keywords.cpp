#include "python/keywords.hpp"

#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <cmath>

#include "formats/heights.hpp"
#include "formats/load_options.hpp"
#include "planning/options.hpp"
#include "protocol/json_writer.hpp"

namespace gridpath::python {
namespace {

namespace nb = nanobind;

std::string text_of_keyword(const Option& row, nb::handle value) {
  const auto bytes = nb::cast<nb::bytes>(value);
  std::string text(bytes.c_str(), bytes.size());
  if (row.type != Option::kSwitch || text == kNoYes[0] || text == kNoYes[1]) return text;
  if (text == "0" || text == "1") return std::string(kNoYes[text == "1" ? 1 : 0]);
  throw Error(Code::kBadValue, fmt::format("{} cannot be {}; give True or False", row.name, quote(text)),
              {{"option", std::string(row.name)}, {"value", text}});
}

/// False if the table has no such option.
template <class Owner>
bool set_option(const OptionTable<Owner>& table, std::string_view name, nb::handle value, Owner& owner) {
  const OptionRow<Owner>* const row = option_named(table, name);
  if (row != nullptr) row->set(owner, text_of_keyword(*row, value));
  return row != nullptr;
}

/// From a path, or from the bytes of some doubles and their number of columns.
Setting by_cell_setting(const Option& row, nb::handle value) {
  if (nb::isinstance<nb::bytes>(value))
    return {.name = row.name, .by_cell = std::bind_front(read_cell_numbers, text_of_keyword(row, value))};
  const auto bytes = nb::cast<nb::bytes>(value[0]);
  CellNumbers given{std::vector<double>(bytes.size() / sizeof(double)), nb::cast<size_t>(value[1])};
  std::copy_n(bytes.c_str(), bytes.size(), reinterpret_cast<char*>(given.numbers.data()));
  return {.name = row.name, .by_cell = [given](int /*rows*/, int /*cols*/) { return given; }};
}

Setting setting_of(const Option& row, nb::handle value) {
  if (row.is(Option::kByCell)) return by_cell_setting(row, value);
  if (row.type == Option::kPoint) return {row.name, {}, {point_of(value, row.name)}};
  if (row.type == Option::kPoints) return {row.name, {}, points_of(value, row.name == "from" ? "from_" : row.name)};
  Setting setting{row.name, {text_of_keyword(row, value)}};
  row.check_text(spelled_as_in(row.choices, setting.texts.front()));
  return setting;
}

bool is_of_one_route(std::string_view name) { return name == "start" || name == "goal" || name == "via"; }

[[noreturn]] void refuse_keyword(const std::string& name, bool is_route) {
  const auto refusal = [&](std::string_view why) {
    return Error(Code::kBadValue, fmt::format("{} {}", name, why), {{"option", name}});
  };
  if (is_of_one_route(name) || name == "picture") throw refusal("belongs to one query; give it to route()");
  std::vector<std::string_view> known;
  for (const auto& names : keyword_names()) known.insert(known.end(), names.begin(), names.end());
  choose("option", name, known);
  if (!is_route) throw refusal("does not apply here; give radius, unit_size, terrain or avoid");
  throw refusal("cannot change from one query to the next; give it to Pathfinder() or load()");
}

bool is_mask(nb::handle value) {
  return PyObject_CheckBuffer(value.ptr()) != 0 && nb::getattr(value, "dtype", nb::none()).equal(nb::str("bool")) &&
         nb::cast<int>(value.attr("ndim")) >= 2;
}

Mask mask_of(nb::handle array) {
  const auto cols = nb::cast<size_t>(array.attr("shape")[-1]);
  const auto bytes =
      nb::cast<nb::bytes>(nb::module_::import_("numpy").attr("ma").attr("filled")(array, false).attr("tobytes")());
  std::vector<Cell> cells;
  const char* const marks = bytes.c_str();
  for (size_t at = 0, count = bytes.size(); at < count; ++at) {
    if (marks[at] != 0) cells.emplace_back(at / cols, at % cols);
  }
  return {cols == 0 ? 0 : bytes.size() / cols, cols, std::make_shared<const std::vector<Cell>>(std::move(cells))};
}

/// Nothing, and no error left set, for anything else.
std::optional<TypedPoint> as_point(nb::handle point) {
  if (nb::isinstance<nb::str>(point)) return nb::cast<std::string>(point);
  if (PyTuple_Check(point.ptr()) == 0 && is_mask(point)) return mask_of(point);
  std::array<double, 3> numbers{NAN, NAN, NAN};
  const Py_ssize_t size = PySequence_Size(point.ptr());
  const size_t count = size == 2 || size == 3 ? size : 0;
  for (size_t at = 0; at < count && PyErr_Occurred() == nullptr; ++at) {
    const nb::object number = nb::steal(PySequence_GetItem(point.ptr(), static_cast<Py_ssize_t>(at)));
    if (number.is_valid() && PySequence_Check(number.ptr()) == 0) numbers[at] = PyFloat_AsDouble(number.ptr());
  }
  const bool is_sound = PyErr_Occurred() == nullptr;
  PyErr_Clear();
  return is_sound ? point_of_numbers(std::span(numbers).first(count)) : std::nullopt;
}

std::string as_keyword(std::string_view option, std::string_view value) {
  const std::string_view name = option == "from" ? "from_" : option;
  if (value.empty()) return std::string(name);
  if (value == kNoYes[0] || value == kNoYes[1])
    return fmt::format("{}={}", name, value == kNoYes[1] ? "True" : "False");
  if (value == "FLOOR,ROW,COL") return fmt::format("{}=(floor, row, col)", name);
  if (value == "ROW,COL") return fmt::format("{}=(row, col)", name);
  std::string text = fmt::format("{}=", name);
  if (parse_number(value)) return text += value;
  JsonWriter(text).value(value);
  return text;
}

}  // namespace

std::array<std::vector<std::string_view>, 3> keyword_names() {
  std::array names{option_names(load_option_table()), option_names(option_table()),
                   option_names(query_options<Query>())};
  names[1].insert(names[1].end(), {"coords", "floors", "links", "one_way"});
  std::erase_if(names[2], is_of_one_route);
  return names;
}

std::vector<std::string_view> repeatable_keywords() {
  std::vector<std::string_view> names = option_names(load_option_table());
  std::erase_if(names, [](std::string_view name) { return !find_option(load_option_table(), name).is_list(); });
  return names;
}

std::vector<std::string_view> point_keywords() {
  std::vector<std::string_view> names;
  const auto add = [&](const auto& table) {
    for (const Option& row : table) {
      if (row.takes_points()) names.push_back(row.name);
    }
  };
  add(query_options<Query>());
  add(query_options<FieldQuery>());
  add(query_options<MatrixQuery>());
  add(query_options<AgentsQuery>());
  return names;
}

Keywords::Keywords(nb::handle pairs) {
  for (const nb::handle pair : pairs) {
    const auto name = nb::cast<std::string>(pair[0]);
    if (name == "coords") {
      query.coords = static_cast<Coords>(read_choice(name, nb::cast<nb::bytes>(pair[1]).c_str(), kCoordsNames));
    } else if (!set_option(load_option_table(), name, pair[1], reading) &&
               !set_option(option_table(), name, pair[1], options)) {
      const Option* const row = option_named(query_options<Query>(), name);
      if (row == nullptr || is_of_one_route(name)) refuse_keyword(name, true);
      query.settings.push_back(setting_of(*row, pair[1]));
    }
  }
}

template <class AnyQuery>
std::vector<Setting> settings_of(nb::handle pairs) {
  std::vector<Setting> settings;
  if (pairs.is_none()) return settings;
  for (const nb::handle pair : pairs) {
    const auto name = nb::cast<std::string>(pair[0]);
    const Option* const row = option_named(query_options<AnyQuery>(), name);
    if (row == nullptr) refuse_keyword(name, std::is_same_v<AnyQuery, Query>);
    settings.push_back(setting_of(*row, pair[1]));
  }
  return settings;
}

template std::vector<Setting> settings_of<Query>(nb::handle);
template std::vector<Setting> settings_of<FieldQuery>(nb::handle);
template std::vector<Setting> settings_of<MatrixQuery>(nb::handle);
template std::vector<Setting> settings_of<AgentsQuery>(nb::handle);
template std::vector<Setting> settings_of<FleetQuery>(nb::handle);

TypedPoint point_of(nb::handle point, std::string_view what) {
  if (auto typed = as_point(point)) return std::move(*typed);
  throw Error(
      Code::kBadValue,
      fmt::format("{} cannot be {}; give a pair of numbers, such as (3, 4)", what, quote(nb::repr(point).c_str())),
      {{"point", std::string(what)}});
}

std::vector<TypedPoint> points_of(nb::handle points, std::string_view what) {
  if (auto one = as_point(points)) return {std::move(*one)};
  if (!nb::isinstance<nb::iterable>(points)) return {point_of(points, what)};
  const auto is_array = [](nb::handle one) {
    return nb::hasattr(one, "__array__") && PySequence_Check(one.ptr()) != 0;
  };
  // With two hits, the rows and the columns of numpy.where would pass for two points.
  if (nb::isinstance<nb::tuple>(points) && nb::len(points) == 2 && is_array(points[0]) && is_array(points[1])) {
    throw Error(Code::kBadValue,
                fmt::format("{} cannot be a tuple of two arrays, which may be rows and columns; give a list of points, "
                            "or use numpy.argwhere in place of numpy.where",
                            what),
                {{"point", std::string(what)}});
  }
  std::vector<TypedPoint> typed;
  // A table would give the names of its columns.
  for (const nb::handle point : is_array(points) ? points.attr("__array__")() : nb::borrow(points))
    typed.push_back(point_of(PySequence_Check(point.ptr()) != 0 ? point : points, what));
  return typed;
}

Wording python_wording() {
  return {as_keyword, [](Cell cell) { return fmt::format("({}, {})", cell.row(), cell.col()); }};
}

nb::tuple tuple_of(const Notice& notice, const Wording& wording) {
  Facts facts = notice.facts;
  for (auto& [name, fact] : facts) fact = printable(fact);
  return nb::make_tuple(printable(notice.text(wording)), name_of(notice.code), facts);
}

}  // namespace gridpath::python
