#pragma once

#include "agents/fleet/window.hpp"

namespace gridpath::agents {

/// Gets one robot past those around it, however long they must shunt to and fro: the window is too short to see that.
/// Among the 64 nearest cells, and by moves that lead both ways, it finds a way if there is one.
class Unblocking {
 public:
  /// To the robot's goal, or else to the cell that is nearest to that.
  void plan(const Window& window, Agent robot);
  [[nodiscard]] bool is_under_way() const { return !moves_.empty(); }
  /// Puts the moves that are due in the window, and stops whoever else is on their cells or would come there.
  void carry_on(Window& window);

 private:
  /// Those that are still to come, each for whoever is then at its beginning.
  std::vector<std::pair<Vertex, Vertex>> moves_;
  int idle_steps_ = 0;
};

}  // namespace gridpath::agents
