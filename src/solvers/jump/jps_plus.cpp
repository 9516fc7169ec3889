// JPS+ (Harabor and Grastien, 2014): the search of JPS, with its jumps looked up instead of scanned for.
//
// A search only ever stands on its start and on jump points, so jumps are stored for those and not for every cell.
// That makes the tables several times smaller and keeps them in cache. The start's jumps are scanned for.

#include "solvers/factories.hpp"
#include "solvers/index_file.hpp"
#include "solvers/jump/corner_cells.hpp"
#include "solvers/jump/jump_search.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

struct Jump {
  Cell cell;
  uint32_t corner;
  /// The rays to follow from there.
  uint32_t rays;
};

/// The jumps of one corner in one direction. Corners on the same diagonal share theirs.
struct Ray {
  uint32_t first_jump;
  uint16_t jumps;
  uint16_t length;
};

struct JumpTables {
  /// Eight to a corner.
  Table<Ray> rays;
  std::array<Table<Jump>, 8> jumps;
  void each(auto visit) {
    visit(rays);
    std::ranges::for_each(jumps, visit);
  }
};

/// A node's key is its corner's number.
class StoredJumps : public JumpSetup {
 public:
  struct Note {
    /// The directions to follow from a node, as a mask.
    uint8_t rays;
  };
  static constexpr Note kStartNote{};

  StoredJumps(const SolverSetup& setup, const Preparation& preparation)
      : JumpSetup(setup), corners_(setup.grid, setup.rules.cutting()) {
    tables_ = load_or_build<JumpTables>(
        "jps-plus", setup, preparation.index, [&](const JumpTables& tables) { return fits(tables); },
        [&] { return build(preparation); });
  }

  [[nodiscard]] size_t keys() const { return corners_.size() + 2; }
  [[nodiscard]] uint32_t start_key(Cell /*cell*/) const { return static_cast<uint32_t>(corners_.size()); }
  [[nodiscard]] uint32_t goal_key(Cell cell) const { return start_key(cell) + 1; }

  template <class Found>
  void cast(const WaypointTable<uint64_t, Note>::State& from, Landing* room, RayLengths& ray_lengths,
            Found found) const {
    if (from.key >= corners_.size()) [[unlikely]] {
      for (const auto [cell, arrival] : scanner.cast(from.cell, kNoDirection, room, ray_lengths)) {
        found(cell, corners_.number(cell), Note{scanner.rays(cell, arrival)});
      }
      return;
    }
    for (const Direction direction : DirectionsIn(from.note.rays)) {
      const Ray ray = tables_.rays[size_t{from.key} * 8 + direction];
      for (const Jump& jump : tables_.jumps[direction].subspan(ray.first_jump, ray.jumps)) {
        __builtin_prefetch(&tables_.rays[size_t{jump.corner} * 8]);
        __builtin_prefetch(&tables_.rays[size_t{jump.corner} * 8 + 7]);
        found(jump.cell, jump.corner, Note{static_cast<uint8_t>(jump.rays)});
      }
      ray_lengths[direction] = ray.length;
    }
  }

 private:
  [[nodiscard]] JumpTables build(const Preparation& preparation) const {
    JumpTables tables;
    std::array<std::vector<Ray>, 8> by_direction;
    ThreadPool(preparation.threads).for_each(8, [&](size_t direction, unsigned worker) {
      if (worker == 0) preparation.progress(static_cast<double>(direction) / 8);
      std::vector<Jump> jumps;
      by_direction[direction] = cast_from_every_corner(kDirections[direction], jumps);
      tables.jumps[direction] = Table(std::move(jumps));
    });
    std::vector<Ray> rays(corners_.size() * 8);
    for (size_t at = 0; at < rays.size(); ++at) rays[at] = by_direction[at % 8][at / 8];
    tables.rays = Table(std::move(rays));
    return tables;
  }

  std::vector<Ray> cast_from_every_corner(Direction direction, std::vector<Jump>& jumps) const {
    std::vector<Ray> rays(corners_.size());
    std::vector<bool> done(corners_.size());
    const auto land = [&](Cell cell, Direction arrival) {
      jumps.push_back({cell, corners_.number(cell), scanner.rays(cell, arrival)});
    };
    const auto mark = [&](uint32_t steps) {
      return Ray{static_cast<uint32_t>(jumps.size()), 0, static_cast<uint16_t>(steps)};
    };
    std::vector<uint32_t> passed;
    // Upstream corners come first, so that one sweep serves all those that it passes.
    for (size_t turn = 0; turn < corners_.size(); ++turn) {
      const auto corner = static_cast<uint32_t>(kRowStep[direction] < 0 ? corners_.size() - 1 - turn : turn);
      if (done[corner]) continue;
      const Cell from = corners_[corner];
      passed.assign(1, corner);
      rays[corner] = mark(0);
      uint32_t length = 0;
      if (is_diagonal(direction)) {
        const auto pass = [&](uint32_t steps) {
          const Cell here = moved(from, direction, steps);
          if (corners_.contains(here)) rays[passed.emplace_back(corners_.number(here))] = mark(steps);
        };
        length = scanner.cuts_corners() ? scanner.sweep<true>(from, direction, land, pass)
                                        : scanner.sweep<false>(from, direction, land, pass);
      } else {
        const Scan scan = scanner.bit_rows()[direction].scan(from);
        if (scan.found_stop) land(moved(from, direction, scan.reach), direction);
        length = scan.reach;
      }
      for (const uint32_t served : passed) {
        rays[served].jumps = jumps.size() - rays[served].first_jump;
        rays[served].length = length - rays[served].length;
        done[served] = true;
      }
    }
    return rays;
  }

  [[nodiscard]] bool fits(const JumpTables& tables) const {
    if (tables.rays.size() != corners_.size() * 8) return false;
    bool in_range = true;
    for (size_t at = 0; at < tables.rays.size(); ++at) {
      in_range &= size_t{tables.rays[at].first_jump} + tables.rays[at].jumps <= tables.jumps[at % 8].size();
    }
    for (const Table<Jump>& jumps : tables.jumps) {
      for (const Jump& jump : jumps) in_range &= jump.corner < corners_.size() && corners_[jump.corner] == jump.cell;
    }
    return in_range;
  }

  CornerCells corners_;
  JumpTables tables_;
};

}  // namespace

std::unique_ptr<PathSolver> make_jps_plus(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<SolverOf<StoredJumps, JumpSearcher<StoredJumps>>>(setup, preparation);
}

}  // namespace gridpath
