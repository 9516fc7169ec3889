#include "solvers/hpa/clusters.hpp"

#include <numeric>

#include "search/flood.hpp"
#include "solvers/hpa/gate_bounds.hpp"
#include "solvers/index_file.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

unsigned directions_toward(Direction straight) {
  const auto [one, other] = diagonals_beside(straight);
  return bit(straight) | bit(one) | bit(other);
}

}  // namespace

/// The edges of one row of clusters, numbered from 0.
struct Clusters::Piece {
  std::vector<uint32_t> first_edge;
  std::vector<Edge> edges;
  std::vector<Direction> steps;
};

Clusters::Clusters(const SolverSetup& setup, const Preparation& preparation)
    : pricing_(setup.grid, setup.rules),
      across_((setup.grid.cols() + kSide - 1) / kSide),
      count_(across_ * ((setup.grid.rows() + kSide - 1) / kSide)) {
  fence();
  tables_ = load_or_build<Tables>(
      "hpa", setup, preparation.index, [&](const Tables& tables) { return fits(tables); },
      [&] { return build(preparation); });
}

void Clusters::fence() {
  const Grid& grid = pricing_.grid();
  const auto allowed = [](int place, Direction back) -> uint8_t {
    return ~((place % kSide == 0 ? directions_toward(back) : 0) |
             (place % kSide == kSide - 1 ? directions_toward(opposite(back)) : 0));
  };
  std::vector<uint8_t> by_col(grid.cols());
  for (int col = 0; col < grid.cols(); ++col) by_col[col] = allowed(col, kWest);
  fenced_.assign(grid.neighbours(), grid.neighbours() + grid.index_count());
  for (int row = 0; row < grid.rows(); ++row) {
    uint8_t* masks = &fenced_[grid.index(row, 0)];
    std::transform(
        by_col.begin(), by_col.end(), masks, masks,
        [by_row = allowed(row, kNorth)](uint8_t by_column, uint8_t mask) { return mask & by_column & by_row; });
  }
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

std::vector<Clusters::Crossing> Clusters::find_crossings() const {
  const Grid& grid = pricing_.grid();
  std::vector<Crossing> crossings;
  for (int top = 0; top < grid.rows(); top += kSide) {
    for (int left = 0; left < grid.cols(); left += kSide) {
      if (top + kSide < grid.rows()) {
        cross_border({top + kSide - 1, left}, kEast, std::min(kSide, grid.cols() - left), crossings);
      }
      if (left + kSide < grid.cols()) {
        cross_border({top, left + kSide - 1}, kSouth, std::min(kSide, grid.rows() - top), crossings);
      }
    }
  }
  std::ranges::sort(crossings, {},
                    [&](const Crossing& way) { return std::tuple(cluster_of(way.from), way.from, way.to); });
  return crossings;
}

void Clusters::connect(const Tables& tables, size_t cluster, std::span<const Crossing> crossings,
                       GridWorkspace<>& workspace, Piece& piece) const {
  const Grid& grid = pricing_.grid();
  const auto gate_at = [&](Cell cell) {
    const auto begin = tables.gates.begin() + tables.first_gate[cluster_of(cell)];
    const auto end = tables.gates.begin() + tables.first_gate[cluster_of(cell) + 1];
    return static_cast<uint32_t>(std::lower_bound(begin, end, cell) - tables.gates.begin());
  };
  const auto local = [](Cell cell) { return cell.row() % kSide * kSide + cell.col() % kSide; };
  const auto gates =
      tables.gates.subspan(tables.first_gate[cluster], tables.first_gate[cluster + 1] - tables.first_gate[cluster]);
  std::array<bool, size_t{kSide} * kSide> is_gate{};
  for (const Cell gate : gates) is_gate[local(gate)] = true;
  std::array<Direction, size_t{kSide} * kSide> arrivals{};
  std::vector<Direction> way;

  for (const Cell& gate : gates) {
    piece.first_edge.push_back(static_cast<uint32_t>(piece.edges.size()));
    const auto add_edge = [&](Cell to, double cost) {
      piece.edges.push_back({gate_at(to), abstract_cost(cost), static_cast<uint32_t>(piece.steps.size())});
      piece.steps.insert(piece.steps.end(), way.rbegin(), way.rend());
    };
    const auto order = [&](const Crossing& crossing) { return std::pair(cluster_of(crossing.from), crossing.from); };
    for (const Crossing& crossing : std::ranges::equal_range(crossings, std::pair(cluster, gate), {}, order)) {
      way.assign(1, direction_between(gate, crossing.to));
      add_edge(crossing.to, grid.cost(crossing.to) * pricing_.rules().length(way.front()));
    }
    size_t unreached = gates.size();
    flood(pricing_, workspace, {&gate, 1}, fenced_.data(), [&](Cell cell, double cost, Direction arrival) {
      arrivals[local(cell)] = arrival;
      if (!is_gate[local(cell)]) return true;
      // A way that passes another gate is two edges already.
      way.clear();
      Cell back = cell;
      while (back != gate && (back == cell || !is_gate[local(back)])) {
        back = moved(back, opposite(way.emplace_back(arrivals[local(back)])));
      }
      if (back == gate && cell != gate) add_edge(cell, cost);
      return --unreached > 0;
    });
  }
}

Clusters::Tables Clusters::build(const Preparation& preparation) const {
  const std::vector<Crossing> crossings = find_crossings();
  std::vector<Cell> gates;
  std::vector<uint32_t> first_gate(count_ + 1);
  for (const Crossing& crossing : crossings) {
    if (!gates.empty() && gates.back() == crossing.from) continue;
    gates.push_back(crossing.from);
    ++first_gate[cluster_of(crossing.from) + 1];
  }
  std::partial_sum(first_gate.begin(), first_gate.end(), first_gate.begin());
  Tables tables{Table(std::move(gates)), Table(std::move(first_gate)), {}, {}, {}};

  std::vector<Piece> pieces(count_ / across_);
  std::vector<std::optional<GridWorkspace<>>> workspaces(preparation.threads);
  ThreadPool(preparation.threads).for_each(pieces.size(), [&](size_t row, unsigned worker) {
    if (worker == 0) preparation.progress(static_cast<double>(row) / static_cast<double>(pieces.size()));
    auto& workspace = workspaces[worker];
    if (!workspace) workspace.emplace(pricing_);
    for (size_t col = 0; col < across_; ++col) connect(tables, row * across_ + col, crossings, *workspace, pieces[row]);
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
