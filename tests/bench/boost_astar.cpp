// The peer that anyone can install: Boost.Graph's A* on a map and its scenario. Prints microseconds per query.
//
// It is given every advantage that its interface allows. The graph is built beforehand in compressed rows, and only
// the vertices that a search touched are reset after it.

#include <fmt/format.h>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include "formats/map_formats.hpp"
#include "grid/rules.hpp"
#include "protocol/scenario.hpp"
#include "support/stopwatch.hpp"

namespace gridpath {
namespace {

using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, double, boost::no_property,
                                                 uint32_t, uint32_t>;
constexpr double kFar = std::numeric_limits<double>::infinity();

Graph graph_of(const Grid& grid) {
  const Rules rules;
  std::vector<std::pair<uint32_t, uint32_t>> edges;
  std::vector<double> weights;
  for (size_t from = 0; from < grid.index_count(); ++from) {
    const unsigned moves = grid.cost_at(from) == kWall ? 0 : rules.legal_moves(grid.neighbours()[from]);
    for (const Direction direction : kDirections) {
      if ((moves & bit(direction)) == 0) continue;
      edges.emplace_back(from, from + grid.offset(direction));
      weights.push_back(rules.length(direction) * grid.cost_at(edges.back().second));
    }
  }
  return {boost::edges_are_sorted, edges.begin(), edges.end(), weights.begin(),
          static_cast<uint32_t>(grid.index_count())};
}

/// Throwing is how a visitor ends a search.
struct Arrived : std::exception {};

struct Visitor : boost::default_astar_visitor {
  void discover_vertex(uint32_t vertex, const Graph& /*graph*/) const { touched->push_back(vertex); }
  void examine_vertex(uint32_t vertex, const Graph& /*graph*/) const {
    if (vertex == goal) throw Arrived();
  }

  std::vector<uint32_t>* touched;
  uint32_t goal;
};

class BoostAstar {
 public:
  explicit BoostAstar(const Grid& grid) : grid_(grid), graph_(graph_of(grid)) {}

  double solve(Cell start, Cell goal) {
    for (const uint32_t vertex : touched_) {
      g_[vertex] = kFar;
      colours_[vertex] = boost::white_color;
    }
    touched_.clear();
    const auto octile = [&](uint32_t vertex) {
      const Gap gap(grid_.cell_at(vertex), goal);
      return (gap.longer + (std::numbers::sqrt2 - 1) * gap.shorter) * grid_.cheapest();
    };
    const auto first = static_cast<uint32_t>(grid_.index(start));
    const auto last = static_cast<uint32_t>(grid_.index(goal));
    g_[first] = 0;
    f_[first] = octile(first);
    try {
      boost::astar_search_no_init(graph_, first, octile, Visitor{{}, &touched_, last}, parents_.data(), f_.data(),
                                  g_.data(), get(boost::edge_bundle, graph_), colours_.data(),
                                  get(boost::vertex_index, graph_), std::less(), std::plus(), kFar, 0.0);
    } catch (const Arrived&) {
      route_.assign(1, last);
      while (route_.back() != first) route_.push_back(parents_[route_.back()]);
    }
    return g_[last];
  }

 private:
  const Grid& grid_;
  Graph graph_;
  std::vector<double> g_ = std::vector(grid_.index_count(), kFar);
  std::vector<double> f_ = g_;
  std::vector<uint32_t> parents_ = std::vector<uint32_t>(g_.size());
  std::vector<boost::default_color_type> colours_ = std::vector(g_.size(), boost::white_color);
  std::vector<uint32_t> touched_;
  std::vector<uint32_t> route_;
};

double time_scenario(const std::string& map_path, const std::string& scenario_path) {
  const MapData map = load_map(map_path, {});
  BoostAstar astar(map.grid);
  LineReader reader(scenario_path);
  double microseconds = 0;
  double queries = 0;
  while (const auto line = reader.next()) {
    if (!scenario_map_name(*line)) continue;
    const ScenarioRow row = parse_scenario_row(*line, map.grid);
    const Stopwatch clock;
    const double cost = astar.solve(row.start, row.goal);
    microseconds += clock.microseconds();
    ++queries;
    if (row.length && std::abs(cost - *row.length) > kPublishedTolerance)
      throw error_at(reader.place(), Code::kBadValue, "wrong cost");
  }
  return microseconds / queries;
}

}  // namespace
}  // namespace gridpath

int main(int count, char** words) try {
  if (count != 3) throw gridpath::Error(gridpath::Code::kBadValue, "usage: boost_astar MAP SCENARIO");
  fmt::print("{}\n", gridpath::time_scenario(words[1], words[2]));
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
