// The others are alike to the robot that is to pass, and can be rearranged at will within any part of the map that it
// does not cut. So two states are the same if they agree on its cell, on which cells beside it are taken, and on the
// number of robots in each part that those cells cut off (after Papadimitriou and others, 1994). Such states are few.

#include "agents/fleet/unblocking.hpp"

#include <bit>
#include <set>

namespace gridpath::agents {
namespace {

/// A bit for each of the nearby cells.
using CellSet = uint64_t;
CellSet lowest_of(CellSet cells) { return cells & (~cells + 1); }

class Shunting {
 public:
  using Moves = std::vector<std::pair<Vertex, Vertex>>;

  Shunting(const Window& window, Agent robot) : vertices_{vertex_of(window.path(robot)[0])} {
    const Lanes& lanes = window.lanes;
    int least = kNoWay;
    for (size_t at = 0; at < vertices_.size(); ++at) {
      if (window.at(vertices_[at], 0) != kNobody) taken_ |= CellSet{1} << at;
      for (Pose move = pose_of(vertices_[at], 0); vertex_of(move) == vertices_[at]; ++move) {
        if (const int left = window.aims[robot].table[lanes.entry(move)]; left < least) {
          least = left;
          target_ = CellSet{1} << at;
        }
        const Vertex next = lanes.ahead(move);
        if (next == kNowhere || lanes.behind(turned(move, 2)) != next) continue;
        if (const Agent there = window.at(next, 0); there != kNobody && window.aims[there].is_pinned) continue;
        const size_t number = std::ranges::find(vertices_, next) - vertices_.begin();
        if (number == beside_.size()) continue;
        if (number == vertices_.size()) vertices_.push_back(next);
        beside_[at] |= CellSet{1} << number;
      }
    }
  }

  /// The last comes first.
  Moves search() {
    constexpr size_t kMostStates = 20'000;
    states_.push_back({1, taken_, 0});
    for (size_t at = 0; at < std::min(states_.size(), kMostStates); ++at) {
      const auto [own, taken, parent] = states_[at];
      if (own == target_) return moves_to(at);
      const CellSet doors = around(own);
      for (CellSet rest = doors; rest != 0; rest &= rest - 1) {
        const CellSet door = lowest_of(rest);
        const bool is_taken = (taken & door) != 0;
        if (!is_taken) offer({door, taken ^ own ^ door, at});
        // A robot goes from the door to the nearest free cell on one side, or the nearest robot comes from there.
        for (CellSet sides = around(door) & ~own; sides != 0; sides &= sides - 1) {
          const CellSet wanted = (is_taken ? ~taken : taken) & ~(own | doors);
          const CellSet found = flood(lowest_of(sides), own | doors, wanted) & wanted;
          if (found != 0) offer({own, taken ^ door ^ lowest_of(found), at});
        }
      }
    }
    return {};
  }

 private:
  struct State {
    CellSet own;
    CellSet taken;
    size_t parent;
  };

  [[nodiscard]] CellSet around(CellSet cells) const {
    CellSet found = 0;
    for (; cells != 0; cells &= cells - 1) found |= beside_[std::countr_zero(cells)];
    return found;
  }

  /// All that can be reached, up to the nearest that are wanted.
  [[nodiscard]] CellSet flood(CellSet cells, CellSet closed, CellSet wanted) const {
    for (CellSet edge = cells; edge != 0 && (edge & wanted) == 0; cells |= edge) edge = around(edge) & ~closed & ~cells;
    return cells;
  }

  void offer(const State& state) {
    const CellSet doors = around(state.own);
    // Each part stands for itself with its robots on its lowest cells.
    CellSet usual = state.taken & doors;
    for (CellSet rest = around(doors) & ~(doors | state.own); rest != 0;) {
      CellSet part = flood(lowest_of(rest), doors | state.own, 0);
      rest &= ~part;
      for (int count = std::popcount(part & state.taken); count > 0; --count, part &= part - 1)
        usual |= lowest_of(part);
    }
    if (seen_.emplace(state.own, usual).second) states_.push_back(state);
  }

  [[nodiscard]] Moves moves_to(size_t last) const {
    Moves moves;
    for (size_t at = last; at != 0; at = states_[at].parent) {
      const State& before = states_[states_[at].parent];
      const CellSet changed = before.taken ^ states_[at].taken;
      const CellSet end = changed & ~before.taken;
      // Along a shortest way between the two, each robot moves up to the next one's cell.
      std::vector<CellSet> layers{changed & before.taken};
      while ((layers.back() & end) == 0) layers.push_back(layers.back() | (around(layers.back()) & ~before.own));
      const size_t first = moves.size();
      size_t place = first;
      for (CellSet to = end; layers.pop_back(), !layers.empty();) {
        const CellSet from = lowest_of(around(to) & layers.back());
        moves.emplace(moves.begin() + static_cast<ptrdiff_t>(place++), vertices_[std::countr_zero(from)],
                      vertices_[std::countr_zero(to)]);
        if ((before.taken & from) != 0) place = first;
        to = from;
      }
    }
    return moves;
  }

  std::vector<Vertex> vertices_;
  std::array<CellSet, 64> beside_{};
  CellSet taken_ = 0;
  CellSet target_ = 0;
  std::vector<State> states_;
  std::set<std::pair<CellSet, CellSet>> seen_;
};

}  // namespace

void Unblocking::plan(const Window& window, Agent robot) {
  moves_ = Shunting(window, robot).search();
  std::ranges::reverse(moves_);
  idle_steps_ = 0;
}

void Unblocking::carry_on(Window& window) {
  constexpr int kMostIdleSteps = 20;
  for (const auto& [from, to] : moves_) {
    for (int time = 0; time <= window.horizon; ++time) {
      for (const Agent robot : {window.at(from, time), window.at(to, time)}) {
        if (robot != kNobody) window.stop(robot);
      }
    }
  }
  std::vector<Vertex> in_use;
  // True if it is made now. It waits for the earlier moves on its cells.
  const auto make = [&](Vertex from, Vertex to) {
    const bool is_due = std::ranges::none_of(in_use, [&](Vertex vertex) { return vertex == from || vertex == to; });
    in_use.insert(in_use.end(), {from, to});
    const Agent robot = window.at(from, 0);
    if (!is_due || window.aims[robot].is_pinned) return false;
    const Pose pose = window.path(robot)[0];
    Pose next = turned(pose, window.lanes.ahead(turned(pose, 1)) == to ? 1 : 3);
    window.lanes.for_each_move(pose, [&](Pose /*move*/, Pose after) { next = vertex_of(after) == to ? after : next; });
    Window::Path path;
    path.fill(next);
    path[0] = pose;
    window.lift(robot);
    window.put(robot, path);
    idle_steps_ = 0;
    return vertex_of(next) == to;
  };
  for (const auto& [from, to] : std::exchange(moves_, {})) {
    if (!make(from, to)) moves_.emplace_back(from, to);
  }
  if (++idle_steps_ > kMostIdleSteps) moves_.clear();
}

}  // namespace gridpath::agents
