// An agent on its goal may settle, and from then on neither moves nor pays. A state has many successors, so each
// expansion makes only those of one f, and the state then waits for the next (Goldenberg and others, 2014). States are
// so made in order of f, and the first way to each is the best.

#include "agents/joint_search.hpp"

#include <deque>

namespace gridpath::agents {
namespace {

class JointSearch {
 public:
  explicit JointSearch(const Team& team) : team_(team), slots_(64) {}

  Outcome run(Referee& referee) {
    constexpr size_t kMostStates = 4'000'000;
    for (size_t agent = 0; agent < team_.size(); ++agent) next_[agent] = team_[agent].start;
    add_state();
    for (std::vector<const State*> waiting; !open_.empty(); open_.swap(waiting), ++delay_) {
      referee.report_bound(team_.cost_of_others + team_.cost_alone() + delay_);
      while (!open_.empty()) {
        if (states_.size() > kMostStates || referee.is_over_after(std::exchange(work_, 0), 0)) return {};
        from_ = open_.back();
        open_.pop_back();
        const auto is_home = [&](const Errand& errand, Vertex place) { return errand.goal == (place & ~kSettled); };
        if (std::ranges::equal(team_.errands, std::span(from_->places).first(team_.size()), is_home)) return {paths()};
        has_dearer_ = false;
        move(0, delay_ - from_->delay);
        if (has_dearer_) waiting.push_back(from_);
      }
    }
    return {.is_impossible = true};
  }

 private:
  static constexpr Vertex kSettled = 1U << 31;
  using Places = std::array<Vertex, kMostInJointSearch>;

  struct State {
    Places places;
    const State* parent;
    /// Its f, less what the agents would take alone.
    int delay;
  };

  /// Makes the successors in which this agent and those after it lose just so many steps.
  void move(size_t agent, int loss) {
    if (agent == team_.size()) return loss == 0 ? add_state() : void();
    const Vertex here = from_->places[agent] & ~kSettled;
    const Steps* const to_goal = team_[agent].to_goal;
    const auto offer = [&](Vertex place) {
      const Vertex to = place & ~kSettled;
      ++work_;
      for (size_t other = 0; other < agent; ++other) {
        const Vertex theirs = next_[other] & ~kSettled;
        if (theirs == to || (theirs == here && from_->places[other] == to)) return;
      }
      if (to_goal[to] == kNoWay) return;
      const int own = place != to ? 0 : 1 + to_goal[to] - to_goal[here];
      has_dearer_ = has_dearer_ || own > loss;
      next_[agent] = place;
      if (own <= loss) move(agent + 1, loss - own);
    };
    if (from_->places[agent] == here) {
      // The last that is made is the first to be followed.
      const Vertex onward =
          from_->parent != nullptr ? team_.roads.onward(from_->parent->places[agent], here) : kNowhere;
      offer(here);
      for (const Vertex to : team_.roads.next(here)) {
        if (to != onward) offer(to);
      }
      if (onward != kNowhere) offer(onward);
    }
    if (here == team_[agent].goal) offer(here | kSettled);
  }

  const State*& slot_for(const Places& places) {
    uint64_t hash = 0;
    for (const Vertex place : places) hash = (hash ^ place) * 0x9E3779B97F4A7C15 + (hash >> 32);
    for (uint64_t at = hash >> 32;; ++at) {
      const State*& slot = slots_[at & (slots_.size() - 1)];
      if (slot == nullptr || slot->places == places) return slot;
    }
  }

  void add_state() {
    constexpr uint64_t kWorkAState = 10;
    work_ += kWorkAState;
    const State*& slot = slot_for(next_);
    if (slot != nullptr) return;
    open_.push_back(slot = &states_.emplace_back(State{next_, from_, delay_}));
    if (2 * states_.size() < slots_.size()) return;
    slots_.assign(4 * slots_.size(), nullptr);
    for (const State& state : states_) slot_for(state.places) = &state;
  }

  [[nodiscard]] std::vector<Path> paths() const {
    std::vector<Path> paths(team_.size());
    for (size_t agent = 0; agent < paths.size(); ++agent) {
      for (const State* state = from_; state != nullptr; state = state->parent) {
        if (state->places[agent] < kSettled) paths[agent].push_back(state->places[agent]);
      }
      std::ranges::reverse(paths[agent]);
    }
    return paths;
  }

  const Team& team_;
  std::deque<State> states_;
  std::vector<const State*> slots_;
  std::vector<const State*> open_;
  int delay_ = 0;
  uint64_t work_ = 0;
  // Of the expansion at hand.
  const State* from_ = nullptr;
  Places next_{};
  bool has_dearer_ = false;
};

}  // namespace

Outcome plan_by_joint_search(const Team& team, Referee& referee) { return JointSearch(team).run(referee); }

}  // namespace gridpath::agents
