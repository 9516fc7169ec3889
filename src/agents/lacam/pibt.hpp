#pragma once

#include <utility>

#include "agents/team.hpp"
#include "support/random.hpp"

namespace gridpath::agents {

/// Moves a whole team by one time step, by priority inheritance with backtracking (Okumura and others, 2022). Each
/// agent in turn takes its best free vertex. Whoever stands there moves next, and if it cannot, the first tries again.
class Pibt {
 public:
  Pibt(const Team& team, uint64_t seed);

  /// Begins a step. `from` has each agent's vertex. Unless it `goes_straight`, chance alone decides between equal
  /// moves.
  void begin(std::span<const Vertex> from, bool goes_straight);
  /// Decides one agent's move. False if that collides with an earlier one.
  bool pin(Agent agent, Vertex vertex);
  /// Decides all the others, the most urgent first. False if the pinned moves leave someone no room.
  bool finish(std::span<const Agent> order);

  [[nodiscard]] std::span<const Vertex> to() const { return to_; }
  /// As the referee counts it, since this was last asked.
  uint64_t take_work() { return std::exchange(work_, 0); }

 private:
  struct Place {
    Agent now = kNobody;
    Agent next = kNobody;
  };

  /// An agent that is looking for a vertex, among `options_` from `first` to the end or to the next mover's.
  struct Mover {
    Agent agent;
    /// Who is to follow it, as it backs out of a corridor.
    Agent follower;
    size_t first;
    size_t untried;
  };

  struct Exits {
    size_t count;
    Vertex last;
  };

  void claim(Agent agent, Vertex vertex) {
    places_[vertex].next = agent;
    to_[agent] = vertex;
  }
  [[nodiscard]] bool is_free(Agent agent, Vertex vertex) const;
  bool move(Agent agent);
  void add_mover(Agent agent);
  void draw_followers();
  [[nodiscard]] Agent partner_to_pass(Agent agent, Vertex wanted) const;
  [[nodiscard]] Exits exits(Vertex vertex, Vertex behind) const;
  [[nodiscard]] bool must_pass(Agent pusher, Agent pushed, Vertex behind, Vertex ahead) const;
  [[nodiscard]] bool has_room_to_pass(Vertex behind, Vertex ahead) const;

  const Team& team_;
  Random random_;
  std::vector<Place> places_;
  /// Where each was before its latest move.
  std::vector<Vertex> before_;
  bool goes_straight_ = true;
  std::vector<Vertex> from_;
  std::vector<Vertex> to_;
  std::vector<Mover> movers_;
  /// Each has a distance, a count of those hindered, some chance and then a vertex, so that they sort as numbers.
  std::vector<uint64_t> options_;
  std::vector<const Steps*> neighbours_;
  mutable uint64_t work_ = 0;
};

}  // namespace gridpath::agents
