#include "search/trace.hpp"

#include <algorithm>
#include <span>

namespace gridpath {

void Trace::add_to_g(double cost, bool first_leg_only) {
  const auto next_leg = std::ranges::find_if(
      rounds, [&](const Round& round) { return first_leg_only && round.leg != rounds.front().leg; });
  const bool to_end = next_leg == rounds.end();
  for (Scores& at : std::span(scores).first(to_end ? scores.size() : next_leg->first_step)) at.g += cost;
  for (Opening& at : std::span(openings).first(to_end ? openings.size() : next_leg->first_opening)) at.scores.g += cost;
  for (Round& round : std::span(rounds.begin(), next_leg)) {
    if (round.limit) *round.limit += cost;
  }
}

void Trace::add_opening(Cell cell, Scores at) {
  if (detailed) openings.push_back({cell, static_cast<uint32_t>(expanded.size()), at});
}

void Trace::add_expansion(Cell cell, Scores at) {
  expanded.push_back(cell);
  if (detailed) scores.push_back(at);
}

void Trace::begin_leg(size_t leg, size_t legs, bool g_restarts) {
  if (legs == 1) return;
  std::string words = "leg " + std::to_string(leg + 1) + " of " + std::to_string(legs);
  if (g_restarts && leg > 0) words += ", where g restarts from 0";
  begin_round(std::move(words), std::nullopt);
}

void Trace::begin_iteration(double limit) { begin_round(rounds.empty() ? "" : rounds.back().leg, limit); }

void Trace::begin_round(std::string leg, std::optional<double> limit) {
  if (!detailed) return;
  if (!rounds.empty() && rounds.back().first_opening == openings.size()) rounds.pop_back();
  rounds.push_back(
      {static_cast<uint32_t>(expanded.size()), static_cast<uint32_t>(openings.size()), std::move(leg), limit});
}

}  // namespace gridpath
