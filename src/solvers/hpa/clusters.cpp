#include "solvers/hpa/clusters.hpp"

#include <deque>
#include <numeric>

#include "solvers/hpa/gate_bounds.hpp"
#include "solvers/index_file.hpp"
#include "support/sort.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {

Clusters::Clusters(const SolverSetup& setup, const Preparation& preparation)
    : world_(setup.world),
      pricing_(setup.grid, setup.rules),
      cheapest_(setup.grid.cheapest()),
      across_((setup.grid.cols() + kSide - 1) / kSide),
      count_(across_ * ((setup.grid.rows() + kSide - 1) / kSide)),
      gates_by_cluster_(count_) {
  tables_ = load_or_build<Tables>(
      "hpa", setup, preparation.index, [&](const Tables& tables) { return fits(tables); },
      [&] { return build(preparation); });
  gates_.resize(tables_.gates.size());
  for (size_t gate = 0; gate < gates_.size(); ++gate) {
    const uint32_t first = tables_.first_edge[gate];
    gates_[gate] = {tables_.gates[gate], tables_.edges.subspan(first, tables_.first_edge[gate + 1] - first),
                    tables_.steps.data()};
  }
  for (size_t cluster = 0; cluster < count_; ++cluster) {
    gates_by_cluster_[cluster].resize(tables_.first_gate[cluster + 1] - tables_.first_gate[cluster]);
    std::iota(gates_by_cluster_[cluster].begin(), gates_by_cluster_[cluster].end(), tables_.first_gate[cluster]);
  }
  bounds_.assign(tables_.bounds.begin(), tables_.bounds.end());
  tables_.bounds = {};
}

/// Adds the crossings of one cluster's south or east border, which runs `along` from `first`.
void Clusters::cross_border(Cell first, Direction along, int length, std::vector<Crossing>& crossings) const {
  const Grid& grid = pricing_.grid();
  const Direction over = along == kEast ? kSouth : kEast;
  const auto passable = [&](int at) {
    return at < length && grid.open(moved(first, along, at)) && grid.open(moved(moved(first, along, at), over));
  };
  const auto add = [&](Cell from, Direction direction) {
    crossings.push_back({from, moved(from, direction)});
    crossings.push_back({moved(from, direction), from});
  };
  // Each stretch of an opening gets one gate: at its cheapest cell, and of equals the nearest to its middle.
  constexpr int kLongestStretch = 6;
  for (int begin = 0, end = 0; begin < length; begin = end + 1) {
    for (end = begin; passable(end);) ++end;
    const int stretches = (end - begin + kLongestStretch - 1) / kLongestStretch;
    for (int stretch = 0; stretch < stretches; ++stretch) {
      const int low = begin + (end - begin) * stretch / stretches;
      const int high = begin + (end - begin) * (stretch + 1) / stretches - 1;
      const auto merit = [&](int at) {
        const Cell cell = moved(first, along, at);
        return std::pair(grid.cost(cell) + grid.cost(moved(cell, over)), std::abs(2 * at - low - high));
      };
      int best = low;
      for (int at = low + 1; at <= high; ++at) best = merit(at) < merit(best) ? at : best;
      add(moved(first, along, best), over);
    }
  }
  // A diagonal between two walls is the only kind of step that no straight crossing can stand in for.
  for (int at = 0; at < length && pricing_.rules().slips_between_walls(); ++at) {
    const Cell cell = moved(first, along, at);
    for (const Direction diagonal : diagonals_beside(over)) {
      const unsigned three = bit(diagonal) | bit(left_side(diagonal)) | bit(right_side(diagonal));
      if (grid.open(cell) && (grid.open_neighbours(cell) & three) == bit(diagonal)) add(cell, diagonal);
    }
  }
}

/// In order. A diagonal one may be found along a neighbour's border.
std::vector<Clusters::Crossing> Clusters::crossings_from(size_t cluster) const {
  const Grid& grid = pricing_.grid();
  const int own_top = static_cast<int>(cluster / across_) * kSide;
  const int own_left = static_cast<int>(cluster % across_) * kSide;
  const int around = pricing_.rules().slips_between_walls() ? kSide : 0;
  std::vector<Crossing> crossings;
  for (int top = std::max(0, own_top - kSide); top <= own_top + around && top < grid.rows(); top += kSide) {
    for (int left = std::max(0, own_left - kSide); left <= own_left + around && left < grid.cols(); left += kSide) {
      if (top + kSide < grid.rows() && (left == own_left || around > 0))
        cross_border({top + kSide - 1, left}, kEast, std::min(kSide, grid.cols() - left), crossings);
      if (left + kSide < grid.cols() && (top == own_top || around > 0))
        cross_border({top, left + kSide - 1}, kSouth, std::min(kSide, grid.rows() - top), crossings);
    }
  }
  std::erase_if(crossings, [&](const Crossing& way) { return cluster_of(way.from) != cluster; });
  sort_all(crossings);
  return crossings;
}

