#pragma once

#include "solvers/hpa/clusters.hpp"

namespace gridpath {

/// Abstract costs to and from landmarks stop growing here, so that their differences fit 32 bits.
inline constexpr int32_t kFurthestGate = 1 << 29;

/// Landmarks for the graph of gates. They cost a fraction of what the clusters do, and spare most of the search.
Table<Landmarks::Bounds> measure_gate_bounds(const Clusters::Tables& tables, const Pricing& pricing, unsigned threads);

}  // namespace gridpath
