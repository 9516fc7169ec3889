#include "planning/asks/fleet_state.hpp"
#include "planning/inside.hpp"

namespace gridpath {

Fleet Inside::fleet(Engines& engines, const FleetQuery& query) {
  Fleet fleet(std::make_unique<Fleet::State>(engines, query));
  if (query.record) fleet.state_->record.emplace(fleet, query, LockedEngine(engines, query).snapshot());
  return fleet;
}

const FleetRecord& Inside::record_of(const Fleet& fleet) {
  if (const std::optional<FleetRecord>& record = fleet.state().record) return *record;
  throw Error(Code::kMisuse, phrase("this fleet has kept no record of its run; make it with `record`"));
}

Fleet Pathfinder::fleet(const FleetQuery& query) const { return Inside::fleet(Inside::of(*this), query); }

Fleet::Fleet(std::unique_ptr<State> state) : state_(std::move(state)) {}
Fleet::Fleet(Fleet&& other) noexcept = default;
Fleet& Fleet::operator=(Fleet&& other) noexcept = default;
Fleet::~Fleet() = default;

Fleet::State& Fleet::state() const {
  if (!state_) throw Error(Code::kMisuse, "this fleet has been moved from; use the one that it was moved to");
  return *state_;
}

std::optional<Notice> Fleet::why_unreachable(const Task& task) const { return state().why_unreachable(task); }
size_t Fleet::add(const Task& task) { return state().add(task); }

FleetStep Fleet::step(const std::vector<size_t>& held) {
  FleetStep step = state().step(held);
  if (std::optional<FleetRecord>& record = state().record) record->add(*this, step);
  return step;
}

std::vector<Cell> Fleet::cells() const { return state().check.cells; }
std::string Fleet::headings() const { return state().check.headings; }

std::optional<Cell> Fleet::goal(size_t robot) const {
  state().require_robot(robot);
  const agents::Job* const job = state().dispatcher.job_of(static_cast<agents::Agent>(robot));
  return job == nullptr ? std::nullopt : std::optional(state().roads.cell(job->stops.front().vertex));
}

int64_t Fleet::steps() const { return state().steps; }
size_t Fleet::tasks_done() const { return state().done; }
size_t Fleet::tasks_open() const { return state().added - state().done - state().dropped; }

}  // namespace gridpath
