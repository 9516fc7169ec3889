#include "agents/lacam/pibt.hpp"

#include <ranges>

#include "support/sort.hpp"

namespace gridpath::agents {

Pibt::Pibt(const Team& team, uint64_t seed) : team_(team), random_(seed), places_(team.roads.size()) {}

void Pibt::begin(std::span<const Vertex> from, bool goes_straight) {
  for (size_t agent = 0; agent < from_.size(); ++agent) {
    places_[from_[agent]] = {};
    if (to_[agent] != kNowhere) places_[to_[agent]] = {};
  }
  if (from_.empty()) from_ = before_ = {from.begin(), from.end()};
  for (size_t agent = 0; agent < from.size(); ++agent) {
    if (from[agent] != from_[agent]) before_[agent] = std::exchange(from_[agent], from[agent]);
  }
  goes_straight_ = goes_straight;
  to_.assign(from.size(), kNowhere);
  for (size_t agent = 0; agent < from.size(); ++agent) places_[from[agent]].now = static_cast<Agent>(agent);
}

bool Pibt::is_free(Agent agent, Vertex vertex) const {
  const auto [now, next] = places_[vertex];
  return next == kNobody && (now == kNobody || now == agent || to_[now] != from_[agent]);
}

bool Pibt::pin(Agent agent, Vertex vertex) {
  if (team_[agent].to_goal[vertex] == kNoWay || !is_free(agent, vertex)) return false;
  claim(agent, vertex);
  return true;
}

bool Pibt::finish(std::span<const Agent> order) {
  // Each agent has a table of its own, so the first look at it always misses the cache.
  constexpr size_t kFetchedAhead = 6;
  for (size_t at = 0; at < order.size(); ++at) {
    if (at + kFetchedAhead < order.size()) {
      const Agent soon = order[at + kFetchedAhead];
      for (const Vertex vertex : team_.roads.next(from_[soon])) __builtin_prefetch(team_[soon].to_goal + vertex);
    }
    const Agent agent = order[at];
    if (to_[agent] != kNowhere) continue;
    const Vertex here = from_[agent];
    if (here == team_[agent].goal && places_[here].next == kNobody) {
      claim(agent, here);
    } else if (!move(agent)) {
      return false;
    }
  }
  return true;
}

/// A chain of pushes can be as long as the team is large, so it is kept off the call stack.
bool Pibt::move(Agent agent) {
  options_.clear();
  movers_.clear();
  add_mover(agent);
  while (!movers_.empty()) {
    Mover& mover = movers_.back();
    if (mover.untried == options_.size()) {
      claim(mover.agent, from_[mover.agent]);
      options_.resize(mover.first);
      movers_.pop_back();
      continue;
    }
    const auto vertex = static_cast<Vertex>(options_[mover.untried++]);
    if (!is_free(mover.agent, vertex)) continue;
    claim(mover.agent, vertex);
    const Agent there = places_[vertex].now;
    if (there == kNobody || to_[there] != kNowhere) {
      draw_followers();
      return true;
    }
    add_mover(there);
  }
  return false;
}

/// Nearer vertices come first, and among equals those that are in the fewest neighbours' way (Okumura and Nagai, 2025).
/// Of those, the one straight on.
void Pibt::add_mover(Agent agent) {
  constexpr uint64_t kWorkAMover = 8;
  constexpr int kDistanceShift = 44;
  constexpr int kHindranceShift = 41;
  work_ += kWorkAMover;
  const Vertex here = from_[agent];
  const Steps* const to_goal = team_[agent].to_goal;
  const std::span around = team_.roads.next(here);
  neighbours_.clear();
  for (const Vertex vertex : around.first(std::min<size_t>(around.size(), 7))) {
    if (places_[vertex].now != kNobody) neighbours_.push_back(team_[places_[vertex].now].to_goal);
  }
  const size_t first = options_.size();
  uint64_t chance = random_.next();
  const Vertex onward = goes_straight_ ? team_.roads.onward(before_[agent], here) : kNowhere;
  const auto offer = [&](Vertex vertex) {
    if (to_goal[vertex] == kNoWay) return;
    uint64_t hindered = 0;
    for (const Steps* theirs : neighbours_) hindered += theirs[vertex] < theirs[here] ? 1 : 0;
    const Agent there = places_[vertex].now;
    if (there != kNobody && hindered > 0 && team_[there].to_goal[vertex] < team_[there].to_goal[here]) --hindered;
    chance = std::rotr(chance, 9);
    options_.push_back(uint64_t{to_goal[vertex]} << kDistanceShift | hindered << kHindranceShift |
                       (vertex == onward ? 0 : 1 + (chance & 0xFF)) << 32 | vertex);
  };
  offer(here);
  std::ranges::for_each(around, offer);
  const std::span own = std::span(options_).subspan(first);
  sort_all(own);
  const Agent follower = neighbours_.empty() ? kNobody : partner_to_pass(agent, static_cast<Vertex>(own.front()));
  if (follower != kNobody) {
    // Backing out, it goes as far from its goal as it can, whoever that hinders.
    for (uint64_t& option : own)
      option = (option ^ uint64_t{kNoWay} << kDistanceShift) & ~(uint64_t{7} << kHindranceShift);
    sort_all(own);
  }
  movers_.push_back({agent, follower, first, first});
}

void Pibt::draw_followers() {
  for (const Mover& mover : std::views::reverse(movers_)) {
    const Agent follower = mover.follower;
    if (follower == kNobody || mover.untried != mover.first + 1 || to_[follower] != kNowhere) continue;
    if (team_.roads.leads(from_[follower], from_[mover.agent])) pin(follower, from_[mover.agent]);
  }
}

// Two agents cannot pass in a corridor by pushing. One backs out to a junction, and draws the other after it
// (Okumura, 2023).

Agent Pibt::partner_to_pass(Agent agent, Vertex wanted) const {
  const Vertex here = from_[agent];
  if (wanted == here) return kNobody;
  const auto needs_passing = [&](Vertex vertex) {
    const Agent other = places_[vertex].now;
    if (other == kNobody) return false;
    if (vertex != wanted) return must_pass(other, agent, here, wanted);
    return to_[other] == kNowhere && must_pass(agent, other, here, wanted);
  };
  const std::span around = team_.roads.next(here);
  Vertex partner = wanted;
  if (!needs_passing(wanted)) {
    const auto behind = std::ranges::find_if(around, needs_passing);
    if (behind == around.end()) return kNobody;
    partner = *behind;
  }
  return has_room_to_pass(wanted, here) ? places_[partner].now : kNobody;
}

/// A dead end that holds an agent on its goal is no exit.
Pibt::Exits Pibt::exits(Vertex vertex, Vertex behind) const {
  work_ += 2;
  Exits found{0, kNowhere};
  for (const Vertex next : team_.roads.next(vertex)) {
    const Agent there = places_[next].now;
    if (next == behind || (there != kNobody && team_[there].goal == next && team_.roads.next(next).size() == 1))
      continue;
    found = {found.count + 1, next};
  }
  return found;
}

/// Whether pushing on along a corridor would end with the pushed agent trapped, and wanting to go back.
bool Pibt::must_pass(Agent pusher, Agent pushed, Vertex behind, Vertex ahead) const {
  const Steps* const own = team_[pusher].to_goal;
  const Steps* const theirs = team_[pushed].to_goal;
  if (theirs[ahead] < theirs[behind] && theirs[ahead] > own[ahead]) return false;  // It is going further that way.
  while (own[ahead] < own[behind]) {
    const Exits onward = exits(ahead, behind);
    if (onward.count > 1) return false;
    if (onward.count == 0) break;
    behind = std::exchange(ahead, onward.last);
  }
  return theirs[behind] < theirs[ahead] && (own[behind] == 0 || own[ahead] < own[behind]);
}

bool Pibt::has_room_to_pass(Vertex behind, Vertex ahead) const {
  const Vertex origin = behind;
  for (size_t steps = 0; ahead != origin && steps < team_.roads.size(); ++steps) {
    const Exits onward = exits(ahead, behind);
    if (onward.count != 1) return onward.count > 1;
    behind = std::exchange(ahead, onward.last);
  }
  return false;
}

}  // namespace gridpath::agents
