// A query joins the start and the goal to the subgoal graph, climbs the hierarchy from both as far as its labelled
// part, finds the best hub in the labels, and unpacks the shortcuts on the way there.

#include "search/best_first.hpp"
#include "search/bucket_queue.hpp"
#include "solvers/ch/ch.hpp"
#include "solvers/ch/corners/hub_finder.hpp"
#include "solvers/ch/corners/prepared.hpp"

namespace gridpath {
namespace {

constexpr uint64_t kNever = std::numeric_limits<uint64_t>::max();

/// The directions that are not worth taking from a node, as a mask.
struct Wasteful {
  uint8_t steps;
};
using RankTable = WaypointTable<uint64_t, Wasteful>;

/// A node's key is its rank. Labelled nodes are reached but not opened.
class UpwardExpander : public WaypointExpander<uint64_t, Wasteful> {
 public:
  UpwardExpander(const Ch& ch, RankTable& nodes) : WaypointExpander(nodes), ch_(ch) {}

  template <class Visit>
  void expand(Node node, Visit visit) {
    const State here = nodes()[node];
    for (const Hierarchy::Edge& edge : ch_.hierarchy.edges_of(here.key)) {
      if ((edge.first_steps & here.note.steps) != 0) continue;
      const auto open_unless_labelled = [&](auto... successor) {
        if (!ch_.is_labelled(edge.upper)) visit(successor...);
      };
      offer({here.g + edge.length,
             ch_.hierarchy.cell_of_rank[edge.upper],
             node,
             edge.upper,
             {static_cast<uint8_t>(edge.wasteful_after)},
             false},
            open_unless_labelled);
    }
  }

 private:
  const Ch& ch_;
};

class ChSearcher final : public Searcher {
 public:
  explicit ChSearcher(const Ch& ch) : ch_(ch), sides_{Side(ch), Side(ch)}, hubs_(ch.labels) {}

  void warm() override {
    for (Side& side : sides_) side.nodes.warm();
  }

  void solve(const Leg& leg, Solution& solution, Trace* trace) override {
    const std::array ends{leg.start, leg.goals.front()};
    waypoints_.clear();
    if (!ch_.subgoals.in_plain_reach(ends[0], ends[1])) {
      const HubFinder::Meeting best = meet(leg, solution.counts, trace);
      if (best.length == kNever) return;
      unpack_climb(sides_[0].nodes, best.nodes[0], best.entries[0]);
      const auto climbed = static_cast<ptrdiff_t>(waypoints_.size());
      unpack_climb(sides_[1].nodes, best.nodes[1], best.entries[1]);
      waypoints_.pop_back();
      std::reverse(waypoints_.begin() + climbed, waypoints_.end());
    }
    waypoints_.push_back(ends[1]);
    solution.ending = Ending::kFound;
    RouteWriter writer(solution.route, leg.start);
    for (const Cell waypoint : waypoints_) {
      const Runs runs = Runs::diagonal_first(writer.end(), waypoint);
      ch_.has_diagonals ? writer.add(runs) : writer.add_as_stairs(runs);
    }
  }

 private:
  struct Side {
    explicit Side(const Ch& ch) : nodes(ch.subgoals.corners().size()) {}
    RankTable nodes;
    BucketQueue open;
    std::vector<HubFinder::Access> accesses;
    /// How many of the nodes have been looked at for their labels.
    uint32_t gathered = 0;
  };

  [[nodiscard]] double unit() const {
    return ch_.subgoals.grid().cheapest() / static_cast<double>(ch_.subgoals.lengths().straight);
  }

  /// Most routes set out toward their goal. So the ends are joined that way first, and the route that this gives cuts
  /// the other three quarters short. A climb through unlabelled nodes needs all its roots at once.
  HubFinder::Meeting meet(const Leg& leg, Counts& counts, Trace* trace) {
    const std::array ends{leg.start, leg.goals.front()};
    HubFinder::Meeting best{kNever, {}, {}};
    const auto read_labels = [&] {
      const uint64_t before = counts.expanded;
      for (size_t side = 0; side < 2; ++side) gather_labels(sides_[side], ends[1 - side], best.length, counts, trace);
      if (counts.expanded > before)
        best = hubs_.meet(sides_[0].accesses, sides_[1].accesses, best.length).value_or(best);
    };
    for (size_t side = 0; side < 2; ++side) join_ahead(ends[side], ends[1 - side], sides_[side]);
    if (ch_.is_all_labelled()) read_labels();
    for (size_t side = 0; side < 2; ++side) join_behind(ends[side], ends[1 - side], best.length, sides_[side]);
    if (!ch_.is_all_labelled()) {
      with_observer(leg, trace, unit(), [&](auto& observer) { climb(ends, observer, best, counts); });
    }
    read_labels();
    return best;
  }

  static Direction diagonal_toward(Cell from, Cell to) {
    return direction_of(to.row() < from.row() ? -1 : 1, to.col() < from.col() ? -1 : 1);
  }

  [[gnu::noinline]] void join_ahead(Cell end, Cell other_end, Side& side) {
    side.nodes.reset(false);
    side.accesses.clear();
    side.gathered = 0;
    const auto found = [&](Cell subgoal) { found_.push_back(subgoal); };
    ch_.subgoals.look_straight(end, found);
    ch_.subgoals.sweep(end, diagonal_toward(end, other_end), found, Subgoals::kAnywhere);
    plant_found(end, side);
  }

