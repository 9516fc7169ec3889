#pragma once

#include <list>
#include <unordered_map>

#include "agents/fleet/lanes.hpp"

namespace gridpath::agents {

/// The tables of the goals that robots have, and of some that they had lately.
class GoalTables {
 public:
  GoalTables(const Lanes& lanes, size_t robots);

  /// It holds nothing until `count`, and stays until it is given back.
  const Steps* take(Vertex goal);
  void give_back(Vertex goal);
  /// False if a way is too heavy for a table.
  bool count(unsigned threads);

 private:
  struct Entry {
    std::vector<Steps> table;
    size_t users = 0;
    std::list<Vertex>::iterator place{};
  };

  const Lanes& lanes_;
  size_t most_spare_;
  std::unordered_map<Vertex, Entry> entries_;
  /// The longest unused comes first.
  std::list<Vertex> spare_;
  std::vector<Vertex> uncounted_;
  std::vector<Lanes::Scratch> scratch_;
};

}  // namespace gridpath::agents
