#include "planning/engine/terrain_costs.hpp"

#include "support/text.hpp"

namespace gridpath {
namespace {

/// The nearest number that has so many binary digits.
double with_bits(double number, int bits) {
  int exponent = 0;
  const double fraction = std::frexp(number, &exponent);
  return std::ldexp(std::nearbyint(std::ldexp(fraction, bits)), exponent - bits);
}

double with_digits(double number, int digits) { return parse_number(fmt::format("{:.{}g}", number, digits)).value(); }

/// An array of floats holds 0.1 as 0.100000001490116, and one of half floats as 0.0999755859375. Those are the key's
/// twins, as 0.1 is theirs. A number that is itself short was typed, and so is a cost of its own.
std::vector<double> twins_of(double key) {
  constexpr int kTypedDigits = 7;
  constexpr int kFloatBits = 24;
  constexpr int kHalfFloatBits = 11;
  std::vector<double> twins;
  const double typed = with_digits(key, kTypedDigits);
  if (with_bits(typed, kFloatBits) == key) twins.push_back(typed);
  for (const int bits : {kFloatBits, kHalfFloatBits}) {
    const double twin = with_bits(key, bits);
    if (with_digits(twin, kTypedDigits) != twin) twins.push_back(twin);
  }
  return twins;
}

}  // namespace

TerrainCosts::TerrainCosts(const std::map<double, double>& terrain) {
  for (const auto& [key, cost] : terrain) {
    places_[key] = entries_.size();
    for (const double twin : twins_of(key)) places_.emplace(twin, entries_.size());
    entries_.push_back({key, cost == HUGE_VAL ? kWall : cost});
  }
}

double TerrainCosts::cost_of(const MapData& map, Cell cell, double cost) {
  const auto place = places_.find(cost);
  if (place == places_.end()) return cost;
  Entry& entry = entries_[place->second];
  entry.is_met = true;
  return map.lacks_height(cell) ? kWall : entry.cost;
}

void TerrainCosts::warn_of_unmet_keys(std::vector<Notice>& warnings) const {
  const auto first = std::ranges::find(entries_, false, &Entry::is_met);
  if (first == entries_.end()) return;
  const auto others = std::ranges::count(entries_, false, &Entry::is_met) - 1;
  warnings.push_back({Code::kIgnored,
                      phrase("`terrain` names {}{}, which no cell of the map has; name costs as the map has them",
                             first->key == kWall ? "the cost of a wall" : fmt::format("the cost {}", first->key),
                             others > 0 ? fmt::format(" and {} more", others) : ""),
                      {{"option", "terrain"}}});
}

}  // namespace gridpath
