#include <numeric>

#include "search/astar.hpp"
#include "search/open_lists.hpp"
#include "solvers/ch/directed/hierarchy.hpp"

#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

using CoreArc = DirectedHierarchy::CoreArc;

/// The core as a graph for `astar` that has no goal.
class CoreFlood {
 public:
  using Cost = double;

  CoreFlood(std::span<const uint32_t> first_arc, std::span<const CoreArc> arcs)
      : first_arc_(first_arc), arcs_(arcs), nodes_(first_arc.size()) {}

  void run(std::span<const Root<double>> roots) {
    nodes_.reset();

    open_.reset(Ties::kFifo);
    astar(*this, roots, nodes_, open_);
  }
  /// `kNoWay` if there is none.
  [[nodiscard]] double distance(uint32_t node) const {
    return nodes_.is_closed(Node{node}) ? nodes_.g(Node{node}) : kNoWay;
  }

  template <class Visit>
  void for_each_successor(Node node, Visit visit) const {
    for (uint32_t at = first_arc_[number_of(node)]; at < first_arc_[number_of(node) + 1]; ++at)
      visit(Node{arcs_[at].to}, arcs_[at].length());
  }
  static double estimate(Node /*node*/) { return 0; }
  static bool is_goal(Node /*node*/) { return false; }

 private:
  std::span<const uint32_t> first_arc_;
  std::span<const CoreArc> arcs_;
  NodeTable<double> nodes_;
  HeapQueue open_;
};

struct ReversedCore {
  explicit ReversedCore(const DirectedHierarchy& hierarchy)
      : first_arc(hierarchy.first_core_arc.size()), arcs(hierarchy.core_arcs.size()) {
    for (const CoreArc& arc : hierarchy.core_arcs) ++first_arc[arc.to];
    std::partial_sum(first_arc.begin(), first_arc.end(), first_arc.begin());
    for (uint32_t node = 0; node + 1 < first_arc.size(); ++node) {
      for (const CoreArc& arc : hierarchy.core_arcs_of(node)) arcs[--first_arc[arc.to]] = {arc.length_bits, node};
    }
  }

  std::vector<uint32_t> first_arc;
  std::vector<CoreArc> arcs;
};

/// The nodes of each part of the core that no arc joins to the rest.
std::vector<std::vector<uint32_t>> parts_of_core(std::span<const CoreFlood> both_ways, size_t size) {
  std::vector<std::vector<uint32_t>> parts;
  std::vector<bool> met(size);
  const auto meet = [&](Node node, double /*length*/) {
    if (!met[number_of(node)]) parts.back().push_back(number_of(node));
    met[number_of(node)] = true;
  };
  for (uint32_t seed = 0; seed < size; ++seed) {
    if (met[seed]) continue;
    parts.emplace_back();
    meet(Node{seed}, 0);
    for (size_t done = 0; done < parts.back().size();) {
      const Node node{parts.back()[done++]};
      for (const CoreFlood& flood : both_ways) flood.for_each_successor(node, meet);
    }
  }
  return parts;
}

}  // namespace

/// Each landmark is the node furthest from those before it. Every part of the core has its own, in the same entries.
void measure_core(DirectedHierarchy& hierarchy, const Preparation& preparation) {
  const size_t size = hierarchy.first_core_arc.size() - 1;
  const ReversedCore reversed(hierarchy);
  std::array floods{CoreFlood(hierarchy.first_core_arc, hierarchy.core_arcs),
                    CoreFlood(reversed.first_arc, reversed.arcs)};
  const auto parts = parts_of_core(floods, size);
  std::vector<double> gaps(size, kNoWay);
  ThreadPool pool(std::min(2U, preparation.threads));
  const auto flood_from_furthest = [&] {
    preparation.progress(1);
    std::vector<Root<double>> roots;
    roots.reserve(parts.size());
    for (const auto& part : parts)
      roots.push_back({Node{std::ranges::max(part, {}, [&](uint32_t node) { return gaps[node]; })}});
    pool.for_each(2, [&](size_t way, unsigned /*worker*/) { floods[way].run(roots); });
  };
  const auto round_trip = [&](uint32_t node) { return floods[kOut].distance(node) + floods[kIn].distance(node); };

  // The first flood only finds the rim and the scale. Distances past that scale are cut short, which keeps them bounds.
  flood_from_furthest();
  double longest = 0;
  for (uint32_t node = 0; node < size; ++node) {
    gaps[node] = round_trip(node);
    if (gaps[node] < kNoWay) longest = std::max(longest, gaps[node]);
  }
  // Where lengths are whole numbers, exact bounds keep ties exact.
  const bool whole = std::ranges::all_of(hierarchy.core_arcs,
                                         [](const CoreArc& arc) { return arc.length() == std::floor(arc.length()); });
  const bool exact = whole && longest <= DirectedHierarchy::kFarthest;
  const double unit = exact ? 1 : std::max(longest / DirectedHierarchy::kFarthest, std::numeric_limits<double>::min());
  const auto bounds = std::make_shared<ZeroedArray<DirectedHierarchy::Bounds>>(size);
  bounds->expect_dense_use();
  for (size_t landmark = 0; landmark < DirectedHierarchy::kLandmarks; ++landmark) {
    flood_from_furthest();
    for (uint32_t node = 0; node < size; ++node) {
      const auto units = [&](Way way) {
        return static_cast<int32_t>(std::min<double>(floods[way].distance(node) / unit, DirectedHierarchy::kFarthest));
      };
      (*bounds)[node].entries[2 * landmark] = units(kIn);
      (*bounds)[node].entries[2 * landmark + 1] = -units(kOut);
      gaps[node] = landmark == 0 ? round_trip(node) : std::min(gaps[node], round_trip(node));
    }
  }
  hierarchy.bounds = {{bounds->data(), size}, bounds};
  hierarchy.scale = Table(std::vector{std::bit_cast<uint64_t>(unit), static_cast<uint64_t>(!exact)});
}

}  // namespace gridpath
