#include "solvers/taut/label_search.hpp"

namespace gridpath {

void LabelSearch::solve(Corner start, std::span<const Corner> ends, const DistanceToEnds& distance, Solution& solution,
                        Trace* trace) {
  const Corner* in_sight = nullptr;
  double shortest = HUGE_VAL;
  for (const Corner& end : ends) {
    const double length = length_between(start.vertex(), end.vertex());
    if (length < shortest && is_clear(graph_.grid, start, end)) std::tie(in_sight, shortest) = std::pair(&end, length);
  }

  best_ = {in_sight == nullptr ? UINT64_MAX : VisibilityGraph::whole(shortest), {}, {}};
  if (shortest > distance(start.vertex())) {
    look_from(0, {&start, 1});
    look_from(1, ends);
    estimate(start, distance);
    read_labels(solution.counts, trace);
  }

  if (best_.entries[0] != nullptr) {
    write_line(start, ends, solution);
  } else if (in_sight != nullptr) {
    LineWriter(graph_.grid, start, 0, solution).end_at(*in_sight);
  }
  solution.ending = solution.line.empty() ? Ending::kExhausted : Ending::kFound;
}

void LabelSearch::look_from(size_t side, std::span<const Corner> ends) {
  seen_[side].clear();
  for (size_t end = 0; end < ends.size(); ++end) {
    const Vertex from = ends[end].vertex();
    const std::span corners = scanner_.around(ends[end]);
    seen_[side].resize(seen_[side].size() + corners.size());
    Seen* seen = seen_[side].data() + seen_[side].size() - corners.size();
    for (const Corner corner : corners) {
      const uint32_t key = graph_.key_of(corner);
      seen_by_[key] |= 1 << side;
      *seen++ = {key, static_cast<uint16_t>(end), graph_.leads_on(Cone::after(from, corner), key),
                 length_between(from, corner.vertex()), 0};
    }
  }
}

/// A corner that leads to no other is of use only if both sides see it.
void LabelSearch::estimate(Corner start, const DistanceToEnds& distance) {
  for (std::vector<Seen>& side : seen_) {
    size_t kept = 0;
    for (const Seen seen : side) {
      const bool is_kept = std::max<int>(seen.leads_on ? 3 : 0, seen_by_[seen.key]) == 3;
      seen_by_[seen.key] *= is_kept ? 1 : 0;
      side[kept] = seen;
      kept += is_kept ? 1 : 0;
    }
    side.resize(kept);
  }
  std::array<BoundToEnds, 2> bounds;
  for (size_t side = 0; side < 2; ++side) {
    for (const Seen& seen : seen_[side]) bounds[side].add(graph_.distances(seen.key), seen.g);
  }
  for (size_t side = 0; side < 2; ++side) {
    for (Seen& seen : seen_[side]) {
      seen_by_[seen.key] = 0;
      const Vertex at = graph_.corner(seen.key).vertex();
      seen.h = std::max(side == 0 ? distance(at) : length_between(at, start.vertex()),
                        bounds[1 - side].from(graph_.distances(seen.key)));
    }
  }
}

/// First those of each side's most promising corner. The line that they give rules out most of the others.
void LabelSearch::read_labels(Counts& counts, Trace* trace) {
  if (seen_[0].empty() || seen_[1].empty()) return;
  const Hierarchy& hierarchy = graph_.hierarchy();
  const auto read = [&](size_t side, uint32_t at) {
    const auto [key, end, leads_on, g, h] = seen_[side][at];
    if (VisibilityGraph::whole(g + h) >= best_.length) return;
    const auto label = graph_.labels().of(hierarchy.from_top(hierarchy.rank_of_corner[key]));
    for (size_t ahead = 0; ahead < 32; ahead += 8) __builtin_prefetch(label.data() + ahead);
    append(accesses_[side], {label, VisibilityGraph::whole(g), 0, Node{at}});
    counts.max_open = counts.generated = ++counts.expanded;
    if (trace == nullptr) return;
    const Trace::Scores scores{g * graph_.grid.cheapest(), h * graph_.grid.cheapest()};
    trace->add_opening(graph_.corner(key).cell, scores);
    trace->add_expansion(graph_.corner(key).cell, scores);
  };
  for (size_t side = 0; side < 2; ++side) {
    accesses_[side].clear();
    std::iter_swap(seen_[side].begin(),
                   std::ranges::min_element(seen_[side], {}, [](const Seen& seen) { return seen.g + seen.h; }));
    read(side, 0);
  }
  best_ = hubs_.meet(accesses_[0], accesses_[1], best_.length).value_or(best_);
  const uint64_t before = counts.expanded;
  for (size_t side = 0; side < 2; ++side) {
    for (uint32_t at = 1; at < seen_[side].size(); ++at) read(side, at);
  }
  if (counts.expanded > before) best_ = hubs_.meet(accesses_[0], accesses_[1], best_.length).value_or(best_);
}

void LabelSearch::write_line(Corner start, std::span<const Corner> ends, Solution& solution) {
  const auto seen = [&](size_t side) { return seen_[side][number_of(best_.nodes[side])]; };
  corners_.assign(1, graph_.corner(seen(0).key).cell_below());
  graph_.labels().unpack(best_.entries[0], graph_.hierarchy(), corners_);
  const ptrdiff_t climbed = std::ssize(corners_);
  corners_.push_back(graph_.corner(seen(1).key).cell_below());
  graph_.labels().unpack(best_.entries[1], graph_.hierarchy(), corners_);
  std::reverse(corners_.begin() + climbed, corners_.end());

  LineWriter writer(graph_.grid, start, corners_.size(), solution);
  for (const Cell cell : corners_) writer.add(Vertex::of(cell, kNorthWest));
  writer.end_at(ends[seen(1).end]);
}

}  // namespace gridpath
