#pragma once

#include "search/grid_expander.hpp"
#include "search/level_queue.hpp"

namespace gridpath {

/// The tuned path for A* and Dijkstra on uniform ground: an expander and its open list in one.
///
/// The node table holds how far a node's f is above the start's, and a step's rise comes from a table, so no estimate
/// is computed for a successor. An expansion has no branch that depends on the map, except beside a wall's corner.
template <class H, Ties kTies>
class LevelExpander : public GridExpander<UnitSteps> {
 public:
  /// A successor's place on the open list, and whether it has earned one.
  struct Ticket {
    Position position;
    unsigned lane;
    bool wanted;
  };

  /// `start` and `goal` matter only with an estimate.
  LevelExpander(const GridExpander& cells, const Rises& rises, LevelQueue& queue, const H& estimate, Cell start,
                Cell goal)
      : GridExpander(cells),
        rises_(rises),
        queue_(queue),
        estimate_(estimate),
        sort_(estimate, goal),
        first_f_(estimate(start)),
        goal_(goal) {
    queue.reset(rises);
  }

  void push(Node root, Cost /*g*/, Cost /*h*/) {
    queue_.expect_pushes();
    queue_.push(Position{number_of(root)} << 32 | index(root), 0, true);
  }
  void push(Node /*node*/, Cost /*g*/, Cost /*h*/, Ticket ticket) {
    queue_.push(ticket.position, ticket.lane, ticket.wanted);
  }

  bool pop(Node& node) {
    const auto is_current = [&nodes = nodes(), masks = neighbours()](Position entry, uint64_t level) {
      __builtin_prefetch(masks + index_of(entry));
      return nodes.g(index_of(entry)) == level;
    };
    if (!queue_.pop<kTies, kLanesUsed>(current_, is_current, sort_)) return false;
    node = node_of(cell_at(current_));
    return true;
  }

  /// The open list has dropped the outdated entries already.
  static bool close(Node /*node*/) { return true; }
  [[nodiscard]] Cost g(Node node) const { return g(node, index(node)); }

  /// `node` is the one last popped.
  template <class Visit>
  void expand(Node node, Visit visit) {
    assert(cell(node) == cell_at(current_));
    queue_.expect_pushes();
    const Position here = current_;
    const Rises::Steps& steps =
        kBlind ? rises_.steps(0, 0) : rises_.steps(cell(node).row() - goal_.row(), cell(node).col() - goal_.col());
    const auto offers = nodes().offers_from(queue_.level());
    const Direction* move = rises_.moves(nodes().arrival(index_of(here)), neighbours()[index_of(here)]).data();
    const auto try_next_move = [&] {
      const Rises::Step& step = steps[*move++];
      const Position next = here + step.offset;
      const unsigned lane = step.lane;
      __builtin_prefetch(offers.words + index_of(next + step.offset));
      __builtin_prefetch(neighbours() + index_of(next));
      const Offer offer = offers.make(index_of(next), step.rise);
      const Node successor = node_of(cell_at(next));
      visit(successor, cell_at(next), g(successor, index_of(next)), offer,
            Ticket{next, lane, offer != Offer::kDeclined});
    };
    // Away from corners a cell has three moves worth trying, or fewer.
    do {
      try_next_move();
      try_next_move();
      try_next_move();
    } while (*move != kNoDirection);
  }

 private:
  static constexpr bool kBlind = std::is_same_v<H, ZeroEstimate<Cost>>;
  static constexpr unsigned kLanesUsed = kBlind ? 3 : Rises::kMostLanes;

  static Cell cell_at(Position position) { return cell_with_bits(static_cast<uint32_t>(position >> 32)); }
  static uint32_t index_of(Position position) { return static_cast<uint32_t>(position); }
  [[nodiscard]] Cost g(Node node, size_t at) const { return first_f_ + nodes().g(at) - estimate_(cell(node)); }

  const Rises& rises_;
  LevelQueue& queue_;
  H estimate_;
  DepthSort sort_;
  Cost first_f_;
  Cell goal_;
  Position current_ = 0;
};

}  // namespace gridpath
