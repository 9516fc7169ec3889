#include "planning/asks/in_slices.hpp"
#include "planning/checks.hpp"
#include "planning/conflicts.hpp"
#include "planning/inside.hpp"

namespace gridpath {

FieldInSlices::FieldInSlices(const LockedEngine& engine, FieldQuery query) : query_(std::move(query)) {
  const FittedMap& map = engine->map();
  require_amount("within", query_.within);
  require_amount("max_cost", query_.max_cost);
  engine.add_warnings(warnings_);
  check_conflicts(kForField, {engine.options(), map, nullptr, &query_}, warnings_);
  const bool outward = !query_.from.empty();
  Leg ends{.goals = outward ? query_.from : query_.goals,
           .within = map.map().geometry().reach(query_.within),
           .goal_costs = query_.goal_costs};
  if (ends.goals.empty()) {
    throw Error(Code::kMissingPoint, phrase("the field has no goal; add one to `goals`, or a cell to `from`"),
                {{"point", "goal"}});
  }
  require_all_on_map(ends.goals, map.grid(), outward ? "source" : "goal");
  check_goal_costs(ends.goal_costs, ends.goals.size(), ends.within, map.grid());
  key_ = {std::make_shared<const Leg>(std::move(ends)), outward ? Flow::kForward : Flow::kBackward, query_.max_cost};
}

std::optional<Field> FieldInSlices::advance(const LockedEngine& engine, const Sweep::Pause& pause) {
  const Stopwatch clock;
  const FittedMap& map = engine->map();
  if (!search_) search_ = engine->fields().take(key_, engine->edit_log().now().cells > 0);
  std::shared_ptr<const CostField> costs = search_->advance(map.world(), engine->edit_log(), pause, engine->threads());
  search_us_ += clock.microseconds();
  if (!costs) return std::nullopt;
  engine->fields().keep(std::move(search_));
  std::vector<Notice> warnings = warnings_;
  const Leg& ends = *key_.ends;
  if (!map.grid().open(ends.goals.front()) &&
      !GoalSet(ends, map.world()).any_open_cell([](Cell /*cell*/) { return true; }))
    warnings.push_back(map.blocked(key_.flow == Flow::kForward ? phrase("`from` point") : "goal", ends.goals.front()));
  return Inside::field(std::move(costs), std::move(warnings), std::exchange(search_us_, 0));
}

Field ask_field(const LockedEngine& engine, const FieldQuery& query) {
  return FieldInSlices(engine, query).advance(engine, {}).value();
}

}  // namespace gridpath
