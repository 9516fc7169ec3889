#include "protocol/settings.hpp"

#include <cassert>
#include <utility>

namespace gridpath {
namespace {

/// A name stands for every object that has it, unless the points are `in_order`.
void set_points(const Option& option, Slot slot, std::span<const TypedPoint> points, const Coordinates& coordinates,
                bool in_order) {
  if (option.type == Option::kPoint) {
    assert(points.size() == 1);
    *std::get<Cell*>(slot) = coordinates.find(points.front(), option.noun);
    return;
  }
  std::vector<Cell>& cells = *std::get<std::vector<Cell>*>(slot);
  for (const TypedPoint& point : points) {
    if (in_order || is_numbered(point)) {
      cells.push_back(coordinates.find(point, option.noun));
    } else {
      for (const Cell cell : coordinates.find_all(point, option.noun)) cells.push_back(cell);
    }
  }
}

void set_value(const Option& option, Slot slot, std::span<const std::string> texts, const Coordinates& coordinates) {
  for (const std::string& text : texts) option.set(slot, text);
  if (texts.empty() || !option.is(Option::kDistance)) return;
  double* const* const plain = std::get_if<double*>(&slot);
  double& distance = plain != nullptr ? **plain : std::get<std::optional<double>*>(slot)->value();
  distance = coordinates.to_cells(distance);
}

template <class AnyQuery>
constexpr std::string_view kQuestion = std::is_same_v<AnyQuery, FieldQuery>    ? "a field"
                                       : std::is_same_v<AnyQuery, MatrixQuery> ? "a matrix"
                                       : std::is_same_v<AnyQuery, FleetQuery>  ? "a fleet"
                                                                               : "agents";

}  // namespace

std::vector<double> in_shape_of_map(CellNumbers given, std::string_view option, int rows, int cols) {
  const size_t count = given.numbers.size();
  if (count == static_cast<size_t>(rows) * cols && (given.cols == 0 || std::cmp_equal(given.cols, cols)))
    return std::move(given.numbers);
  const std::string shape =
      given.cols == 0 ? counted(count, "number") : fmt::format("{}x{} numbers", count / given.cols, given.cols);
  throw Error(
      Code::kBadValue,
      phrase("`{}` has {}, but the map is {}x{}; give one for each cell, row by row", option, shape, rows, cols),
      {{"option", std::string(option)}});
}

const Setting* find_setting(std::span<const Setting> settings, std::string_view name) {
  const auto found = std::ranges::find(settings, name, &Setting::name);
  return found != settings.end() ? &*found : nullptr;
}

template <class AnyQuery>
void apply_settings(std::span<const Setting> settings, const Coordinates& coordinates, AnyQuery& query) {
  // Points come last, as what a name among the via points means depends on `any_order`.
  for (const bool are_points : {false, true}) {
    for (const Setting& setting : settings) {
      if (setting.points.empty() == are_points) continue;
      const OptionRow<AnyQuery>& row = find_option(query_options<AnyQuery>(), setting.name);
      row.reset(query);
      bool in_order = false;
      if constexpr (std::is_same_v<AnyQuery, Query>) in_order = row.name == "via" && !query.any_order;
      if (are_points) set_points(row, row.in(query), setting.points, coordinates, in_order);
      if (!are_points) set_value(row, row.in(query), setting.texts, coordinates);
      if (!setting.by_cell) continue;
      const int rows = coordinates.geometry().floors * coordinates.geometry().rows;
      const int cols = coordinates.geometry().cols;
      *std::get<std::vector<double>*>(row.in(query)) =
          in_shape_of_map(setting.by_cell(rows, cols), row.name, rows, cols);
    }
  }
}

template <class AnyQuery>
AnyQuery make_query(const Query& defaults, std::span<const Setting> settings, const Coordinates& coordinates,
                    std::vector<Notice>& warnings) {
  const Setting* const from = find_setting(settings, "from");
  const bool is_outward = from != nullptr && !from->points.empty();
  AnyQuery query;
  for (const OptionRow<Query>& given : query_options<Query>()) {
    if (!given.is_given(defaults) || (is_outward && given.name.starts_with("goal") && given.name != "goal_heading"))
      continue;
    if (is_outward && given.name == "within") {
      warnings.push_back(does_not_apply(given.name, "a field that counts outward"));
    } else if (const auto* const own = option_named(query_options<AnyQuery>(), given.name)) {
      copy_value(given.in(defaults), own->in(query));
    } else if (given.name != "start" && given.name != "goal") {  // Those may be just the map's marks.
      warnings.push_back(does_not_apply(given.name, kQuestion<AnyQuery>));
    }
  }
  apply_settings(settings, coordinates, query);
  if constexpr (std::is_same_v<AnyQuery, MatrixQuery>) {
    if (find_setting(settings, "targets") == nullptr) query.targets = query.sources;
  }
  return query;
}

template void apply_settings(std::span<const Setting>, const Coordinates&, Query&);
template FieldQuery make_query(const Query&, std::span<const Setting>, const Coordinates&, std::vector<Notice>&);
template MatrixQuery make_query(const Query&, std::span<const Setting>, const Coordinates&, std::vector<Notice>&);
template FleetQuery make_query(const Query&, std::span<const Setting>, const Coordinates&, std::vector<Notice>&);
template AgentsQuery make_query(const Query&, std::span<const Setting>, const Coordinates&, std::vector<Notice>&);

}  // namespace gridpath
