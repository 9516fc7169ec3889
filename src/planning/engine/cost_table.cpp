#include "planning/engine/cost_table.hpp"

#include <atomic>
#include <numeric>

#include "search/astar.hpp"
#include "search/sweep/sweep.hpp"
#include "search/turning_graph.hpp"
#include "solvers/ch/ch.hpp"
#include "solvers/jump/corner_cells.hpp"
#include "support/interruption.hpp"
#include "support/sort.hpp"
#include "support/stopwatch.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

/// One flood from each group of one side, until it has met those of the other side that it can.
class Floods {
 public:
  Floods(const FittedMap& map, const CellGroups& sources, const CellGroups& targets, std::optional<double> timeout)
      : world_(map.world()),
        components_(map.components().get()),
        has_turns_(world_.rules().turn_cost > 0),
        flow_(targets.size() < sources.size() && !has_turns_ ? Flow::kBackward : Flow::kForward),
        roots_(flow_ == Flow::kForward ? sources : targets),
        ends_(flow_ == Flow::kForward ? targets : sources),
        mirrors_(world_.costs_alike_both_ways() && sources == targets),
        timeout_(timeout),
        marks_(has_turns_ ? world_.grid().index_count() : 0),
        costs_(sources.size() * targets.size(), kUnreachable),
        turn_of_(roots_.size()) {
    for (size_t end = 0; end < ends_.size() && has_turns_; ++end) {
      for (const Cell cell : ends_[end]) marks_[world_.grid().index(ends_by_cell_.emplace_back(cell, end).first)] = 1;
    }
    sort_all(ends_by_cell_);
    for (const std::vector<Cell>& end : ends_) homes_of_ends_.push_back(homes_of(end));
    order_roots();
  }

  [[nodiscard]] size_t count() const { return roots_.size(); }
  std::vector<double> take_costs() { return is_late_ ? std::vector<double>() : std::move(costs_); }
  [[nodiscard]] std::string_view algo() const { return has_turns_ ? "dijkstra" : "sweep"; }

  /// One thread's memory.
  struct Workspace {
    std::optional<Sweep> sweep;
    std::optional<NodeTable<double>> poses;
  };

  /// Returns how many cells it expanded. Threads may take different turns at once.
  uint64_t take_turn(size_t turn, Workspace& workspace) {
    if (is_late_) return 0;
    Interruption::poll_at_share(static_cast<double>(turn) / static_cast<double>(count()));
    const size_t root = order_[turn];
    std::vector<bool> wanted = ends_wanted(root);
    if (std::ranges::count(wanted, true) == 0) return 0;
    return has_turns_ ? search_with_turns(root, wanted, workspace) : sweep(root, wanted, workspace);
  }

 private:
  bool is_late() {
    if (timeout_ && clock_.microseconds() >= *timeout_ * 1e3) is_late_ = true;
    return is_late_;
  }

  void note(size_t root, size_t end, double cost) {
    if (flow_ == Flow::kForward) costs_[root * ends_.size() + end] = cost;
    if (flow_ == Flow::kBackward || mirrors_) costs_[end * roots_.size() + root] = cost;
  }

  uint64_t sweep(size_t root, const std::vector<bool>& wanted, Workspace& workspace) {
    Sweep& sweep = workspace.sweep ? *workspace.sweep : workspace.sweep.emplace(world_, flow_);
    sweep.start(roots_[root]);
    for (size_t end = 0; end < ends_.size(); ++end) {
      for (bool is_final = !wanted[end]; !is_final;) {
        double cost = kUnreachable;
        for (const Cell cell : ends_[end]) cost = std::min(cost, sweep.tiles().cost(cell));
        // It is looked for again after about as much time as looking takes.
        size_t rounds = 1 + ends_[end].size() / 1024;
        if (cost > sweep.least_f()) {
          sweep.settle(cost, [&] { return --rounds == 0; });
          Interruption::poll();
          is_final = is_late();
        } else {
          note(root, end, cost);
          is_final = true;
        }
      }
    }
    return sweep.counts().expanded;
  }

