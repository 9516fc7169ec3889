#include "experiment/scoring.hpp"

#include "planning/audit.hpp"
#include "planning/query_options.hpp"
#include "protocol/query_line.hpp"

namespace gridpath {
namespace {

Optimum optimum_by(const Pathfinder& referee, Query query) {
  std::vector<Notice> unheeded;
  query = judged_part(std::move(query), unheeded);
  query.nearest = false;
  const Answer answer = referee.route(query);
  return {answer.status == Status::kFound ? std::optional(answer.cost) : std::nullopt};
}

}  // namespace

void find_optimum(const Trial& trial, Trial::Task& task) {
  Query of_steps = task.query;
  of_steps.anchor.clear();
  if (!task.optimum) task.optimum = optimum_by(trial.referee(), std::move(of_steps));
}

void walk_reply(ExternalSolver::Reply& reply, const Trial& trial, const Query& query) {
  Answer& answer = reply.answer;
  if (reply.failure.empty() && !answer.line.empty() && trial.line_referee() == nullptr) {
    answer.line.clear();
    if (answer.path.empty())
      reply.failure = "it gave only waypoints, which cannot be judged on this map under these rules";
  }
  if (reply.failure.empty() && (!answer.path.empty() || !answer.line.empty())) {
    const World& world = trial.world();
    const Judgement walked = answer.line.empty() ? walk(world, query, answer.path, answer.found())
                                                 : walk(world, query, answer.line, answer.found());
    if (!answer.line.empty()) answer.cost = answer.waypoints_cost.value_or(NAN);
    if (walked.fault) reply.failure = walked.fault->text();
    if (walked.cost && !std::isnan(answer.cost) && !is_about(answer.cost, *walked.cost))
      reply.failure = fmt::format("the route costs {:.9g}, not the {} reported", *walked.cost, answer.cost);
    // Beside a path, its guarantee may be of either.
    if (!answer.line.empty() && !answer.path.empty() && reply.cost_of_path) answer.bound.reset();
    answer.cost = walked.cost.value_or(kUnreachable);
    answer.waypoints_cost = answer.line.empty() ? std::nullopt : std::optional(answer.cost);
    if (!answer.line.empty()) answer.path.clear();
  }
}

void fill_in(Record& record, const Trial& trial, Trial::Task& task, const Answer& answer) {
  const bool is_routed = !answer.path.empty() || !answer.line.empty();
  // The cost is that of steps, unless the waypoints are no cells.
  const bool is_line = !answer.line.empty() && answer.waypoints.empty();
  record.by_line = !answer.line.empty() && trial.line_referee() != nullptr;
  if (record.by_line && !task.shortest_line) task.shortest_line = optimum_by(*trial.line_referee(), task.query);
  const Optimum optimum = (is_line ? task.shortest_line : task.optimum).value_or(Optimum{});
  record.search_us = answer.search_us;
  record.bound = answer.bound;
  if (is_routed) record.cost = answer.cost;
  if (is_routed) record.waypoints_cost = answer.waypoints_cost;
  record.optimum = optimum.cost;
  record.ratio = cost_ratio(answer, optimum);
  record.expanded = answer.expanded;
  const auto illegal =
      is_line && answer.path.empty() ? std::nullopt : find_route_fault(trial.world(), task.query, answer);
  record.fault = illegal ? *illegal : find_cost_fault(answer, optimum).value_or("");
  if (!record.by_line || is_line) return;

  record.bound.reset();
  record.optimum = task.shortest_line.value().cost;
  record.ratio =
      cost_ratio({.status = answer.status, .cost = answer.waypoints_cost.value()}, task.shortest_line.value());
}

}  // namespace gridpath
