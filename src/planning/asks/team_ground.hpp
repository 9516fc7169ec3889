#pragma once

#include "planning/engine/engines.hpp"

namespace gridpath {

/// The map as a team finds it. Planning may take minutes, so this keeps it as it is, and lets edits go on.
struct TeamGround {
  /// Checks the query. Its errors call each of the team an "agent" or a "robot".
  TeamGround(Engines& engines, const AgentsQuery& query, std::string_view noun);

  std::vector<Notice> warnings;
  std::shared_ptr<const MapData> map;
  std::shared_ptr<const Grid> grid;
  bool keeps_clear = false;
  std::unique_ptr<const World> world;
};

}  // namespace gridpath
