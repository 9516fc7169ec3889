#pragma once

#include "grid/world.hpp"
#include "gridpath/agents.hpp"

namespace gridpath::agents {

/// The first thing that is wrong with a plan that was found, if anything is. This shares no code with the planners.
std::optional<std::string> find_fault(const World& world, const AgentsQuery& query, const AgentsPlan& plan);

/// Finds the collisions of one step after another.
class CollisionCheck {
 public:
  explicit CollisionCheck(const Grid& grid) : grid_(grid), occupants_(grid.index_count()) {}
  std::optional<std::string> between(std::span<const Cell> before, std::span<const Cell> now, size_t time);

 private:
  const Grid& grid_;
  /// Each agent's number, plus one, where it is now.
  ZeroedArray<uint32_t> occupants_;
};

/// Carries out a fleet's actions on the world itself, with no code of the planner's.
class FleetCheck {
 public:
  FleetCheck(const World& world, std::span<const Cell> starts, bool turning)
      : cells(starts.begin(), starts.end()),
        headings(turning ? starts.size() : 0, 'E'),
        world_(world),
        collisions_(world.grid()) {}

  /// The first thing that is wrong with them, if anything is.
  std::optional<std::string> carry_out(std::string_view actions, std::span<const size_t> held, size_t time);

  std::vector<Cell> cells;
  std::string headings;

 private:
  const World& world_;
  CollisionCheck collisions_;
};

}  // namespace gridpath::agents