void Clusters::find_gates(size_t cluster) {
  const std::vector<uint32_t> old = std::exchange(gates_by_cluster_[cluster], {});
  std::vector<uint32_t>& gates = gates_by_cluster_[cluster];
  for (const Crossing& crossing : crossings_from(cluster)) {
    if (!gates.empty() && gates_[gates.back()].cell == crossing.from) continue;
    const auto kept = std::ranges::find(old, crossing.from, [&](uint32_t gate) { return gates_[gate].cell; });
    gates.push_back(kept != old.end() ? *kept : gates_.size());
    if (kept == old.end()) gates_.push_back({crossing.from, {}, nullptr});
  }
}

void Clusters::connect(size_t cluster, Piece& piece) const {
  const Grid& grid = pricing_.grid();
  const auto cell_of_gate = [&](uint32_t gate) { return gates_[gate].cell; };
  const auto local = [](Cell cell) { return cell.row() % kSide * kSide + cell.col() % kSide; };
  std::array<bool, size_t{kSide} * kSide> is_gate{};
  for (const uint32_t gate : gates_of(cluster)) is_gate[local(cell_of_gate(gate))] = true;
  const std::vector<Crossing> crossings = crossings_from(cluster);
  const TileRelaxer relaxer(world_, Flow::kForward);
  ClusterCosts costs;
  std::vector<Direction> way;

  for (const uint32_t gate : gates_of(cluster)) {
    const Cell from = cell_of_gate(gate);
    piece.first_edge.push_back(static_cast<uint32_t>(piece.edges.size()));
    const auto add_edge = [&](uint32_t to, double cost) {
      piece.edges.push_back({to, abstract_cost(cost), static_cast<uint32_t>(piece.steps.size())});
      piece.steps.insert(piece.steps.end(), way.rbegin(), way.rend());
    };
    for (const auto& [same, to] : std::ranges::equal_range(crossings, from, {}, &Crossing::from)) {
      way.assign(1, direction_between(from, to));
      const std::span beyond = gates_of(cluster_of(to));
      const auto there = std::ranges::find(beyond, to, cell_of_gate);
      if (there == beyond.end()) throw Error(Code::kBadIndex, "the index file holds false gates; delete it");
      add_edge(*there, grid.cost(to) * pricing_.rules().length(way.front()));
    }
    costs.find(relaxer, from);
    for (const uint32_t other : gates_of(cluster)) {
      const Cell to = cell_of_gate(other);
      if (other == gate || !costs.reaches(to)) continue;
      // A way that passes another gate is two edges already.
      way.clear();
      Cell back = to;
      for (; back == to || !is_gate[local(back)]; back = moved(back, costs.way(back)))
        way.push_back(opposite(costs.way(back)));
      if (back == from) add_edge(other, costs.cost(to));
    }
  }
}

Clusters::Tables Clusters::build(const Preparation& preparation) {
  std::vector<uint32_t> first_gate(1);
  for (size_t cluster = 0; cluster < count_; ++cluster) {
    find_gates(cluster);
    first_gate.push_back(gates_.size());
  }
  std::vector<Cell> gates(gates_.size());
  std::ranges::transform(gates_, gates.begin(), &Gate::cell);
  Tables tables{Table(std::move(gates)), Table(std::move(first_gate)), {}, {}, {}};

  std::vector<Piece> pieces(count_ / across_);
  ThreadPool(preparation.threads).for_each(pieces.size(), [&](size_t row, unsigned worker) {
    if (worker == 0) preparation.progress(static_cast<double>(row) / static_cast<double>(pieces.size()));
    for (size_t col = 0; col < across_; ++col) connect(row * across_ + col, pieces[row]);
  });

  Piece all;
  for (const Piece& piece : pieces) {
    for (const uint32_t first : piece.first_edge) all.first_edge.push_back(first + all.edges.size());
    for (const Edge& edge : piece.edges) {
      all.edges.push_back({edge.to, edge.cost, static_cast<uint32_t>(edge.first_step + all.steps.size())});
    }
    all.steps.insert(all.steps.end(), piece.steps.begin(), piece.steps.end());
  }
  all.first_edge.push_back(all.edges.size());
  all.edges.push_back({0, 0, static_cast<uint32_t>(all.steps.size())});
  tables.first_edge = Table(std::move(all.first_edge));
  tables.edges = Table(std::move(all.edges));
  tables.steps = Table(std::move(all.steps));
  tables.bounds = measure_gate_bounds(tables, pricing_, preparation.threads);
  return tables;
}

