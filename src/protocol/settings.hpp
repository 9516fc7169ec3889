#pragma once

// Every front end turns what it was given into settings, and they become a query here alone.

#include "grid/frame.hpp"
#include "planning/query_options.hpp"

namespace gridpath {

/// Row by row. `cols` is 0 where they came as one flat list.
struct CellNumbers {
  std::vector<double> numbers;
  size_t cols = 0;
};

/// Throws unless they have the shape of the map.
std::vector<double> in_shape_of_map(CellNumbers given, std::string_view option, int rows, int cols);

/// One option of a query as it was given, before there is a map to find its points on. With no value, it takes the
/// option back to its default.
struct Setting {
  /// That of its row.
  std::string_view name;
  std::vector<std::string> texts{};
  std::vector<TypedPoint> points{};
  /// For `Option::kByCell`. A file is read only once the map's rows and columns are known.
  std::function<CellNumbers(int rows, int cols)> by_cell{};
};

/// Null if there is none.
const Setting* find_setting(std::span<const Setting> settings, std::string_view name);

/// Sets the options of a query that has rows for them. Points become cells, and so do distances.
template <class AnyQuery>
void apply_settings(std::span<const Setting> settings, const Coordinates& coordinates, AnyQuery& query);

/// A query of any type, from its settings and from the defaults for routes. A default that it has no option for gets a
/// warning.
template <class AnyQuery>
AnyQuery make_query(const Query& defaults, std::span<const Setting> settings, const Coordinates& coordinates,
                    std::vector<Notice>& warnings);

}  // namespace gridpath
