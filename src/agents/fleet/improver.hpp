#pragma once

#include "agents/fleet/window.hpp"
#include "support/random.hpp"

namespace gridpath::agents {

/// So many vertices from the first, going round from the last to 0. Threads whose regions are apart share a window.
struct Region {
  [[nodiscard]] bool has(Vertex vertex) const { return (vertex < first ? vertex + all : vertex) - first < count; }

  Vertex first;
  Vertex count;
  Vertex all;
};

/// Improves a window as PIBT with multi-action operations does (Yukhnevich and Andreychuk, 2025): a robot takes a
/// better path, and those whom it displaces must find others in turn. Here the paths come from a search, and the whole
/// chain is kept if it lowers the sum of the regrets, or by simulated annealing.
class alignas(64) WindowImprover {
 public:
  WindowImprover(Window& window, uint64_t seed);

  void confine_to(Region region) { region_ = region; }
  void improve(Agent robot, float temperature);
  Random& random() { return random_; }

 private:
  struct Node {
    Pose pose;
    int regret;
    int penalty;
    uint16_t parent;
    uint8_t time;
    bool has_arrived;
    std::array<Agent, 2> displaced;
  };
  struct Change {
    Agent robot;
    int regret;
    Window::Path path;
  };

  [[nodiscard]] bool can_move(Agent robot) const;
  const Node* search(Agent robot, int most);
  bool displace(Agent other, Node& node, Vertex from, float urgency);

  Window& window_;
  Random random_;
  Region region_{};
  /// The robots of this chain, as they were.
  std::vector<Change> chain_;
  std::vector<uint8_t> is_in_chain_;
  // Drawn for each chain, so that no two tries are alike.
  uint32_t salt_ = 0;
  float penalty_ = 0;
  int earliest_ = 0;
  std::vector<Node> nodes_;
  std::vector<uint64_t> open_;
  /// The search's number, a time and a pose. What is overwritten is only expanded twice.
  std::vector<uint64_t> closed_;
  uint64_t searches_ = 0;
};

}  // namespace gridpath::agents
