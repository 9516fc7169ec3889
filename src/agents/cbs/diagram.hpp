#pragma once

#include <utility>

#include "agents/cbs/constraint.hpp"

namespace gridpath::agents {

/// All of one agent's quickest paths under some constraints, as a layer of vertices for each time: a multi-valued
/// decision diagram (Sharon and others, 2013). One is built again and again in the same memory.
class Diagram {
 public:
  explicit Diagram(const Roads& roads) : roads_(roads), places_(roads.size()) {}

  /// False if there is no path. `least_cost` is known already.
  bool build(const Errand& errand, const Constraints& constraints, int least_cost);

  /// When an agent could first be on its errand's goal, if it need not stay; `kNoWay` for never. Spoils the diagram.
  int first_visit(const Errand& errand, const Constraints& constraints);

  /// The one of its paths that collides least with these, and goes straight on where it can.
  Path least_colliding(std::span<const Path* const> others);

  /// For each time, whether all its paths are on one vertex.
  [[nodiscard]] std::vector<bool> narrows() const;
  [[nodiscard]] bool contains(Vertex vertex, int time) const;

  /// How many nodes it has looked at since this was last asked.
  uint64_t take_work() { return std::exchange(work_, 0); }

 private:
  enum class Result : uint8_t { kArrived, kNeedsLonger, kNever };

  struct Node {
    Vertex vertex;
    /// Of the way on that collides least.
    uint32_t collisions;
    uint32_t next;
    /// A move to this vertex would swap places with another agent.
    Vertex swapped;
  };

  /// What is noted of a vertex. A note holds while it has the current number, so that nothing need be cleared.
  struct Place {
    uint64_t in_layer = 0;
    uint64_t constrained = 0;
    uint64_t occupied = 0;
    uint32_t node = 0;
    /// One of those that are there.
    uint32_t occupant = 0;
  };

  void heed(const Errand& errand, const Constraints& constraints, bool stays);
  bool search(int least_cost);
  Result spread(int most_cost);
  void prune();
  void note_layer(int time);
  [[nodiscard]] bool allows(Vertex from, Vertex to, int time) const;
  template <class Visit>
  void for_each_move(Vertex from, Visit visit) const;
  [[nodiscard]] std::span<Node> layer(int time) { return {&nodes_[layers_[time]], layers_[time + 1] - layers_[time]}; }
  [[nodiscard]] int cost() const { return static_cast<int>(layers_.size()) - 2; }

  const Roads& roads_;
  std::vector<Place> places_;
  uint64_t number_ = 0;
  uint64_t work_ = 0;

  Errand errand_{};
  /// Those about vertices and steps, by vertex.
  Constraints bans_;
  uint64_t bans_number_ = 0;
  int soonest_ = 0;
  int latest_ = 0;
  /// After this, no constraint begins or ends.
  int settled_ = 0;

  std::vector<Node> nodes_;
  /// Where each begins, and where the last ends.
  std::vector<size_t> layers_;
};

}  // namespace gridpath::agents