  /// Dijkstra's algorithm over cells with headings.
  uint64_t search_with_turns(size_t root, std::vector<bool>& wanted, Workspace& workspace) {
    const Grid& grid = world_.grid();
    NodeTable<double>& nodes =
        workspace.poses ? *workspace.poses : workspace.poses.emplace(grid.index_count() * Poses::kHeadings);
    nodes.reset();
    std::vector<Root<double>> planted;
    for (const Cell cell : roots_[root]) planted.push_back({Poses::node(grid.index(cell), kNoDirection)});
    auto left = std::ranges::count(wanted, true);
    uint64_t settled = 0;
    TurningGraph graph(world_, ZeroEstimate<double>{}, [&](Node node) {
      Interruption::poll_at(++settled);
      if (marks_[Poses::index(node)] == 0) return settled % 4096 == 0 && is_late();
      const Cell cell = grid.cell_at(Poses::index(node));
      for (const auto& [same, end] :
           std::ranges::equal_range(ends_by_cell_, cell, {}, &std::pair<Cell, size_t>::first)) {
        if (!wanted[end]) continue;
        wanted[end] = false;
        --left;
        note(root, end, nodes.g(node));
      }
      return left == 0 || is_late();
    });
    HeapQueue open;
    open.reset(Ties::kFifo);
    astar(graph, planted, nodes, open);
    return settled;
  }

  /// Where each cost serves both ways, later floods have fewer ends. Taking the points from one side of the map to the
  /// other leaves those near each other.
  void order_roots() {
    order_.resize(roots_.size());
    std::iota(order_.begin(), order_.end(), 0);
    const auto place = [&](size_t root) {
      return std::pair(roots_[root].empty() ? 0 : roots_[root][0].row() + roots_[root][0].col(), root);
    };
    if (mirrors_) sort_all(order_, std::ranges::less(), place);
    for (size_t turn = 0; turn < order_.size(); ++turn) turn_of_[order_[turn]] = turn;
  }

  /// The components that they are in.
  [[nodiscard]] std::vector<uint32_t> homes_of(std::span<const Cell> cells) const {
    std::vector<uint32_t> homes(cells.size());
    std::ranges::transform(cells, homes.begin(), [&](Cell cell) { return *components_.of(cell); });
    sort_all(homes);
    return {homes.begin(), std::ranges::unique(homes).begin()};
  }

  [[nodiscard]] std::vector<bool> ends_wanted(size_t root) const {
    std::vector<bool> wanted(ends_.size());
    for (const uint32_t home : homes_of(roots_[root])) {
      constexpr size_t kMostComponentsMet = 1024;
      Components::Reach reach(components_, home, kMostComponentsMet);
      const auto is_joined = [&](uint32_t there) {
        return flow_ == Flow::kForward ? reach.has(there) : components_.may_lead(there, home);
      };
      for (size_t end = 0; end < ends_.size(); ++end) {
        if ((!mirrors_ || turn_of_[end] >= turn_of_[root]) && std::ranges::any_of(homes_of_ends_[end], is_joined))
          wanted[end] = true;
      }
    }
    return wanted;
  }

  const World& world_;
  const Components& components_;
  bool has_turns_;
  Flow flow_;
  const CellGroups& roots_;
  const CellGroups& ends_;
  bool mirrors_;
  std::optional<double> timeout_;
  Stopwatch clock_;
  std::atomic<bool> is_late_ = false;
  ZeroedArray<uint8_t> marks_;
  std::vector<std::pair<Cell, size_t>> ends_by_cell_;
  std::vector<std::vector<uint32_t>> homes_of_ends_;
  std::vector<double> costs_;
  std::vector<size_t> order_;
  std::vector<size_t> turn_of_;
};

size_t cells_in(const CellGroups& groups) {
  return std::transform_reduce(groups.begin(), groups.end(), size_t{0}, std::plus(),
                               [](const auto& group) { return group.size(); });
}

/// The cells in the least rectangle that holds both sides.
double area_around(const CellGroups& sources, const CellGroups& targets) {
  std::vector<Cell> cells;
  for (const CellGroups* groups : {&sources, &targets}) {
    for (const std::vector<Cell>& group : *groups) cells.insert(cells.end(), group.begin(), group.end());
  }
  if (cells.empty()) return 0;
  const auto [top, bottom] = std::ranges::minmax(cells, {}, [](Cell cell) { return cell.row(); });
  const auto [left, right] = std::ranges::minmax(cells, {}, [](Cell cell) { return cell.col(); });
  return (bottom.row() - top.row() + 1.0) * (right.col() - left.col() + 1.0);
}

