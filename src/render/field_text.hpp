#pragma once

#include <functional>
#include <string>

#include "planning/cost_field.hpp"
#include "render/stats_json.hpp"

namespace gridpath {

/// Takes text a row at a time, as a field's can be far larger than its map.
using TextSink = std::function<void(std::string_view)>;

struct FieldReport {
  const CostField& field;
  const StatsContext& context;
  /// The goals, or the one cell that costs are counted from.
  std::vector<Cell> roots;
  bool outward;
  double search_us;
};

/// An arrow for each cell's next step.
void write_field_arrows(const FieldReport& report, const TextSink& sink);

/// The costs as a matrix, with an empty cell where there is none.
void write_field_csv(const FieldReport& report, const TextSink& sink);

void write_field_json(const FieldReport& report, const TextSink& sink);

}  // namespace gridpath
