#pragma once

// A contraction hierarchy (Geisberger and others, 2008) for any directed graph. Nodes are taken out, least important
// first, with a shortcut wherever that would lengthen a shortest path. Each round takes the nodes that are less
// important than all their neighbours, so threads can share it, and the result does not depend on how many they are.

#include <cmath>
#include <numeric>

#include "solvers/ch/witness_search.hpp"
#include "solvers/path_solver.hpp"
#include "support/sort.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {

template <ContractibleGraph G>
class Contraction {
 public:
  using Arc = typename G::Arc;

  Contraction(const G& whole, const Preparation& preparation)
      : whole_(whole),
        progress_(preparation.progress),
        graph_(whole.size()),
        ranks_(whole.size(), kAbsent),
        standings_(whole.size()),
        remaining_(whole.size()),
        pool_(preparation.threads) {
    std::iota(remaining_.begin(), remaining_.end(), 0);
    for (unsigned worker = 0; worker < pool_.workers(); ++worker)
      workers_.push_back(std::make_unique<Worker>(WitnessSearch<G>(whole, graph_, ranks_)));
    pool_.for_each(graph_.blocks(), [&](size_t block, unsigned worker) {
      if (worker == 0) progress_(0);
      graph_.rewrite(block, workers_[worker]->arcs,
                     [&](uint32_t node, std::vector<Arc>& arcs) { whole.list_arcs(node, arcs); });
    });
  }

  /// Calls `keep(node, arcs)` as each node leaves the graph; its arcs lead to nodes that leave later. Stops early
  /// once `is_too_dense(nodes, arcs)` holds of what is left, and returns that core.
  template <class Keep, class IsTooDense>
  std::span<const uint32_t> run(IsTooDense is_too_dense, Keep keep) {
    constexpr size_t kMostAtOnce = 2048;
    const auto log_of = [](size_t count) { return std::log(static_cast<double>(count + 1)); };
    for (refresh(); !remaining_.empty() && !is_too_dense(remaining_.size(), count_arcs()); refresh()) {
      // The last few nodes have most of the arcs, so the share of nodes alone would run far ahead.
      const double share = 1 - log_of(remaining_.size()) / log_of(graph_.size());
      std::vector<uint32_t> leaving;
      std::ranges::copy_if(remaining_, std::back_inserter(leaving),
                           [&](uint32_t node) { return is_least_important(node); });
      for (size_t first = 0; first < leaving.size(); first += kMostAtOnce) {
        progress_(share);
        const auto some = std::span(leaving).subspan(first, std::min(kMostAtOnce, leaving.size() - first));
        for (const uint32_t node : some) {
          ranks_[node] = next_rank_++;
          keep(node, arcs(node));
        }
        remove(some);
      }
      std::erase_if(remaining_, [&](uint32_t node) { return ranks_[node] != kAbsent; });
    }
    return remaining_;
  }

  [[nodiscard]] std::span<const Arc> arcs(uint32_t node) const { return graph_.arcs(node); }

 private:
  struct Standing {
    float importance = 0;
    /// How many levels of contracted nodes lie below.
    uint16_t depth = 0;
    bool changed = true;
  };

  struct alignas(64) Worker {
    explicit Worker(WitnessSearch<G> own) : search(std::move(own)) {}
    WitnessSearch<G> search;
    std::vector<Arc> arcs;
    /// Arcs that two others beat or equal, by their ends.
    std::vector<std::pair<uint32_t, uint32_t>> needless;
  };

  /// Calls `work(item, worker, the number of the item's share)`.
  template <class Work>
  void share_out(size_t count, Work work) {
    const size_t size = 1 + count / kShares;
    pool_.for_each((count + size - 1) / size, [&](size_t share, unsigned worker) {
      for (size_t at = share * size; at < std::min(count, (share + 1) * size); ++at) work(at, *workers_[worker], share);
    });
  }

  [[nodiscard]] size_t count_arcs() const {
    return std::transform_reduce(remaining_.begin(), remaining_.end(), size_t{0}, std::plus(),
                                 [&](uint32_t node) { return arcs(node).size(); });
  }

  /// Weighs and sorts the nodes whose arcs have changed.
  void refresh() {
    std::vector<uint32_t> nodes;
    std::ranges::copy_if(remaining_, std::back_inserter(nodes),
                         [&](uint32_t node) { return standings_[node].changed; });
    share_out(nodes.size(), [&](size_t at, Worker& worker, size_t /*share*/) { weigh(nodes[at], worker); });
    if constexpr (!Arc::kSymmetric) drop_needless_arcs(nodes);
    share_out(nodes.size(), [&](size_t at, Worker& /*worker*/, size_t /*share*/) {
      sort_all(graph_.arcs(nodes[at]), [](const Arc& one, const Arc& other) {
        return one.out() != other.out() ? one.out() < other.out() : one.to < other.to;
      });
      standings_[nodes[at]].changed = false;
    });
  }

  /// By how many pairs of its neighbours have no arc as short as the way through it, and by its depth.
  void weigh(uint32_t node, Worker& worker) {
    const std::span around = arcs(node);
    const auto degree = static_cast<double>(around.size());
    // Counting pairs takes the square of the degree, and among crowded nodes the degree alone orders as well.
    const double growth = around.size() > G::kCrowded
                              ? degree / 8
                              : static_cast<double>(count_unjoined_pairs(node, worker)) / 2 / (degree + 1);
    standings_[node].importance = static_cast<float>(growth + G::kDepthWeight * standings_[node].depth);
  }

