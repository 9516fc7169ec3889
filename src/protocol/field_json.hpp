#pragma once

#include <functional>

#include "gridpath/gridpath.hpp"
#include "protocol/stats_json.hpp"

namespace gridpath {

/// Takes text a row at a time, as a field's can be far larger than its map.
using TextSink = std::function<void(std::string_view)>;

/// Ten digits: a field's and a matrix's costs are the search's own, whose diagonals are true to no more.
void append_cost(std::string& text, double cost, std::string_view unreachable);

/// How a field's cells are given: not at all, as a list of those that it reaches, or as matrices.
enum class FieldCells : uint8_t { kNone, kList, kMatrices };

/// The members of a field's object, without its braces. docs/json.md describes them.
void write_field_members(const Field& field, const FieldQuery& query, const StatsContext& context, FieldCells cells,
                         const TextSink& sink);

/// The same for a matrix. `zones` has the values of its areas, if they are a raster's.
void write_matrix_members(const CostMatrix& matrix, const MatrixQuery& query, const StatsContext& context,
                          const TextSink& sink, std::span<const double> zones = {});

/// One row of a matrix, with commas between its costs.
void append_costs(std::string& text, const CostMatrix& matrix, size_t source, std::string_view unreachable);

}  // namespace gridpath
