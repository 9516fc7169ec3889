#include "render/advice.hpp"

#include <fmt/format.h>

#include "solvers/registry.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

std::string breach_in_words(const Coordinates& coordinates, const std::vector<Cell>& walls) {
  constexpr size_t kMostNamed = 6;
  std::string text = fmt::format("removing {} would open a route:", counted(walls.size(), "wall"));
  for (size_t at = 0; at < std::min(walls.size(), kMostNamed); ++at)
    text.append(" ").append(coordinates.describe(walls[at]));
  return text + (walls.size() > kMostNamed ? " ..." : "") + " (marked X)";
}

std::string_view hindrance_in_words(std::string_view name) {
  if (name == "one_way") return "one-way cells or links";
  if (name == "shut_link") return "a link that is shut";
  if (name == "floors") return "the lack of a link between floors";
  return name == "max_climb" ? "`max_climb`" : name == "max_drop" ? "`max_drop`" : "`unit_size`";
}

void add_explanation(std::vector<std::string>& sentences, const StatsContext& context, const Answer& answer) {
  const Explanation& why = answer.explanation.value();
  if (why.breach) sentences.push_back(breach_in_words(context.coordinates, *why.breach));
  if (why.breach_ignores_radius)
    sentences.emplace_back("that is without `radius` or `unit_size`, which may need a wider opening");
  if (!why.blocked_by.empty()) {
    std::vector<std::string_view> hindrances(why.blocked_by.size());
    std::ranges::transform(why.blocked_by, hindrances.begin(), hindrance_in_words);
    sentences.push_back(
        fmt::format("the way is {}blocked by {}", why.breach ? "also " : "", list_in_words(hindrances, "and")));
  }
  if (why.tightest_clearance) {
    sentences.push_back(fmt::format("`radius` is the cause; the largest that fits is {}",
                                    largest_radius(context.coordinates, *why.tightest_clearance)));
  }
  if (why.corners_always_would_do && !context.rules.slips_between_walls()) {
    sentences.push_back(fmt::format("{}`moves=8` `corners=always` would {}",
                                    gives_lines(answer.algo) ? "`algo=astar` " : "",
                                    *why.corners_always_would_do ? "find a route" : "not help"));
  }
  if (!why.optimal_cost && why.excess_cause) sentences.push_back(why.excess_cause->pattern);
  if (!why.optimal_cost) return;
  const std::string optimum = short_number(*why.optimal_cost);
  if (!why.excess) {
    sentences.push_back(fmt::format("there is a route, and the cheapest costs {}", optimum));
  } else if (*why.excess > 0) {
    sentences.push_back(fmt::format("the route costs {} more than the optimum, {}: {}", short_number(*why.excess),
                                    optimum, why.excess_cause ? why.excess_cause->pattern : ""));
  } else {
    sentences.push_back(fmt::format("the route is optimal: none costs less than {}", optimum));
  }
}

std::string why_optimal(const Answer& answer, const MapData& map) {
  if (answer.algo == "bfs") return "it takes cells in order of their steps, and here all steps cost the same";
  if (answer.algo == "ch") return "its shortcuts keep every cheapest route";
  if (answer.heuristic.empty() || answer.heuristic == "zero")
    return "it takes cells in order of their cost from the start";
  if (answer.overestimated) return "your h never overestimates";
  const char* const shortcuts = !map.links.empty()               ? "links"
                                : map.geometry().wrap != kNoWrap ? "edges that wrap"
                                                                 : nullptr;
  if (shortcuts == nullptr || answer.heuristic == "landmarks")
    return fmt::format("the {} heuristic never overestimates here", answer.heuristic);
  return fmt::format("h is the {} distance lowered to allow for {}, and so never overestimates", answer.heuristic,
                     shortcuts);
}

}  // namespace

std::string guarantee_in_words(const Answer& answer, const std::optional<Notice>& doubt, const MapData& map,
                               const Wording& wording) {
  if (answer.guarantee == Guarantee::kOptimal) return "no route is cheaper: " + why_optimal(answer, map);
  const std::string promise =
      answer.bound ? fmt::format("it costs at most {:.4g} times the cheapest", *answer.bound) : "nothing is guaranteed";
  return doubt ? fmt::format("{}: {}", promise, doubt->text(wording)) : promise;
}

std::vector<std::string> outcome_in_words(const StatsContext& context, const Query& query, const Answer& answer) {
  const Coordinates& coordinates = context.coordinates;
  const bool is_cut = answer.path.size() <= answer.steps;
  const std::string end = is_cut && !answer.path.empty()
                              ? "a cell past `path_limit`"
                              : coordinates.describe(!answer.path.empty() ? answer.path.back() : answer.start);
  std::vector<std::string> sentences;
  if (!answer.unreachable.empty()) {
    sentences.push_back(
        fmt::format("{} cannot be passed; {}", counted(answer.unreachable.size(), "point"),
                    answer.path.empty() ? "`nearest` leaves out those that cannot" : "the route goes without"));
  } else if (answer.status == Status::kNoPath) {
    sentences.push_back(fmt::format("no route from {}{} to {}{}", end,
                                    query.via.empty() ? "" : " through every via point",
                                    coordinates.describe(answer.goal),
                                    query.explain ? "" : "; `explain` says why, and `nearest` goes as near as it can"));
  } else if (answer.status == Status::kPartial) {
    sentences.push_back(fmt::format("{} cannot be reached; the route ends at {}, the nearest cell that can",
                                    query.via.empty() ? "the goal" : "a via point or the goal", end));
  } else if (answer.status == Status::kBudget) {
    sentences.push_back(fmt::format("the budget ran out; the route ends at {}, the nearest to the goal so far", end));
  }
  if (answer.explanation) add_explanation(sentences, context, answer);
  for (std::string& sentence : sentences) sentence = Notice{.pattern = mark_options(sentence)}.text(context.wording);
  return sentences;
}

}  // namespace gridpath
