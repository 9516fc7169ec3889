#include "agents/cbs/diagram.hpp"

#include "support/interruption.hpp"
#include "support/sort.hpp"

namespace gridpath::agents {

template <class Visit>
void Diagram::for_each_move(Vertex from, Visit visit) const {
  for (const Vertex to : roads_.next(from)) visit(to);
  visit(from);
}

bool Diagram::build(const Errand& errand, const Constraints& constraints, int least_cost) {
  heed(errand, constraints, true);
  if (!search(least_cost)) return false;
  prune();
  return true;
}

int Diagram::first_visit(const Errand& errand, const Constraints& constraints) {
  heed(errand, constraints, false);
  return search(0) ? cost() : kNoWay;
}

void Diagram::heed(const Errand& errand, const Constraints& constraints, bool stays) {
  errand_ = errand;
  bans_.clear();
  bans_number_ = ++number_;
  soonest_ = errand.alone();
  latest_ = kLastTime;
  settled_ = 0;
  for (const Constraint& constraint : constraints) {
    const bool is_lasting = constraint.last == Constraint::kForEver;
    if (constraint.kind == Constraint::kArriveLate) {
      if (stays) soonest_ = std::max(soonest_, constraint.first);
    } else if (constraint.kind == Constraint::kArriveBy) {
      if (stays) latest_ = std::min(latest_, constraint.first);
    } else {
      if (stays && constraint.kind == Constraint::kKeepOff && constraint.vertex == errand.goal)
        soonest_ = std::max(soonest_, constraint.last + 1);
      bans_.push_back(constraint);
      places_[constraint.vertex].constrained = bans_number_;
      settled_ = std::max(settled_, is_lasting ? constraint.first : constraint.last + 1);
    }
  }
  settled_ = std::max(settled_, soonest_);
  sort_all(bans_, std::ranges::less(), &Constraint::vertex);
  work_ += constraints.size();
}

bool Diagram::allows(Vertex from, Vertex to, int time) const {
  if (places_[to].constrained != bans_number_) return true;
  return std::ranges::none_of(std::ranges::equal_range(bans_, to, {}, &Constraint::vertex), [&](const Constraint& ban) {
    return ban.first <= time && time <= ban.last && (ban.kind == Constraint::kKeepOff || ban.from == from);
  });
}

bool Diagram::search(int least_cost) {
  const int least = std::max(least_cost, soonest_);
  if (least > latest_ || !allows(kNowhere, errand_.start, 0)) return false;
  for (int slack = 0;; slack = 2 * slack + 2) {
    const int most = std::min(least + slack, latest_);
    const Result result = spread(most);
    work_ += nodes_.size();
    if (result != Result::kNeedsLonger || most == latest_) return result == Result::kArrived;
  }
}

/// Makes layers of all that could arrive within `most_cost`, until the goal is entered for good.
Diagram::Result Diagram::spread(int most_cost) {
  nodes_.assign(1, {errand_.start});
  layers_ = {0, 1};
  if (soonest_ == 0) return Result::kArrived;
  bool was_cut = false;
  for (int time = 1; layers_[time] > layers_[time - 1]; ++time) {
    Interruption::poll_at(uint64_t{64} * time);
    // Once nothing changes, reaching a vertex again is no use.
    const uint64_t number = time <= settled_ ? ++number_ : number_;
    bool arrives = false;
    for (size_t at = layers_[time - 1]; at < layers_[time]; ++at) {
      const Vertex from = nodes_[at].vertex;
      for_each_move(from, [&](Vertex to) {
        if (time + errand_.to_goal[to] > most_cost) {
          was_cut = was_cut || errand_.to_goal[to] != kNoWay;
        } else if (to == errand_.goal && from != to && time >= soonest_) {
          arrives = arrives || allows(from, to, time);
        } else if (places_[to].in_layer != number && allows(from, to, time)) {
          places_[to].in_layer = number;
          nodes_.push_back({to});
        }
      });
    }
    if (arrives) {
      nodes_.resize(layers_[time]);
      nodes_.push_back({errand_.goal});
    }
    layers_.push_back(nodes_.size());
    if (arrives) return Result::kArrived;
  }
  return was_cut ? Result::kNeedsLonger : Result::kNever;
}

void Diagram::note_layer(int time) {
  ++number_;
  for (size_t at = layers_[time]; at < layers_[time + 1]; ++at) {
    if (nodes_[at].vertex == kNowhere) continue;
    places_[nodes_[at].vertex].in_layer = number_;
    places_[nodes_[at].vertex].node = static_cast<uint32_t>(at);
  }
}

/// Drops the nodes that do not lead to the last one.
void Diagram::prune() {
  for (int time = cost() - 1; time >= 0; --time) {
    note_layer(time + 1);
    for (Node& node : layer(time)) {
      bool leads_on = false;
      if (time + errand_.to_goal[node.vertex] <= cost() && (node.vertex != errand_.goal || time + 1 < cost())) {
        for_each_move(node.vertex, [&](Vertex to) {
          leads_on = leads_on || (places_[to].in_layer == number_ && allows(node.vertex, to, time + 1));
        });
      }
      if (!leads_on) node.vertex = kNowhere;
    }
  }
  size_t kept = 0;
  for (int time = 0; time <= cost(); ++time) {
    for (size_t at = std::exchange(layers_[time], kept); at < layers_[time + 1]; ++at) {
      if (nodes_[at].vertex != kNowhere) nodes_[kept++] = nodes_[at];
    }
  }
  layers_.back() = kept;
}

Path Diagram::least_colliding(std::span<const Path* const> others) {
  for (int time = cost() - 1; time >= 0; --time) {
    note_layer(time + 1);
    for (uint32_t other = 0; other < others.size(); ++other) {
      Place& place = places_[vertex_at(*others[other], time + 1)];
      place.occupied = number_;
      place.occupant = other;
      if (place.in_layer == number_) ++nodes_[place.node].collisions;
    }
    for (Node& node : layer(time)) {
      const Place& here = places_[node.vertex];
      node.swapped = here.occupied == number_ ? vertex_at(*others[here.occupant], time) : kNowhere;
      node.collisions = UINT32_MAX;
      for_each_move(node.vertex, [&](Vertex to) {
        if (places_[to].in_layer != number_ || !allows(node.vertex, to, time + 1)) return;
        const uint32_t collisions = nodes_[places_[to].node].collisions + (to == node.swapped ? 1 : 0);
        if (collisions < node.collisions) {
          node.collisions = collisions;
          node.next = places_[to].node;
        }
      });
    }
  }
  work_ += layers_.back() + others.size() * cost() / 4;
  Path path(cost() + 1, errand_.start);
  const Node* node = nodes_.data();
  for (int time = 1; time <= cost(); ++time) {
    const std::span next = layer(time);
    const Vertex onward = time > 1 ? roads_.onward(path[time - 2], node->vertex) : kNowhere;
    const auto straight = std::ranges::find(next, onward, &Node::vertex);
    const bool is_as_good = straight != next.end() && straight->collisions == node->collisions &&
                            onward != node->swapped && allows(node->vertex, onward, time);
    node = is_as_good ? &*straight : &nodes_[node->next];
    path[time] = node->vertex;
  }
  return path;
}

std::vector<bool> Diagram::narrows() const {
  std::vector<bool> narrow(cost() + 1);
  for (int time = 0; time <= cost(); ++time) narrow[time] = layers_[time + 1] - layers_[time] == 1;
  return narrow;
}

bool Diagram::contains(Vertex vertex, int time) const {
  if (time < 0 || time > cost()) return false;
  const std::span nodes = std::span(nodes_).subspan(layers_[time], layers_[time + 1] - layers_[time]);
  return std::ranges::find(nodes, vertex, &Node::vertex) != nodes.end();
}

}  // namespace gridpath::agents
