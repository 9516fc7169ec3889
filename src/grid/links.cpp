#include "grid/links.hpp"

#include <map>
#include <tuple>
#include <utility>

#include "support/sort.hpp"

namespace gridpath {

void Links::add(std::span<const Link> links, const Geometry& geometry) {
  index(links);
  note(links, geometry);
}

void Links::index(std::span<const Link> links) {
  if (links.empty()) return;
  const size_t first = links_.size();
  links_.insert(links_.end(), links.begin(), links.end());
  const bool grows = ends_.size() < 2 * links_.size();
  if (grows) ends_.assign(std::bit_ceil(2 * links_.size()), 0);
  shift_ = 26 - std::countr_zero(ends_.size());
  for (const Link& link : all().subspan(grows ? 0 : first)) {
    for (const Cell end : {link.from, link.to}) ends_[slot_of(end) / 64] |= uint64_t{1} << slot_of(end) % 64;
  }
  for (const bool backward : {false, true}) {
    std::vector<Arc>& arcs = arcs_[backward ? 1 : 0];
    const ptrdiff_t sorted = std::ssize(arcs);
    for (auto number = static_cast<uint32_t>(first); number < links_.size(); ++number) {
      const auto& [from, to, cost, both] = links_[number];
      if (both || !backward) arcs.push_back({from, to, number});
      if (both || backward) arcs.push_back({to, from, number});
    }
    sort_all(std::span(arcs).subspan(sorted), std::less(),
             [](const Arc& arc) { return std::pair(arc.here, arc.link); });
    std::ranges::inplace_merge(arcs, arcs.begin() + sorted, {}, &Arc::here);
  }
}

bool Links::has(const Link& link) const {
  const auto has_way = [&](Cell from, Cell to) {
    bool any = false;
    for (const Arc& arc : at(from, Flow::kForward)) {
      if (arc.there == to && cost(arc) != link.cost) return false;
      any = any || arc.there == to;
    }
    return any;
  };
  return has_way(link.from, link.to) && (!link.both || has_way(link.to, link.from));
}

void Links::set(std::span<const Link> links, const Geometry& geometry) {
  // New links are indexed together, at the end.
  std::vector<Link> added;
  std::map<std::pair<Cell, Cell>, size_t> added_by_ends;
  const auto reprice = [&](Cell from, Cell to, double cost) {
    const auto pending = added_by_ends.find({from, to});
    bool any = pending != added_by_ends.end();
    if (any) added[pending->second].cost = cost;
    for (const Arc& arc : at(from, Flow::kForward)) {
      if (arc.there == to) {
        links_[arc.link].cost = cost;
        any = true;
      }
    }
    return any;
  };
  for (const auto& [from, to, cost, both] : links) {
    const bool lacks_way_there = !reprice(from, to, cost);
    const bool lacks_way_back = both && !reprice(to, from, cost);
    if (lacks_way_there) added_by_ends[{from, to}] = added.size();
    if (lacks_way_back) added_by_ends[{to, from}] = added.size();
    if (lacks_way_there || lacks_way_back)
      added.push_back(lacks_way_there ? Link{from, to, cost, lacks_way_back} : Link{to, from, cost});
  }
  index(added);
  note(links, geometry);
}

std::span<const Links::Arc> Links::between(Cell first, Cell last, Flow flow) const {
  const std::vector<Arc>& arcs = arcs_[static_cast<size_t>(flow)];
  const auto begin = std::ranges::lower_bound(arcs, first, {}, &Arc::here);
  return {begin, std::ranges::upper_bound(begin, arcs.end(), last, {}, &Arc::here)};
}

void Links::note(std::span<const Link> links, const Geometry& geometry) {
  for (const Link& link : links) {
    has_been_open_ = has_been_open_ || link.cost < HUGE_VAL;
    dearest_ = std::max(dearest_, link.cost < HUGE_VAL ? link.cost : 0);
    // A new cost for one way may be that of a link which leads back too.
    mark_sides(link.from, link.to, geometry);
    mark_sides(link.to, link.from, geometry);
  }
}

void Links::mark_sides(Cell from, Cell to, const Geometry& geometry) {
  // Over the edges of a narrow map, two directions may lead to one cell.
  unsigned ways = 0;
  for (const Direction direction : DirectionsIn(geometry.directions()))
    ways |= geometry.neighbour(from, direction) == to ? bit(direction) : 0;
  bool is_linked = false;
  bool is_open = false;
  for (const Arc& arc : at(from, Flow::kForward)) {
    is_linked = is_linked || arc.there == to;
    is_open = is_open || (arc.there == to && cost(arc) < HUGE_VAL);
  }
  if (ways == 0 || !is_linked) return;
  sides_.resize(Grid::index(geometry.floors * geometry.rows, geometry.cols, geometry.cols) + 1);
  Sides& here = sides_[Grid::index(from.row(), from.col(), geometry.cols)];
  Sides& there = sides_[Grid::index(to.row(), to.col(), geometry.cols)];
  here.replaced |= ways;
  if (is_open == ((here.shut_out & ways) == 0)) return;
  here.shut_out ^= ways;
  there.shut_in ^= ways;
  shut_sides_ += is_open ? -1 : 1;
}

}  // namespace gridpath