bool Clusters::follow_edit(Cell cell) {
  constexpr size_t kMostGatesOfACluster = size_t{4} * kSide;
  pricing_.follow_edit(cell);
  world_.for_each_cell_touched_by(cell, [&](Cell near) { touched_.insert(cluster_of(near)); });
  // Cheaper ground would make the estimate too high.
  return pricing_.grid().cheapest() >= cheapest_ &&
         gates_.size() + touched_.size() * kMostGatesOfACluster <= gate_limit();
}

void Clusters::review(const Preparation& /*preparation*/) {
  for (const size_t cluster : touched_) find_gates(cluster);
  for (const size_t cluster : touched_) {
    Piece& piece = rebuilt_[cluster] = {};
    connect(cluster, piece);
    piece.first_edge.push_back(piece.edges.size());
    piece.edges.push_back({0, 0, static_cast<uint32_t>(piece.steps.size())});
    for (const uint32_t* first = piece.first_edge.data(); const uint32_t gate : gates_of(cluster)) {
      gates_[gate].edges = std::span(piece.edges).subspan(first[0], first[1] - first[0]);
      gates_[gate].steps = piece.steps.data();
      ++first;
    }
  }
  repair_bounds();
}

namespace {

/// Lowers the costs that the two ends of an edge have, until no entry falls along it by more than it costs.
void bring_within(int64_t cost, Landmarks::Bounds& from, Landmarks::Bounds& to) {
  for (size_t entry = 0; entry < from.entries.size(); ++entry) {
    const auto excess =
        static_cast<int32_t>(std::max<int64_t>(0, int64_t{from.entries[entry]} - to.entries[entry] - cost));
    if (entry < Landmarks::kCount) from.entries[entry] -= excess;
    if (entry >= Landmarks::kCount) to.entries[entry] += excess;
  }
}

}  // namespace

/// They hold while no entry falls along an edge by more than its cost. Clusters are mended in turn until that is so.
void Clusters::repair_bounds() {
  Landmarks::Bounds unreached{};
  for (size_t entry = 0; entry < unreached.entries.size(); ++entry)
    unreached.entries[entry] = entry < Landmarks::kCount ? kFurthestGate : -kFurthestGate;
  bounds_.resize(gates_.size(), unreached);
  std::deque<size_t> waiting(touched_.begin(), touched_.end());
  const auto wake_around = [&](uint32_t gate) {
    const auto wake = [&](Cell cell) {
      if (touched_.insert(cluster_of(cell)).second) waiting.push_back(cluster_of(cell));
    };
    wake(gates_[gate].cell);
    for (const Edge& edge : gates_[gate].edges) wake(gates_[edge.to].cell);
  };
  for (const size_t cluster : std::vector(waiting.begin(), waiting.end()))
    std::ranges::for_each(gates_of(cluster), wake_around);
  for (; !waiting.empty(); waiting.pop_front()) {
    touched_.erase(waiting.front());
    for (const uint32_t gate : gates_of(waiting.front())) {
      for (const Edge& edge : gates_[gate].edges) {
        const Landmarks::Bounds here = bounds_[gate];
        const Landmarks::Bounds there = bounds_[edge.to];
        if (std::cmp_less_equal(here.above(there), edge.cost)) continue;
        bring_within(edge.cost, bounds_[gate], bounds_[edge.to]);
        if (bounds_[gate].entries != here.entries) wake_around(gate);
        if (bounds_[edge.to].entries != there.entries) wake_around(edge.to);
      }
    }
  }
}

/// The steps themselves are checked as a route is made from them.
bool Clusters::fits(const Tables& tables) const {
  const Grid& grid = pricing_.grid();
  const auto on_map = [&](Cell gate) { return grid.contains(gate.row(), gate.col()); };
  const auto leads_to_gate = [&](const Edge& edge) { return edge.to < tables.gates.size(); };
  return !tables.edges.empty() && tables.bounds.size() == tables.gates.size() &&
         is_partition(tables.first_gate, count_, tables.gates.size()) &&
         is_partition(tables.first_edge, tables.gates.size(), tables.edges.size() - 1) &&
         std::ranges::all_of(tables.gates, on_map) &&
         std::ranges::all_of(tables.edges.first(tables.edges.size() - 1), leads_to_gate) &&
         std::is_sorted(tables.edges.begin(), tables.edges.end(),
                        [](const Edge& one, const Edge& other) { return one.first_step < other.first_step; }) &&
         tables.edges.back().first_step == tables.steps.size();
}

}  // namespace gridpath
