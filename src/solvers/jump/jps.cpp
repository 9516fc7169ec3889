// Online jump point search: nothing is prepared but the bit rows.

#include "solvers/factories.hpp"
#include "solvers/jump/jump_search.hpp"

namespace gridpath {
namespace {

/// A node's key is its cell's index.
struct OnlineJumps : JumpSetup {
  /// The direction that a node was reached in.
  using Note = Direction;
  static constexpr Note kStartNote = kNoDirection;

  using JumpSetup::JumpSetup;

  bool follow_edit(Cell cell) {
    scanner.follow_edit(cell);
    return true;
  }

  [[nodiscard]] size_t keys() const { return scanner.grid().index_count(); }
  [[nodiscard]] uint32_t start_key(Cell cell) const { return key(cell); }
  [[nodiscard]] uint32_t goal_key(Cell cell) const { return key(cell); }
  [[nodiscard]] uint32_t key(Cell cell) const { return static_cast<uint32_t>(scanner.grid().index(cell)); }

  template <class Found>
  void cast(const WaypointTable<uint64_t, Note>::State& from, Landing* room, RayLengths& ray_lengths,
            Found found) const {
    for (const auto [cell, arrival] : scanner.cast(from.cell, from.note, room, ray_lengths)) {
      __builtin_prefetch(scanner.grid().neighbours() + key(cell));
      found(cell, key(cell), arrival);
    }
  }
};

}  // namespace

std::unique_ptr<PathSolver> make_jps(const SolverSetup& setup, const Preparation& /*preparation*/) {
  return std::make_unique<SolverOf<OnlineJumps, JumpSearcher<OnlineJumps>>>(setup);
}

}  // namespace gridpath
