#include "experiment/verdict.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "support/text.hpp"

namespace gridpath {
namespace {

double time_of(const Standing::Row& row) { return row.tally.search_us.value().value_or(HUGE_VAL); }

/// By more than twice the standard error, and than what caches and the layout of code add from one run to the next.
bool is_clearly_faster(const Standing::Row& one, const Standing::Row& other) {
  constexpr double kLeastLead = 1.1;
  const double error =
      std::hypot(one.tally.search_us_error.value().value_or(0), other.tally.search_us_error.value().value_or(0));
  return time_of(other) > time_of(one) * kLeastLead + 2 * error;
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

/// One sentence, or none. The reason is given where there is just one.
std::string why_skipped(const Summary& summary, size_t solver) {
  std::set<std::string_view> reasons;
  size_t maps = 0;
  for (const auto& [index, map] : summary.maps()) {
    const std::string_view reason = map.tallies[solver].skip_reason;
    if (map.tallies[solver].skipped == 0) continue;
    reasons.insert(reason.substr(0, reason.find("; use")));
    ++maps;
  }
  if (maps == 0) return "";
  return fmt::format("{} was skipped on {}{}.", summary.solvers()[solver], counted(maps, "map"),
                     reasons.size() == 1 ? fmt::format(": {}", *reasons.begin()) : " that it does not support");
}

/// `where` is empty for a standing that is the only one.
void add_verdict(const Standing& standing, const std::vector<std::string>& names, const std::string& where,
                 std::vector<std::string>& lines) {
  const Standing::Row* best = nullptr;
  for (const Standing::Row& row : standing.rows) {
    if (row.tally.is_optimal() && (best == nullptr || time_of(row) < time_of(*best))) best = &row;
  }
  if (best == nullptr) {
    lines.push_back(fmt::format("No solver was optimal, and guaranteed to be, on every query{}.", where));
    return;
  }
  std::vector<std::string_view> tied;
  for (const Standing::Row& row : standing.rows) {
    if (row.tally.is_optimal() && !is_clearly_faster(*best, row)) tied.push_back(names[row.solver]);
  }
  lines.push_back(
      tied.size() > 1
          ? fmt::format("The fastest optimal solvers{} are {}, too close to call.", where, list_in_words(tied, "and"))
          : fmt::format("The fastest optimal solver{} is {}, at {} a query after {} of preparation a map.", where,
                        tied.front(), time_in_words(time_of(*best)),
                        time_in_words(best->tally.prepare_us.value().value_or(0))));
  for (const Standing::Row& row : standing.rows) {
    if (row.tally.is_optimal() || !is_clearly_faster(row, *best) || time_of(row) == 0) continue;
    lines.push_back(fmt::format("{} is {:.2f} times as fast as {}, and {}.", names[row.solver],
                                time_of(*best) / time_of(row), names[best->solver], what_it_gives_up(row.tally)));
  }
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

std::vector<std::string> caveats(const Summary& summary) {
  std::vector<std::string> lines;
  const std::vector<Tally> totals = summary.totals();
  size_t no_route = 0;
  std::vector<std::string_view> by_line;
  for (size_t solver = 0; solver < totals.size(); ++solver) {
    const std::string& name = summary.solvers()[solver];
    const Tally& tally = totals[solver];
    if (const std::string why = why_skipped(summary, solver); !why.empty()) lines.push_back(why);
    if (tally.out_of_budget > 0)
      lines.push_back(fmt::format("{} reached its limit on expansions or time on {}, and so is not counted as optimal.",
                                  name, counted(tally.out_of_budget, "query")));
    if (tally.by_line) by_line.emplace_back(name);
    if (tally.own_clock) lines.push_back(fmt::format("{} gave its own times, which are taken on trust.", name));
    if (tally.piped)
      lines.push_back(fmt::format(
          "The times of {} are from each question to its answer, and so include the pipe and its work on JSON.", name));
    no_route = std::max(no_route, tally.no_route);
  }
  if (!by_line.empty())
    lines.push_back(fmt::format("For {}, the excess is that of the waypoints over the shortest line.",
                                list_in_words(by_line, "and")));
  if (summary.mixes_settings()) lines.push_back(fmt::format("The settings differ: {}.", summary.settings()));
  if (no_route > 0)
    lines.push_back(fmt::format("{} {} no route to find, which is not held against a solver.",
                                counted(no_route, "query"), no_route == 1 ? "has" : "have"));
  return lines;
}

std::vector<std::string> verdict(const Summary& summary) {
  const std::vector<Standing> all = standings(summary);
  std::vector<std::string> lines;
  for (const Standing& standing : all) {
    const std::string where = all.size() == 1 ? "" : " on the " + counted(standing.maps, "map");
    add_verdict(standing, summary.solvers(), where, lines);
  }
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
