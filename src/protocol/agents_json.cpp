#include "protocol/agents_json.hpp"

namespace gridpath {

void write_plan(JsonWriter& json, const StatsContext& context, const AgentsQuery& query, const AgentsPlan& plan,
                std::span<const std::string> ids) {
  write_map(json, context);
  json.member("moves", context.coordinates.geometry().is_hex() ? 6 : 4).member("coords", context.coordinates.name());
  json.member("algo", plan.algo).member("agents", query.starts.size());
  json.member("time_limit", query.time_limit).member("seed", query.seed);
  json.member("status", name_of(plan.status))
      .member("sum_of_costs", plan.sum_of_costs)
      .member("makespan", plan.makespan);
  json.member("lower_bound", plan.lower_bound).member("guarantee", name_of(plan.guarantee)).member("bound", plan.bound);
  json.member("first_plan_us", plan.first_plan_us).member("search_us", plan.search_us);
  write_warnings(json, context, plan.warnings);
  if (!std::ranges::all_of(ids, &std::string::empty)) {
    json.key("ids").begin_array();
    for (const std::string& id : ids) json.raw(id.empty() ? "null" : id);
    json.end_array();
  }
  if (!context.with_path) return;
  json.key("paths").begin_array();
  for (const std::vector<Cell>& path : plan.paths) write_points(json, context.coordinates, path);
  json.end_array();
}

void write_for_visualizer(const AgentsPlan& plan, const std::function<void(std::string_view)>& put) {
  for (int64_t time = 0; time <= plan.makespan.value_or(-1); ++time) {
    std::string line = fmt::format("{}:", time);
    for (const std::vector<Cell>& path : plan.paths) {
      const Cell cell = path[std::min<size_t>(time, path.size() - 1)];
      fmt::format_to(std::back_inserter(line), "({},{}),", cell.col(), cell.row());
    }
    put(line += '\n');
  }
}

}  // namespace gridpath
