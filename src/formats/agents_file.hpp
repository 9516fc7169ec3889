#pragma once

#include "formats/source.hpp"
#include "protocol/query_line.hpp"

namespace gridpath {

/// The agents of a scenario, of query lines, or of libMultiRobotPlanning's YAML.
struct AgentsFile {
  /// Adds them to `team`: all, or the first `count`.
  AgentsFile(const std::string& path, const Grid& grid, const Coordinates& coordinates, std::optional<size_t> count,
             Team& team);

  /// The same at the line of the agent that it is about, if there is one.
  [[nodiscard]] Notice placed_at_agent(const Notice& notice) const;

  std::string name;
  std::vector<size_t> lines;

 private:
  void read_mapf(const Source& source, const Grid& grid, Team& team);
};

}  // namespace gridpath