bool may_have_hubs(const World& world) { return world.is_uniform() && world.rules().turn_cost == 0; }

std::vector<double> group_costs_by_hubs(const ManyToMany& hubs, const CellGroups& sources, const CellGroups& targets,
                                        unsigned threads) {
  std::array<std::vector<Cell>, 2> cells;
  std::array<std::vector<size_t>, 2> owners;
  for (size_t side = 0; const CellGroups* groups : {&sources, &targets}) {
    for (size_t group = 0; group < groups->size(); ++group) {
      cells[side].insert(cells[side].end(), (*groups)[group].begin(), (*groups)[group].end());
      owners[side].resize(cells[side].size(), group);
    }
    ++side;
  }
  std::vector<double> by_cells = hubs.costs(cells[0], cells[1], threads);
  const auto is_one_cell = [](const std::vector<Cell>& group) { return group.size() == 1; };
  if (std::ranges::all_of(sources, is_one_cell) && std::ranges::all_of(targets, is_one_cell)) return by_cells;
  std::vector<double> costs(sources.size() * targets.size(), kUnreachable);
  for (const double* next = by_cells.data(); const size_t source : owners[0]) {
    for (const size_t target : owners[1])
      costs[source * targets.size() + target] = std::min(costs[source * targets.size() + target], *next++);
  }
  return costs;
}

}  // namespace

const ManyToMany* CostTables::hubs_if_quicker(double flooding_us, const ManyToMany* prepared, unsigned threads,
                                              bool may_prepare) {
  const World& world = map_.world();
  if (!may_have_hubs(world)) return nullptr;
  if (prepared == nullptr) {
    const std::lock_guard lock(mutex_);
    const auto price = [&](size_t corners) { return guess_corner_ch_us(world.grid(), corners, 1); };
    if (!hubs_ && may_prepare && flooding_us > price(0) &&
        flooding_us > price(CornerCells(world.grid(), world.rules().cutting()).size())) {
      hubs_ = make_corner_ch({world, {}, map_.components()},
                             {.threads = threads, .progress = [](double /*share*/) { Interruption::poll(); }});
    }
    if (hubs_) prepared = hubs_->many_to_many();
  }
  return prepared != nullptr && prepared->is_quick() ? prepared : nullptr;
}

CostTables::Table CostTables::find(const CellGroups& sources, const CellGroups& targets, const ManyToMany* prepared,
                                   unsigned threads, std::optional<double> timeout) {
  // Roughly, in microseconds.
  constexpr double kSettling = 0.005;
  constexpr double kPairing = 0.03;
  constexpr double kStartingThreads = 300;
  if (sources.empty() || targets.empty()) return {{}, "sweep"};
  const double climbing = 0.02 * std::sqrt(map_.grid().open_cells());
  const auto climbs = static_cast<double>(cells_in(sources) + cells_in(targets));
  const double hubs_us = climbing * climbs + kPairing * static_cast<double>(cells_in(sources) * cells_in(targets));
  Floods floods(map_, sources, targets, timeout);
  std::vector<Floods::Workspace> workspaces(std::max(1U, threads));
  const auto flood_from = [&](size_t first, size_t workers) {
    const size_t turns = floods.count() - first;
    ThreadPool pool(std::min(workers, turns));
    pool.for_each(turns, [&](size_t turn, unsigned worker) { floods.take_turn(first + turn, workspaces[worker]); });
    return Table{floods.take_costs(), floods.algo()};
  };
  if (!may_have_hubs(map_.world()) && kSettling * area_around(sources, targets) > kStartingThreads)
    return flood_from(0, threads);

  // Where the choice is open, the first flood shows what the others would take.
  const size_t rest = floods.count() - 1;
  const uint64_t settled = floods.take_turn(0, workspaces[0]);
  const double flooding_us = kSettling * static_cast<double>((settled > 1 ? settled : map_.grid().open_cells()) * rest);
  const ManyToMany* const hubs =
      flooding_us > hubs_us ? hubs_if_quicker(flooding_us - hubs_us, prepared, threads, !timeout) : nullptr;
  if (hubs != nullptr)
    return {group_costs_by_hubs(*hubs, sources, targets, hubs_us > kStartingThreads ? threads : 1), "ch"};
  return flood_from(1, flooding_us > kStartingThreads ? threads : 1);
}

}  // namespace gridpath
