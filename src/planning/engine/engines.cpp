#include "planning/engine/engines.hpp"

#include "planning/checks.hpp"
#include "planning/inside.hpp"
#include "planning/layout.hpp"
#include "planning/options.hpp"

namespace gridpath {
namespace {

void check_unit(const Unit& unit, std::span<const Cell> avoid, const Grid& grid) {
  constexpr size_t kMostTerrains = 1000;
  if (!(unit.radius >= 0) || unit.radius > kLargestAmount) check_amount("radius", fmt::format("{}", unit.radius));
  if (unit.unit_size < 1 || unit.unit_size > kMaxUnitSize) check_unit_size("unit_size", std::to_string(unit.unit_size));
  require_all_on_map(avoid, grid, "cell to avoid");
  if (unit.terrain.size() > kMostTerrains)
    throw Error(Code::kOverLimit, phrase("`terrain` is over the limit of 1,000 entries; name fewer costs"),
                {{"option", "terrain"}});
  for (const auto& [own, meant] : unit.terrain) {
    if ((own == kWall || is_valid_cost(own)) && (meant == kWall || meant == kUnreachable || is_valid_cost(meant)))
      continue;
    throw Error(Code::kBadValue,
                phrase("`terrain` cannot make {} cost {}; give positive numbers from {} to {}, or walls", own, meant,
                       kMinCost, kMaxCost),
                {{"option", "terrain"}});
  }
}

}  // namespace

Engines::Engines(const std::shared_ptr<MapData>& map, const Options& options)
    : options_(validated(options)),
      own_(map, options_),
      rules_(own_.map().rules()),
      threads_(threads_of(options_)),
      as_given_(world().is_plain() && !own_.map().footprint().matters()) {
  require_support(*choice().solver, features_of(world()));
}

std::shared_ptr<MapData> Engines::map() {
  const std::shared_lock shared(own_.gate());
  return own_.map().share_map();
}

double Engines::prepare(const Engine::Progress& progress) {
  const std::lock_guard alone(own_.gate());
  own_.prepare(Need::kBestSolver, progress);
  return own_.unreported_us();
}

void Engines::edit(std::span<const Edit> edits, std::span<const Link> links) {
  const std::lock_guard alone(own_.gate());
  const MapData& map = own_.map().map();
  // The edits are copied only if some wall is not written as one, as there may be millions.
  std::vector<Edit> respelled;
  for (size_t at = 0; at < edits.size(); ++at) {
    const auto& [cell, cost] = edits[at];
    if (map.grid.contains(cell) && is_valid_cost(cost) && !map.topography.heights) continue;
    require_on_map(cell, map.grid.rows(), map.grid.cols(), "edited cell");
    const double meant = checked_cost(cost, cell);
    if (meant != kWall) require_height(cell, map);
    if (meant != cost && respelled.empty()) respelled.assign(edits.begin(), edits.end());
    if (meant != cost) respelled[at].cost = meant;
  }
  const std::span checked = respelled.empty() ? edits : respelled;
  check_link_edits(links, map);
  const auto is_thin_wall = [&](const Link& link) {
    return link.cost == kShut && map.geometry().direction_to(link.from, link.to) != kNoDirection;
  };
  if (own_.map().footprint().is_wide() && std::ranges::any_of(links, is_thin_wall)) {
    throw Error(Code::kUnsupported, phrase("the edit was not applied: a unit with `radius` or `unit_size` would not "
                                           "keep clear of a shut link between neighbours; make that wall a cell"));
  }
  if (!own_.map().is_changed_by(checked, links)) return;
  own_.edit(checked, links, [&](const World& edited) {
    auto reason = refusal(*choice().solver, features_of(edited) | (links.empty() ? 0U : kLinks));
    if (!reason) return;
    reason->pattern.insert(0, "the edit was not applied: ");
    throw Error(std::move(*reason));
  });
  as_given_ = false;
  others_.follow(checked, links);
}

LockedEngine::LockedEngine(Engines& engines, Unit unit, std::span<const Cell> avoid, Need need)
    : engines_(engines), unit_(std::move(unit)), need_(need), avoids_(!avoid.empty()), engine_(&engines.own_) {
  if (avoids_ || !is_own_unit()) {
    whole_map_ = std::shared_lock(engine_->gate());
    check_unit(unit_, avoid, engine_->map().grid());
    simplify_unit();
    if (!avoids_ && is_own_unit()) whole_map_.unlock();
    if (whole_map_) engine_ = &loan_.emplace(engines.others_, engine_->map().map(), unit_, avoid).engine();
  }
  shared_ = std::shared_lock(engine_->gate());
  if (engine_->has(need)) return;
  // This question is answered before the gate opens again, or a stream of edits could undo the preparation for ever.
  shared_.unlock();
  alone_ = std::unique_lock(engine_->gate());
}

/// Kinds of unit that come to the same map share one engine.
void LockedEngine::simplify_unit() {
  std::erase_if(unit_.terrain, [](const auto& entry) { return entry.first == entry.second; });
  if (unit_.radius == options().radius) return;
  const Geometry& geometry = engine_->map().map().geometry();
  const auto with = [&](double radius) { return Footprint{radius, options().wall_margin, 1, geometry.least_gap()}; };
  const auto least_like = [&](double radius) { return least_radius_like(with(radius), geometry); };
  const double least = least_like(unit_.radius);
  has_idle_radius_ = unit_.radius > 0 && !with(unit_.radius).keeps_clear();
  unit_.radius = least == least_like(options().radius) ? options().radius : least;
}

bool LockedEngine::is_own_unit() const {
  return unit_.terrain.empty() && unit_.radius == options().radius && unit_.unit_size == options().unit_size;
}

void LockedEngine::add_warnings(std::vector<Notice>& warnings) const {
  warnings.insert(warnings.end(), engine_->map_warnings().begin(), engine_->map_warnings().end());
  if (has_idle_radius_ && unit_.radius == 0) warnings.push_back(radius_changes_nothing(false));
  if (loan_) loan_->terrain().warn_of_unmet_keys(warnings);
}

Snapshot LockedEngine::snapshot() const {
  const FittedMap& own = engines_.own_.map();
  const auto grid = [&] {
    if (is_own_unit()) return own.share_grid();
    if (!avoids_) return engine_->map().share_grid();
    return EngineCache::Loan(engines_.others_, own.map(), unit_, {}).engine().map().share_grid();
  };
  return {Inside::map(own.share_map()), grid(), options()};
}

}  // namespace gridpath
