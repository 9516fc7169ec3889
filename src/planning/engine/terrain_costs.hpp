#pragma once

#include <map>

#include "grid/map_data.hpp"

namespace gridpath {

/// What the costs of a map are to a unit that has a `terrain`.
class TerrainCosts {
 public:
  explicit TerrainCosts(const std::map<double, double>& terrain);

  /// For a cell of the map, which has or is getting this cost. Notes which key it met.
  double cost_of(const MapData& map, Cell cell, double cost);

  /// Adds a warning if a key has met no cell.
  void warn_of_unmet_keys(std::vector<Notice>& warnings) const;

 private:
  struct Entry {
    double key = 0;
    double cost = 0;
    bool is_met = false;
  };

  std::vector<Entry> entries_;
  /// Their places, by each cost that they stand for.
  std::map<double, size_t> places_;
};

}  // namespace gridpath
