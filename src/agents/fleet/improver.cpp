#include "agents/fleet/improver.hpp"

#include <bit>

namespace gridpath::agents {
namespace {

constexpr size_t kMostWindowNodes = 1000;
constexpr int kClosedBits = 11;
/// About what a wait loses.
constexpr float kStepRegret = 20 * Lanes::kStep;
// The penalty for displacing a robot, in waits: any robot, each that is in the chain already, and one that has only a
// step to get away.
constexpr float kUsualPenalty = 0.3F;
constexpr float kChainPenalty = 0.6F;
constexpr float kHurryPenalty = 3.9F;

/// Of 16 random bits, a number with about that distribution. A logarithm would round differently from place to place.
float exponential(uint64_t bits) {
  return 0.693F * (static_cast<float>(std::countr_zero(bits | 0x400)) + static_cast<float>(bits >> 10) / 64);
}

// A node's best child is usually next, so it is held beside the heap. `UINT64_MAX` is none.

void keep_best(std::vector<uint64_t>& heap, uint64_t& best, uint64_t entry) {
  if (entry < best) std::swap(entry, best);
  if (entry == UINT64_MAX) return;
  heap.push_back(entry);
  std::ranges::push_heap(heap, std::greater());
}

uint64_t take_best(std::vector<uint64_t>& heap, uint64_t entry) {
  if (heap.empty() || entry < heap.front()) return entry;
  std::ranges::pop_heap(heap, std::greater());
  uint64_t best = heap.back();
  heap.pop_back();
  keep_best(heap, best, entry);
  return best;
}

}  // namespace

WindowImprover::WindowImprover(Window& window, uint64_t seed)
    : window_(window),
      random_(seed),
      is_in_chain_(window.robots()),
      nodes_(kMostWindowNodes + 8),
      closed_(1 << kClosedBits) {}

bool WindowImprover::can_move(Agent robot) const {
  if (window_.aims[robot].is_pinned) return false;
  return region_.count == region_.all || std::ranges::all_of(std::span(window_.path(robot)).first(window_.horizon + 1),
                                                             [&](Pose pose) { return region_.has(vertex_of(pose)); });
}

void WindowImprover::improve(Agent robot, float temperature) {
  constexpr size_t kLongestChain = 200;
  if (!can_move(robot) || window_.regrets[robot] == 0) return;
  const uint64_t chance = random_.next();
  // Those further down a chain may need time to turn.
  earliest_ = random_.chance(0.2) ? random_.between(2, 4) : 1;
  salt_ = static_cast<uint32_t>(chance) | 1;
  penalty_ = kUsualPenalty * static_cast<float>(chance >> 32 & 0xFFFF) / 0x1p15F;
  // What the robots that have no path yet may lose between them.
  float credit = temperature * kStepRegret * exponential(chance >> 48);
  const auto lift = [&](Agent other) {
    chain_.push_back({other, window_.regrets[other], window_.path(other)});
    is_in_chain_[other] = 1;
    window_.lift(other);
    credit += window_.aims[other].urgency * static_cast<float>(window_.regrets[other]);
  };

  chain_.clear();
  lift(robot);
  size_t placed = 0;
  for (; placed < chain_.size() && chain_.size() <= kLongestChain; ++placed) {
    const Agent next = chain_[placed].robot;
    const float urgency = window_.aims[next].urgency;
    const Node* const last = search(next, static_cast<int>(std::min(credit / urgency, 1e8F)));
    if (last == nullptr) break;
    for (const Agent other : last->displaced) {
      if (other != kNobody) lift(other);
    }
    Window::Path path = window_.path(next);
    for (const Node* node = last; node->time > 0; node = &nodes_[node->parent]) path[node->time] = node->pose;
    window_.put(next, path);
    window_.regrets[next] = last->regret;
    credit -= urgency * static_cast<float>(last->regret);
  }

  for (const Change& change : chain_) is_in_chain_[change.robot] = 0;
  if (placed == chain_.size()) return;
  for (const Change& change : std::span(chain_).first(placed)) window_.lift(change.robot);
  for (const Change& change : chain_) {
    window_.put(change.robot, change.path);
    window_.regrets[change.robot] = change.regret;
  }
}

/// False if the robot that is in the way of a step from `from` to the node cannot give way.
inline bool WindowImprover::displace(Agent other, Node& node, Vertex from, float urgency) {
  if (other == kNobody || other == node.displaced[0] || other == node.displaced[1]) return true;
  if (node.displaced[1] != kNobody || is_in_chain_[other] != 0 || !can_move(other)) return false;
  if (chain_.size() == 1 && node.time < earliest_) return false;
  if (const Pose theirs = window_.path(other)[0];
      node.time <= 2 && window_.lanes.turning() && vertex_of(theirs) == vertex_of(node.pose)) {
    const auto has_exit = [&](unsigned quarters) {
      const Vertex exit = window_.lanes.ahead(turned(theirs, quarters));
      return exit != kNowhere && exit != from;
    };
    if (!has_exit(0) && (node.time == 1 || !(has_exit(1) || has_exit(3)))) return false;
  }
  node.displaced[node.displaced[0] == kNobody ? 0 : 1] = other;
  const float luck = 0.5F + static_cast<float>((other + 1U) * salt_ * 0x9E3779B1U >> 24) / 256;
  const float waits =
      penalty_ + kChainPenalty * static_cast<float>(chain_.size() - 1) + kHurryPenalty / static_cast<float>(node.time);
  node.penalty +=
      1 + static_cast<int>(luck * waits * kStepRegret * std::clamp(window_.aims[other].urgency / urgency, 0.4F, 8.0F));
  return true;
}

/// The path of least regret, up to `most`, with a penalty for each robot that it displaces.
[[gnu::flatten]] const WindowImprover::Node* WindowImprover::search(Agent robot, int most) {
  const Lanes& lanes = window_.lanes;
  const Steps* const table = window_.aims[robot].table;
  const float urgency = window_.aims[robot].urgency;
  uint16_t count = 0;
  open_.clear();
  ++searches_;
  nodes_[count++] = {window_.path(robot)[0], 0, 0, 0, 0, false, {kNobody, kNobody}};
  for (uint16_t at = 0; count < kMostWindowNodes;) {
    const Node here = nodes_[at];
    if (here.time == window_.horizon) return &nodes_[at];
    const uint64_t key = (searches_ << 5 | here.time << 1 | (here.has_arrived ? 1 : 0)) << 28 | here.pose;
    uint64_t best = UINT64_MAX;
    if (std::exchange(closed_[key * 0x9E3779B97F4A7C15 >> (64 - kClosedBits)], key) != key) {
      const Vertex from = vertex_of(here.pose);
      const int time = here.time + 1;
      const auto offer = [&](Node node, Pose move) {
        node.regret += window_.regret(table, here.has_arrived, here.pose, node.pose, move, time);
        if (node.regret + node.penalty / 10 > most) return;
        node.has_arrived = here.has_arrived || window_.is_goal(table, node.pose);
        // Of equals, the furthest along, and then by chance.
        const uint32_t tie = (Window::kSlots - time) << 24 | ((count * salt_) >> 24) << 16 | count;
        keep_best(open_, best, static_cast<uint64_t>(node.regret + node.penalty) << 32 | tie);
        nodes_[count++] = node;
      };
      Node child = here;
      child.parent = at;
      child.time = static_cast<uint8_t>(time);
      lanes.for_each_move(here.pose, [&](Pose move, Pose next) {
        const Vertex to = vertex_of(next);
        if (!region_.has(to) || (table != nullptr && table[lanes.entry(next)] == kNoWay)) return;
        Node moved = child;
        moved.pose = next;
        const Agent there = window_.at(to, time - 1);
        if (displace(window_.at(to, time), moved, from, urgency) &&
            (there != window_.at(from, time) || displace(there, moved, from, urgency)))
          offer(moved, move);
      });
      if (displace(window_.at(from, time), child, kNowhere, urgency)) {
        offer(child, kNowhere);
        for (unsigned turn = 1; lanes.turning() && turn < 4; turn += 2) {
          child.pose = turned(here.pose, turn);
          offer(child, kNowhere);
        }
      }
    }
    best = take_best(open_, best);
    if (best == UINT64_MAX) break;
    at = static_cast<uint16_t>(best);
  }
  return nullptr;
}

}  // namespace gridpath::agents
