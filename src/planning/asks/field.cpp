#include "planning/asks/asks.hpp"
#include "planning/checks.hpp"
#include "planning/conflicts.hpp"
#include "planning/cost_field.hpp"
#include "planning/inside.hpp"

namespace gridpath {

Field ask_field(const LockedEngine& engine, const FieldQuery& query) {
  const FittedMap& map = engine->map();
  require_amount("within", query.within);
  require_amount("max_cost", query.max_cost);
  std::vector<Notice> warnings;
  engine.add_warnings(warnings);
  check_conflicts(kForField, {engine.options(), map, nullptr, &query}, warnings);
  const bool outward = !query.from.empty();
  const Leg ends{.goals = outward ? query.from : query.goals, .within = query.within};
  if (ends.goals.empty()) {
    throw Error(Code::kMissingPoint, phrase("the field has no goal; add one to `goals`, or a cell to `from`"),
                {{"point", "goal"}});
  }
  require_all_on_map(ends.goals, map.grid(), outward ? "source" : "goal");

  auto costs =
      std::make_shared<CostField>(map.world(), ends, outward ? Flow::kForward : Flow::kBackward, query.max_cost);
  if (costs->reached() == 0)
    warnings.push_back(map.blocked(outward ? phrase("`from` point") : "goal", ends.goals.front()));
  return Inside::field(std::move(costs), std::move(warnings));
}

}  // namespace gridpath
