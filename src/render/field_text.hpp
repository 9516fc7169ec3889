#pragma once

#include <functional>
#include <string>

#include "gridpath/gridpath.hpp"
#include "protocol/stats_json.hpp"

namespace gridpath {

/// Takes text a row at a time, as a field's can be far larger than its map.
using TextSink = std::function<void(std::string_view)>;

struct FieldReport {
  [[nodiscard]] bool outward() const { return !query.from.empty(); }
  [[nodiscard]] const std::vector<Cell>& roots() const { return outward() ? query.from : query.goals; }

  const Field& field;
  const FieldQuery& query;
  /// With the footprint applied.
  const Grid& grid;
  const StatsContext& context;
};

/// An arrow for each cell's next step.
void write_field_arrows(const FieldReport& report, const TextSink& sink);

/// The costs as a matrix, with an empty cell where there is none.
void write_field_csv(const FieldReport& report, const TextSink& sink);

void write_field_json(const FieldReport& report, const TextSink& sink);

}  // namespace gridpath
