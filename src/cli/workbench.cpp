#include "cli/workbench.hpp"

#include <fmt/format.h>

#include "experiment/trial.hpp"
#include "formats/map_formats.hpp"
#include "render/advice.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

std::unique_ptr<IndexFile> open_index(const Arguments& arguments) {
  const auto path = arguments.text("--index");
  return path ? std::make_unique<IndexFile>(*path) : nullptr;
}

}  // namespace

Workbench::Workbench(const Arguments& arguments, size_t expected_queries)
    : question_(read_question(arguments)),
      reading_(read_reading(arguments)),
      options_{read_solver(arguments), read_rules(arguments), {}, read_jobs(arguments).value_or(1)},
      index_(open_index(arguments)),
      map_(load_map(arguments.operands().front(), reading_)),
      context_{map_, question_.coordinates(map_), options_.rules, !arguments.has("--no-path")},
      planner_(make_planner(arguments, expected_queries)) {}

Planner Workbench::make_planner(const Arguments& arguments, size_t expected_queries) try {
  options_.footprint = question_.footprint_in_cells(context_.coordinates);
  if (options_.footprint.radius > 0 && !options_.footprint.matters()) {
    const bool other_unit = map_.frame.world && question_.coords != Coords::kWorld;
    map_.warnings.push_back(fmt::format("--radius is less than one cell, and so changes nothing{}",
                                        other_unit ? "; it is in cells unless you pass --coords world" : ""));
  }
  const auto show_progress = [this](double share) {
    if (progress_) progress_->show(share);
  };
  return {map_.grid,
          options_,
          {read_jobs(arguments).value_or(available_cores()), expected_queries, index_.get(), show_progress}};
} catch (const Error& error) {
  throw error.at({map_.name});
}

double Workbench::prepare() {
  progress_.emplace("preparing");
  const double microseconds = planner_.prepare();
  progress_.reset();
  if (index_ && !std::exchange(index_reported_, true)) {
    map_.warnings.insert(map_.warnings.end(), index_->notices().begin(), index_->notices().end());
    if (!index_->was_used()) {
      map_.warnings.push_back(
          fmt::format("--index was ignored, as {} has nothing to store here", options_.choice.solver->name));
    }
  }
  return microseconds;
}

void Workbench::add_warnings(Answer& answer) const {
  answer.warnings.insert(answer.warnings.begin(), map_.warnings.begin(), map_.warnings.end());
  if (answer.status == Status::kStartBlocked) {
    answer.warnings.push_back(blocked_in_words(context_, planner_.grid(), "start", answer.start));
  } else if (answer.status == Status::kGoalBlocked) {
    answer.warnings.push_back(blocked_in_words(context_, planner_.grid(), "goal", answer.goal));
  }
}

bool Workbench::map_is_as_published() const { return keeps_published_costs(reading_) && !options_.footprint.matters(); }

}  // namespace gridpath
