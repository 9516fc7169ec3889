// Online jump point search: nothing is prepared but the bit rows.

#include "solvers/factories.hpp"
#include "solvers/jump/jump_search.hpp"

namespace gridpath {
namespace {

/// A node's key is its cell's index, and its note is the direction that it was reached in.
struct OnlineJumps : JumpSetup {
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
  void cast(const State& from, Landing* room, RayLengths& ray_lengths, Found found) const {
    for (const auto [cell, arrival] : scanner.cast(from.cell, from.arrival, room, ray_lengths)) {
      __builtin_prefetch(scanner.grid().neighbours() + key(cell));
      found(cell, key(cell), arrival);
    }
  }
};

}  // namespace

std::unique_ptr<PathSolver> make_jps(const Problem& problem, const Preparation& /*preparation*/) {
  return std::make_unique<SolverOf<OnlineJumps, JumpSearcher<OnlineJumps>>>(problem);
}

}  // namespace gridpath