  [[gnu::noinline]] void join_behind(Cell end, Cell other_end, uint64_t to_beat, Side& side) {
    const auto worthwhile = [&, lengths = ch_.subgoals.lengths()](Cell cell) {
      return lengths.between(end, cell) + lengths.between(cell, other_end) < to_beat;
    };
    const auto found = [&](Cell subgoal) {
      if (worthwhile(subgoal)) found_.push_back(subgoal);
    };
    for (unsigned turn = 1; turn < 4; ++turn)
      ch_.subgoals.sweep(end, static_cast<Direction>(diagonal_toward(end, other_end) ^ turn), found, worthwhile);
    plant_found(end, side);
  }

  /// Makes roots of the subgoals that an end has been joined to.
  void plant_found(Cell end, Side& side) {
    const Subgoals& subgoals = ch_.subgoals;
    UpwardExpander expander(ch_, side.nodes);
    for (const Cell subgoal : found_) {
      const uint32_t rank = ch_.hierarchy.rank_of_corner[subgoals.corners().number(subgoal)];
      const uint8_t wasteful =
          ch_.is_labelled(rank) ? 0 : subgoals.wasteful_steps(subgoal, Subgoals::first_steps(subgoal, end));
      expander.plant(rank, subgoal, subgoals.lengths().between(end, subgoal), {wasteful});
    }
    found_.clear();
  }

  /// A* from both ends through the unlabelled nodes, where the two may meet already.
  void climb(std::array<Cell, 2> ends, Observer auto& observer, HubFinder::Meeting& best, Counts& counts) {
    const WholeLengths& lengths = ch_.subgoals.lengths();
    std::array expanders{UpwardExpander(ch_, sides_[0].nodes), UpwardExpander(ch_, sides_[1].nodes)};
    const auto toward = [&](Cell end) {
      return LinearEstimate(lengths.straight, lengths.diagonal - lengths.straight, end);
    };
    std::array searches{BestFirst(expanders[0], sides_[0].open, toward(ends[1]), observer),
                        BestFirst(expanders[1], sides_[1].open, toward(ends[0]), observer)};
    std::array<uint64_t, 2> keys{};
    const auto advance = [&](size_t side) {
      keys[side] = kNever;
      if (!searches[side].take_next()) return;
      const auto& state = sides_[side].nodes[searches[side].current()];
      keys[side] = state.g + lengths.between(state.cell, ends[1 - side]);
    };
    for (size_t side = 0; side < 2; ++side) {
      sides_[side].open.reset(Ties::kDeep, 2000 * lengths.straight);
      for (uint32_t slot = 0; slot < sides_[side].nodes.size(); ++slot) {
        const Node root{slot};
        if (!ch_.is_labelled(sides_[side].nodes[root].key)) searches[side].seed(root);
      }
      advance(side);
    }
    while (std::min(keys[0], keys[1]) < best.length) {
      const size_t side = keys[1] < keys[0] ? 1 : 0;
      const auto& state = sides_[side].nodes[searches[side].current()];
      const RankTable& others = sides_[1 - side].nodes;
      const Node other = others.find(state.key);
      if (other != kNoNode && state.g + others[other].g < best.length) {
        best.length = state.g + others[other].g;
        best.nodes[side] = searches[side].current();
        best.nodes[1 - side] = other;
      }
      searches[side].expand_current();
      advance(side);
    }
    counts = searches[0].counts();
    counts.add(searches[1].counts());
    counts.max_open = searches[0].counts().max_open + searches[1].counts().max_open;
  }

  /// Reading a node's label counts as expanding it.
  [[gnu::noinline]] void gather_labels(Side& side, Cell other_end, uint64_t to_beat, Counts& counts,
                                       Trace* trace) const {
    std::erase_if(side.accesses, [&](const HubFinder::Access& access) { return access.f >= to_beat; });
    const size_t kept = side.accesses.size();
    for (uint32_t slot = std::exchange(side.gathered, side.nodes.size()); slot < side.gathered; ++slot) {
      const Node node{slot};
      const auto& state = side.nodes[node];
      const uint64_t h = ch_.subgoals.lengths().between(state.cell, other_end);
      if (!ch_.is_labelled(state.key) || state.g + h >= to_beat) continue;
      const auto label = ch_.labels.of(ch_.hierarchy.from_top(state.key));
      for (size_t ahead = 0; ahead < 32; ahead += 8) __builtin_prefetch(label.data() + ahead);
      side.accesses.push_back({label, state.g, state.g + h, node});
      if (trace == nullptr) continue;
      const Trace::Scores scores{static_cast<double>(state.g) * unit(), static_cast<double>(h) * unit()};
      trace->add_opening(state.cell, scores);
      trace->add_expansion(state.cell, scores);
    }
    const size_t read = side.accesses.size() - kept;
    counts.add({read, read, side.accesses.size(), 0});
  }

  /// Adds the subgoals from one end up to `last`, and on to the hub of an entry in its label.
  [[gnu::noinline]] void unpack_climb(RankTable& nodes, Node last, const Labels::Entry* entry) {
    const Hierarchy& hierarchy = ch_.hierarchy;
    uint32_t below = kAbsent;
    for (const Node node : nodes.chain_to(last)) {
      if (below != kAbsent) {
        uint32_t edge = hierarchy.first_edge[below];
        while (hierarchy.edges[edge].upper != nodes[node].key) ++edge;
        hierarchy.unpack(edge, true, waypoints_);
      }
      waypoints_.push_back(nodes[node].cell);
      below = nodes[node].key;
    }
    if (entry != nullptr) ch_.labels.unpack(entry, hierarchy, waypoints_);
  }

  const Ch& ch_;
  std::array<Side, 2> sides_;
  HubFinder hubs_;
  std::vector<Cell> found_;
  std::vector<Cell> waypoints_;
};

}  // namespace

std::unique_ptr<PathSolver> make_corner_ch(const SolverSetup& setup, const Preparation& preparation) {
  return std::make_unique<SolverOf<Ch, ChSearcher>>(setup, preparation);
}

}  // namespace gridpath
