#include "experiment/verdict.hpp"

#include <fmt/format.h>

#include <set>

#include "support/text.hpp"

namespace gridpath {
namespace {

/// A solver's runs on the maps that another ran too.
Tally shared_with(const Summary& summary, size_t runner, size_t rival) {
  Tally shared;
  for (const auto& [index, map] : summary.maps()) {
    if (map.tallies[rival].ran() > 0) shared.add(map.tallies[runner]);
  }
  return shared;
}

/// The fastest of the solvers that `eligible` admits. Each pair is judged on the maps that both ran.
template <class Eligible>
std::optional<size_t> fastest(const Summary& summary, const std::vector<Tally>& totals, Eligible eligible) {
  std::optional<size_t> best;
  for (size_t solver = 0; solver < totals.size(); ++solver) {
    const Tally& tally = totals[solver];
    if (!tally.is_optimal() || !eligible(tally)) continue;
    if (!best || speed_against(summary, solver, *best) > 1) best = solver;
  }
  return best;
}

std::string what_it_gives_up(const Tally& tally) {
  const double worst = tally.worst_ratio.value_or(1);
  if (tally.faults > 0) return fmt::format("failed {}", counted(tally.faults, "check"));
  if (tally.solved == 0) return tally.no_route == tally.ran() ? "had no route to find" : "solved no query";
  if (tally.solved + tally.no_route < tally.ran())
    return fmt::format("left {} unsolved", counted(tally.ran() - tally.no_route - tally.solved, "query"));
  if (worst == 1) return "lost nothing here, but does not guarantee that";
  return fmt::format("its routes cost {} more on average and {} more at worst, on {}",
                     excess_in_words(tally.ratio.value().value_or(1)), excess_in_words(worst), tally.worst_map);
}

/// One sentence, or none. Reasons that are all of what it lacks become one list.
std::string why_skipped(const Summary& summary, size_t solver) {
  constexpr std::string_view kLacks = " does not support ";
  std::set<std::string_view> reasons;
  size_t maps = 0;
  for (const auto& [index, map] : summary.maps()) {
    const std::string_view reason = map.tallies[solver].skip_reason;
    if (map.tallies[solver].skipped == 0) continue;
    reasons.insert(reason.substr(0, reason.find("; use")));
    ++maps;
  }
  std::string text;
  for (const std::string_view reason : reasons) {
    const auto next = reasons.upper_bound(reason);
    if (next != reasons.end() && next->starts_with(reason)) continue;
    const size_t lacks = reason.find(kLacks);
    const bool goes_on = lacks != std::string_view::npos && text.starts_with(reason.substr(0, lacks + kLacks.size()));
    text.append(text.empty() ? "" : "; ").append(reason.substr(goes_on ? lacks + kLacks.size() : 0));
  }
  return maps == 0 ? ""
                   : fmt::format("{} was skipped on {}: {}.", summary.solvers()[solver], counted(maps, "map"), text);
}

size_t maps_run_by(const Summary& summary, size_t solver) {
  return std::ranges::count_if(summary.maps(),
                               [&](const auto& entry) { return entry.second.tallies[solver].ran() > 0; });
}

std::string who_is_optimal(const Summary& summary, const std::vector<Tally>& totals) {
  std::array<std::vector<std::string_view>, 2> names;
  for (size_t solver = 0; solver < totals.size(); ++solver) {
    if (totals[solver].ran() > 0) names[totals[solver].is_optimal() ? 0 : 1].push_back(summary.solvers()[solver]);
  }
  return fmt::format("Guaranteed optimal here: {}.{}", list_in_words(names[0], "and"),
                     names[1].empty() ? "" : fmt::format(" Not guaranteed: {}.", list_in_words(names[1], "and")));
}

/// The inexact solvers that beat an optimal one, on the maps that both ran. `where` is for one that skipped some.
void add_faster_inexact(const Summary& summary, const std::vector<Tally>& totals, size_t optimal,
                        const std::string& where, std::vector<std::string>& lines) {
  const std::vector<std::string>& names = summary.solvers();
  const size_t before = lines.size();
  bool any_inexact = false;
  for (size_t solver = 0; solver < totals.size(); ++solver) {
    const std::optional<double> speed = speed_against(summary, solver, optimal);
    if (totals[solver].is_optimal() || !speed) continue;
    any_inexact = true;
    if (*speed <= 1) continue;
    lines.push_back(fmt::format("{} is {:.2f} times as fast as {}{}, and {}.", names[solver], *speed, names[optimal],
                                where, what_it_gives_up(shared_with(summary, solver, optimal))));
  }
  if (any_inexact && lines.size() == before)
    lines.push_back(fmt::format("No inexact solver was faster than {}{}.", names[optimal], where));
}

}  // namespace

std::string excess_in_words(double ratio) {
  const double percent = (ratio - 1) * 100;
  if (percent == 0) return "0%";
  if (percent > 0 && percent < 0.01) return "<0.01%";
  return fmt::format("{:.{}f}%", percent, percent < 1 ? 2 : 1);
}

std::string time_in_words(double microseconds) {
  const auto [amount, unit] = microseconds < 999.5     ? std::pair(microseconds, "us")
                              : microseconds < 999'500 ? std::pair(microseconds / 1e3, "ms")
                                                       : std::pair(microseconds / 1e6, "s");
  return fmt::format("{:.{}f} {}", amount, amount < 9.995 ? 2 : amount < 99.95 ? 1 : 0, unit);
}

size_t baseline_of(std::span<const Tally> tallies) {
  const auto first = std::ranges::find_if(tallies, [](const Tally& tally) { return tally.search_us.count() > 0; });
  return first == tallies.end() ? 0 : first - tallies.begin();
}

std::optional<double> speed_against(const Summary& summary, size_t solver, size_t other) {
  const auto ours = shared_with(summary, solver, other).search_us.value();
  const auto theirs = shared_with(summary, other, solver).search_us.value();
  return ours && theirs && *ours > 0 ? std::optional(*theirs / *ours) : std::nullopt;
}

std::vector<std::string> caveats(const Summary& summary) {
  std::vector<std::string> lines;
  const std::vector<Tally> totals = summary.totals();
  size_t most_ran = 0;
  size_t most_solved = 0;
  for (const Tally& tally : totals) {
    most_ran = std::max(most_ran, tally.ran());
    most_solved = std::max(most_solved, tally.solved);
  }
  for (size_t solver = 0; solver < totals.size(); ++solver) {
    const std::string& name = summary.solvers()[solver];
    if (const std::string why = why_skipped(summary, solver); !why.empty()) lines.push_back(why);
    const Tally& tally = totals[solver];
    if (tally.ran() > 0 && tally.ran() < most_ran) {
      lines.push_back(
          fmt::format("The means of {} are not over the same queries as the others' ({} of {}); its speed is "
                      "over the maps that both ran.",
                      name, tally.ran(), most_ran));
    } else if (tally.ran() > 0 && tally.solved < most_solved) {
      lines.push_back(fmt::format("The costs of {} are not over the same queries as the others': it solved {}, not {}.",
                                  name, tally.solved, most_solved));
    }
    if (tally.out_of_budget > 0)
      lines.push_back(fmt::format("{} reached its limit on expansions or time on {}, and so is not counted as optimal.",
                                  name, counted(tally.out_of_budget, "query")));
    if (tally.external)
      lines.push_back(fmt::format(
          "The times of {} are from each question to its answer, and so include the pipe and its work on JSON.", name));
  }
  if (summary.mixes_settings()) lines.push_back(fmt::format("The settings differ: {}.", summary.settings()));
  size_t no_route = 0;
  for (const Tally& tally : totals) no_route = std::max(no_route, tally.no_route);
  if (no_route > 0)
    lines.push_back(fmt::format("{} {} no route to find, which is not held against a solver.",
                                counted(no_route, "query"), no_route == 1 ? "has" : "have"));
  return lines;
}

std::vector<std::string> verdict(const Summary& summary) {
  const std::vector<Tally> totals = summary.totals();
  const std::vector<std::string>& names = summary.solvers();
  const auto best = fastest(summary, totals, [](const Tally& /*tally*/) { return true; });
  if (!best) return {"No solver here was optimal, and guaranteed to be, on every query that it ran."};

  size_t most_ran = 0;
  size_t maps = 0;
  for (const Tally& tally : totals) most_ran = std::max(most_ran, tally.is_optimal() ? tally.ran() : 0);
  for (const auto& [index, map] : summary.maps()) maps += map.rows > 0 ? 1 : 0;
  const auto where = [&](size_t solver) {
    const size_t own = maps_run_by(summary, solver);
    return own == maps ? "" : fmt::format(" on the {} of {} maps that {} ran", own, maps, names[solver]);
  };
  const Tally& winner = totals[*best];
  std::vector<std::string> lines{fmt::format(
      "The fastest optimal solver{} is {}, at {} a query after {} of preparation a map.",
      where(*best).empty() ? "" : fmt::format(", on the {} of {} maps that it ran,", maps_run_by(summary, *best), maps),
      names[*best], time_in_words(winner.search_us.value().value_or(0)),
      time_in_words(winner.prepare_us.value().value_or(0)))};
  const size_t widest = fastest(summary, totals, [&](const Tally& tally) { return tally.ran() == most_ran; }).value();
  if (winner.ran() < most_ran)
    lines.push_back(fmt::format("Of those that ran on {}, it is {}.",
                                where(widest).empty() ? "every map" : "the most maps", names[widest]));
  lines.push_back(who_is_optimal(summary, totals));
  if (winner.ran() < most_ran) add_faster_inexact(summary, totals, widest, where(widest), lines);
  add_faster_inexact(summary, totals, *best, where(*best), lines);
  return lines;
}

std::optional<std::string> incompleteness(const Summary& summary) {
  constexpr size_t kMostNamed = 4;
  const std::vector<Summary::Gap> gaps = summary.gaps();
  if (gaps.empty()) return std::nullopt;
  std::string text = "These figures are incomplete: ";
  for (size_t at = 0; at < std::min(gaps.size(), kMostNamed); ++at)
    text.append(at > 0 ? "; " : "").append(gaps[at].in_words());
  return text + (gaps.size() > kMostNamed ? fmt::format("; and so are {} more.", gaps.size() - kMostNamed) : ".");
}

}  // namespace gridpath
