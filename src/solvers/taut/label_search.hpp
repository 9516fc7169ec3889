#pragma once

#include "solvers/ch/corners/hub_finder.hpp"
#include "solvers/taut/visibility_graph.hpp"

namespace gridpath {

/// The shortest line by the labels of the corners that its two ends see. Reading a label counts as an expansion.
class LabelSearch {
 public:
  explicit LabelSearch(const VisibilityGraph& graph)
      : graph_(graph), scanner_(graph.grid, graph.walls), hubs_(graph.labels()), seen_by_(graph.keys()) {}

  void solve(Corner start, std::span<const Corner> ends, const DistanceToEnds& distance, Solution& solution,
             Trace* trace);

 private:
  struct Seen {
    uint32_t key;
    /// Which of its side's ends sees it.
    uint16_t end;
    bool leads_on;
    double g;
    double h;
  };

  void look_from(size_t side, std::span<const Corner> ends);
  void estimate(Corner start, const DistanceToEnds& distance);
  void read_labels(Counts& counts, Trace* trace);
  void write_line(Corner start, std::span<const Corner> ends, Solution& solution);

  const VisibilityGraph& graph_;
  CornerScanner scanner_;
  HubFinder hubs_;
  // From the start, and from the ends. An access's node is its place among those seen.
  std::array<std::vector<Seen>, 2> seen_;
  std::array<std::vector<HubFinder::Access>, 2> accesses_;
  /// By key, a bit for each side. Clear between queries.
  std::vector<uint8_t> seen_by_;
  HubFinder::Meeting best_{};
  std::vector<Cell> corners_;
};

}  // namespace gridpath
