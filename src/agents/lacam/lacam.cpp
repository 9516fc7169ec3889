// A depth-first search of the states of the whole team. A state has too many successors to list, so each visit makes
// just one, by PIBT: at first freely, then with the most urgent agent's move pinned in every way, then with two pinned,
// and so on. Nearly every first try is kept, and yet no successor is missed for ever.

#include "agents/lacam/lacam.hpp"

#include <deque>
#include <numeric>
#include <unordered_map>

#include "agents/lacam/one_by_one.hpp"
#include "agents/lacam/pibt.hpp"
#include "support/sort.hpp"

namespace gridpath::agents {
namespace {

class Lacam {
 public:
  Lacam(const Team& team, uint64_t seed)
      : team_(team), random_(seed), pibt_(team, random_.next()), by_length_(team.size()) {
    std::iota(by_length_.begin(), by_length_.end(), Agent{0});
    sort_all(by_length_, std::ranges::less(), [&](Agent agent) { return std::pair(-team[agent].alone(), agent); });
  }

  Outcome run(Referee& referee) {
    std::vector<Vertex> starts(team_.size());
    std::ranges::transform(team_.errands, starts.begin(), &Errand::start);
    State* const first = find_or_add(starts, nullptr);
    std::vector<State*> open{first};
    // A search that has made many more states than any route has steps is stuck. It then gives up half of its time.
    size_t stuck_at = 1000 + 20 * static_cast<size_t>(team_[by_length_.front()].alone());
    std::optional<OneByOne> one_by_one;
    for (uint64_t visits = 0, work_since = 0; nearest_->away > 0; ++visits) {
      if (open.empty()) return {.is_impossible = true, .stragglers = stragglers()};
      if (visits == stuck_at) {
        if (!one_by_one) one_by_one.emplace(team_, random_.next());
        if (auto paths = one_by_one->resume(std::exchange(work_since, 0), referee); !paths.empty())
          return {std::move(paths)};
        stuck_at *= 2;
      }
      const size_t bytes = states_.size() * (team_.size() * (sizeof(Vertex) + sizeof(Agent)) + kBytesAState) +
                           open.capacity() * sizeof(void*);
      const uint64_t work = kWorkAVisit + team_.size() + pibt_.take_work();
      work_since += work;
      if (referee.is_over_after(work, bytes)) return {.stragglers = stragglers()};
      State& state = *open.back();
      if (state.pinned > team_.size()) {
        open.pop_back();
      } else if (make_successor(state)) {
        const size_t known = states_.size();
        State* const next = find_or_add(pibt_.to(), &state);
        // Going round in circles is a sign of a deadlock that an earlier choice led to.
        open.push_back(states_.size() == known && random_.chance(kRestartChance) ? first : next);
      }
    }
    return {paths_to(*nearest_)};
  }

 private:
  static constexpr size_t kBytesAState = 200;
  static constexpr uint64_t kWorkAVisit = 30;
  static constexpr double kRestartChance = 0.001;

  struct State {
    std::vector<Vertex> vertices;
    /// Those who have been away from their goals the longest come first.
    std::vector<Agent> order;
    /// How many are not on their goals.
    size_t away;
    const State* parent;
    /// More than its parent's.
    size_t depth;
    uint64_t shuffle;
    /// The next successor has this many moves pinned, in the way that has this number.
    size_t pinned = 0;
    uint64_t way = 0;
  };

  State* find_or_add(std::span<const Vertex> vertices, const State* parent) {
    uint64_t hash = 0;
    for (const Vertex vertex : vertices) hash = (std::rotl(hash, 23) ^ vertex) * 0x9E3779B97F4A7C15;
    const size_t depth = parent == nullptr ? 0 : parent->depth + 1;
    for (auto [same, end] = known_.equal_range(hash); same != end; ++same) {
      State& state = *same->second;
      if (!std::ranges::equal(state.vertices, vertices)) continue;
      if (depth < state.depth) {
        state.parent = parent;
        state.depth = depth;
      }
      return &state;
    }
    const auto is_away = [&](Agent agent) { return vertices[agent] != team_[agent].goal; };
    std::vector<Agent> order(team_.size());
    const auto arrived =
        std::ranges::copy_if(parent == nullptr ? by_length_ : parent->order, order.begin(), is_away).out;
    std::ranges::remove_copy_if(by_length_, arrived, is_away);
    const size_t away = arrived - order.begin();
    State& state = states_.emplace_back(
        State{{vertices.begin(), vertices.end()}, std::move(order), away, parent, depth, random_.next()});
    known_.emplace(hash, &state);
    if (nearest_ == nullptr || away < nearest_->away) nearest_ = &state;
    return &state;
  }

  /// A way is a number with a digit for each pinned agent's move. Where one collides, all that begin alike are skipped.
  bool make_successor(State& state) {
    const std::span pinned = std::span(state.order).first(state.pinned);
    uint64_t ways = 1;
    for (const Agent agent : pinned) ways *= team_.roads.next(state.vertices[agent]).size() + 1;
    pibt_.begin(state.vertices, state.pinned == 0);
    Random shuffle(state.shuffle);
    uint64_t alike = ways;
    const bool fits = std::ranges::all_of(pinned, [&](Agent agent) {
      const std::span next = team_.roads.next(state.vertices[agent]);
      alike /= next.size() + 1;
      const size_t move = (state.way / alike + shuffle.next() % 5040) % (next.size() + 1);
      return pibt_.pin(agent, move < next.size() ? next[move] : state.vertices[agent]);
    });
    state.way = (state.way / alike + 1) * alike;
    if (state.way == ways) {
      state.pinned = state.pinned + 1;
      state.way = 0;
    }
    return fits && pibt_.finish(state.order);
  }

  [[nodiscard]] std::vector<Agent> stragglers() const {
    std::vector<Agent> away(nearest_->order.begin(), nearest_->order.begin() + static_cast<ptrdiff_t>(nearest_->away));
    sort_all(away);
    return away;
  }

  [[nodiscard]] std::vector<Path> paths_to(const State& last) const {
    std::vector<const Vertex*> steps;
    for (const State* state = &last; state != nullptr; state = state->parent) steps.push_back(state->vertices.data());
    std::vector<Path> paths(team_.size());
    for (size_t agent = 0; agent < paths.size(); ++agent) {
      auto arrival = steps.begin();
      while (arrival + 1 != steps.end() && arrival[1][agent] == team_[agent].goal) ++arrival;
      paths[agent].resize(steps.end() - arrival);
      std::transform(arrival, steps.end(), paths[agent].rbegin(), [&](const Vertex* step) { return step[agent]; });
    }
    return paths;
  }

  const Team& team_;
  Random random_;
  Pibt pibt_;
  std::vector<Agent> by_length_;
  std::deque<State> states_;
  std::unordered_multimap<uint64_t, State*> known_;
  const State* nearest_ = nullptr;
};

}  // namespace

Outcome plan_by_lacam(const Team& team, uint64_t seed, Referee& referee) { return Lacam(team, seed).run(referee); }

}  // namespace gridpath::agents
