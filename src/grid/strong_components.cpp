// The components of a world that is more than a grid, where a step may have no way back.

#include "grid/components.hpp"
#include "grid/row_bits.hpp"
#include "support/interruption.hpp"

namespace gridpath {
namespace {

constexpr uint32_t kUnnumbered = ~uint32_t{0};

}  // namespace

Components::Components(const World& world) {
  world.joins_as_grid() ? join_runs(world.grid(), world.rules()) : condense(find_runs(world));
}

/// A run goes on while steps lead both ways along its row. Hexagons in shifted columns touch along their rows too.
Components::Successors Components::find_runs(const World& world) {
  const Grid& grid = world.grid();
  const Geometry& geometry = world.geometry();
  const auto goes_on = [&](Cell cell) {
    if (!world.is_restricted()) return true;
    const Direction way = shifts_cols(geometry.hex) ? geometry.direction_to(cell, moved(cell, kEast)) : kEast;
    const size_t here = grid.index(cell);
    return world.allows(here, here + 1, way) && world.allows(here + 1, here, opposite(way));
  };
  ZeroedArray<uint32_t> run_at(grid.index_count());
  for (int row = 0; row < grid.rows(); ++row) {
    if (row % 16 == 15) Interruption::poll_with_deadline();
    first_run_of_row_.push_back(static_cast<uint32_t>(runs_.size()));
    for_each_open_run(grid, row, [&](int first, int last) {
      for (int col = first; col <= last; ++col) {
        if (col == first || !goes_on({row, col - 1}))
          runs_.push_back({static_cast<uint16_t>(row), static_cast<uint16_t>(col), 0, kUnnumbered});
        runs_.back().last = static_cast<uint16_t>(col);
        run_at[grid.index(row, col)] = static_cast<uint32_t>(runs_.size() - 1);
      }
    });
  }
  first_run_of_row_.push_back(static_cast<uint32_t>(runs_.size()));

  Successors successors;
  std::vector<uint32_t> last_reached_from(runs_.size(), kUnnumbered);
  for (uint32_t run = 0; run < runs_.size(); ++run) {
    if (run % 16 == 15) Interruption::poll_with_deadline();
    last_reached_from[run] = run;
    for (int col = runs_[run].first; col <= runs_[run].last; ++col) {
      world.for_each_step({runs_[run].row, col}, Flow::kForward, [&](const World::Step& step) {
        const uint32_t target = run_at[step.index];
        if (std::exchange(last_reached_from[target], run) != run) successors.targets.push_back(target);
      });
    }
    successors.first.push_back(successors.targets.size());
  }
  return successors;
}

/// Tarjan's algorithm (1972), with a stack of its own. It closes a component after all those that it leads to.
void Components::condense(const Successors& of_runs) {
  struct Visit {
    uint32_t run;
    /// The earliest place in `open` that it is known to lead back to.
    uint32_t lowest;
    size_t next_target;
  };
  std::vector<Visit> visits;
  std::vector<uint32_t> open;
  std::vector<uint32_t> place(runs_.size(), kUnnumbered);
  const auto enter = [&](uint32_t run) {
    place[run] = static_cast<uint32_t>(open.size());
    open.push_back(run);
    visits.push_back({run, place[run], of_runs.first[run]});
  };
  for (uint32_t seed = 0; seed < runs_.size(); ++seed) {
    if (place[seed] == kUnnumbered) enter(seed);
    while (!visits.empty()) {
      Visit& visit = visits.back();
      if (visit.next_target < of_runs.first[visit.run + 1]) {
        const uint32_t target = of_runs.targets[visit.next_target++];
        if (place[target] == kUnnumbered) {
          enter(target);
        } else if (runs_[target].component == kUnnumbered) {
          visit.lowest = std::min(visit.lowest, place[target]);
        }
        continue;
      }
      const Visit done = visit;
      visits.pop_back();
      if (done.lowest < place[done.run]) {
        visits.back().lowest = std::min(visits.back().lowest, done.lowest);
      } else {
        close_component(std::span(open).subspan(done.lowest), of_runs);
        open.resize(done.lowest);
      }
    }
  }
}

void Components::close_component(std::span<const uint32_t> members, const Successors& of_runs) {
  const auto number = static_cast<uint32_t>(onward_.first.size() - 1);
  for (const uint32_t run : members) runs_[run].component = number;
  std::vector<uint32_t>& targets = onward_.targets;
  for (const uint32_t run : members) {
    for (const uint32_t target : of_runs.of(run)) {
      const uint32_t next = runs_[target].component;
      if (next != number && (targets.size() == onward_.first.back() || targets.back() != next)) targets.push_back(next);
    }
  }
  onward_.first.push_back(targets.size());
}

bool Components::Reach::has(uint32_t component) {
  const Successors& onward = components_->onward_;
  if (component >= home_ || onward.targets.empty()) return component == home_;
  if (met_.empty()) {
    met_.insert(home_);
    for (std::vector<uint32_t> waiting{home_}; !waiting.empty() && met_.size() < most_;) {
      const std::span next = onward.of(waiting.back());
      waiting.pop_back();
      for (size_t at = 0; at < next.size() && met_.size() < most_; ++at) {
        if (met_.insert(next[at]).second) waiting.push_back(next[at]);
      }
    }
  }
  return met_.size() >= most_ || met_.contains(component);
}

}  // namespace gridpath