  /// Each pair counts once for each way. Needless arcs are noted meanwhile.
  ptrdiff_t count_unjoined_pairs(uint32_t node, Worker& worker) const {
    const std::span around = arcs(node);
    worker.search.surround(around);
    ptrdiff_t pairs = 0;
    for (const Arc& near : around) {
      const auto is_onward = whole_.onward(node, near);
      const auto is_pair = [&](const Arc& far) { return near.in() + far.out() < kNoWay && is_onward(far); };
      pairs += std::ranges::count_if(around, is_pair) - (is_pair(near) ? 1 : 0);
      worker.search.for_each_triangle(around, near, [&](const Arc& between, const Arc& far) {
        // Which pairs are joined is as good as random, so they are counted without a branch.
        const int joined = between.out() <= near.in() + far.out() ? 1 : 0;
        pairs -= joined * (is_pair(far) ? 1 : 0);
        // Both parts must be shorter than the whole, even where one is lost in the rounding of their sum.
        if (!Arc::kSymmetric && near.out() + between.out() <= far.out() && far.out() < kNoWay &&
            std::max(near.out(), between.out()) < far.out()) {
          if (worker.needless.empty() || worker.needless.back() != std::pair(node, far.to))
            worker.needless.emplace_back(node, far.to);
        }
      });
    }
    return pairs;
  }

  /// Adds the nodes that this touches to `changed`.
  void drop_needless_arcs(std::vector<uint32_t>& changed) {
    const auto drop = [&](uint32_t node, uint32_t other, bool outward) {
      for (Arc& arc : graph_.arcs(node)) {
        if (arc.to == other) arc.close(outward);
      }
      graph_.erase_if(node, [](const Arc& arc) { return arc.out() == kNoWay && arc.in() == kNoWay; });
      if (!std::exchange(standings_[node].changed, true)) changed.push_back(node);
    };
    for (const auto& worker : workers_) {
      for (const auto& [from, to] : std::exchange(worker->needless, {})) {
        drop(from, to, true);
        drop(to, from, false);
      }
    }
  }

  [[nodiscard]] bool is_least_important(uint32_t node) const {
    // No two are equal, as the numbers are scrambled one to one.
    const auto order = [&](uint32_t number) {
      return std::pair(standings_[number].importance, uint32_t{number * 0x9E3779B1});
    };
    return std::ranges::all_of(arcs(node), [&](const Arc& arc) { return order(node) < order(arc.to); });
  }

  void remove(std::span<const uint32_t> nodes) {
    std::vector<std::pair<uint32_t, uint32_t>> sources;
    std::vector<uint32_t> blocks;
    for (const uint32_t node : nodes) {
      blocks.push_back(node / kBlock);
      for (uint32_t source = 0; const Arc& arc : arcs(node)) {
        sources.emplace_back(node, source++);
        blocks.push_back(arc.to / kBlock);
        Standing& standing = standings_[arc.to];
        standing.depth = std::max<uint16_t>(standing.depth, standings_[node].depth + 1);
        standing.changed = true;
      }
    }
    std::array<std::vector<ArcFrom<Arc>>, kShares> found;
    share_out(sources.size(), [&](size_t at, Worker& worker, size_t share) {
      worker.search.find_shortcuts(sources[at].first, sources[at].second, found[share]);
    });
    std::vector<ArcFrom<Arc>> added;
    for (auto& shortcuts : found) {
      for (const auto& [from, arc] : std::exchange(shortcuts, {}))
        added.insert(added.end(), {{from, arc}, {arc.to, arc.reversed(from)}});
    }
    std::ranges::stable_sort(added, {}, &ArcFrom<Arc>::from);
    sort_all(blocks);
    blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
    pool_.for_each(blocks.size(),
                   [&](size_t at, unsigned worker) { rewrite(blocks[at], added, workers_[worker]->arcs); });
  }

  void rewrite(uint32_t block, std::span<const ArcFrom<Arc>> added, std::vector<Arc>& scratch) {
    auto next = std::ranges::lower_bound(added, block * kBlock, {}, &ArcFrom<Arc>::from);
    graph_.rewrite(block, scratch, [&](uint32_t node, std::vector<Arc>& written) {
      if (ranks_[node] != kAbsent) return;
      const ptrdiff_t first = std::ssize(written);
      std::ranges::copy_if(arcs(node), std::back_inserter(written),
                           [&](const Arc& arc) { return ranks_[arc.to] == kAbsent; });
      for (; next != added.end() && next->from == node; ++next) {
        const auto known = std::find_if(written.begin() + first, written.end(),
                                        [to = next->arc.to](const Arc& arc) { return arc.to == to; });
        known == written.end() ? written.push_back(next->arc) : known->take_if_shorter(next->arc);
      }
    });
  }

  static constexpr size_t kShares = 64;
  static constexpr uint32_t kBlock = ShrinkingGraph<Arc>::kBlock;

  const G& whole_;
  const std::function<void(double)>& progress_;
  ShrinkingGraph<Arc> graph_;
  /// `kAbsent` until a node leaves.
  std::vector<uint32_t> ranks_;
  uint32_t next_rank_ = 0;
  std::vector<Standing> standings_;
  std::vector<uint32_t> remaining_;
  ThreadPool pool_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace gridpath
