// Held and Karp's bound (1970). A route through the stops is a tree over them, with one edge from the start and one to
// the end, so the cheapest such tree costs no more. Tolls for leaving a stop and for arriving change every route's cost
// alike, as each does both once, but they can make the cheapest tree dearer. They are raised where it does so too
// often.

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "search/tour/tour.hpp"
#include "support/interruption.hpp"

namespace gridpath {
namespace {

class TreeBound {
 public:
  explicit TreeBound(const TourCosts& costs)
      : costs_(costs), places_(costs.stops() + 1), into_(places_ * places_), tolls_(places_), uses_(places_) {
    for (size_t at = 0; at < into_.size(); ++at) {
      const size_t to = at / places_;
      const size_t from = at % places_;
      into_[at] = costs(from, to);
      is_lopsided_ = is_lopsided_ || (from > 0 && to > 0 && costs(from, to) > costs(to, from) * (1 + 1e-9));
    }
  }

  /// A stop's two tolls at first move together, which is all that costs that are alike both ways can use.
  double raise(double known) {
    raise(known, true);
    if (is_lopsided_) raise(known, false);
    return std::min(best_, known);
  }

 private:
  /// For leaving, and for arriving.
  using Both = std::array<double, 2>;

  void raise(double known, bool together) {
    constexpr size_t kMostWork = 60'000'000;
    const size_t rounds = std::clamp<size_t>(kMostWork / (places_ * places_), 20, 400);
    for (size_t round = 0; round < rounds; ++round) {
      Interruption::poll();
      best_ = std::max(best_, cheapest_tree());
      double misfit = 0;
      for (auto& [leaving, arriving] : std::span(uses_).subspan(1)) {
        if (together) leaving = arriving = (leaving + arriving) / 2;
        misfit += (leaving - 1) * (leaving - 1) + (arriving - 1) * (arriving - 1);
      }
      if (misfit == 0 || best_ >= known) return;
      const double stride = 2 * std::exp(std::log(0.01) * static_cast<double>(round) / static_cast<double>(rounds)) *
                            (known - best_) / misfit;
      for (size_t stop = 1; stop < places_; ++stop) {
        for (const size_t way : {0, 1}) tolls_[stop][way] += stride * (uses_[stop][way] - 1);
      }
    }
  }

  [[nodiscard]] double price(size_t from, size_t to) const {
    return costs_(from, to) + tolls_[from][0] + tolls_[to][1];
  }

  double take(size_t from, size_t to) {
    ++uses_[from][0];
    ++uses_[to][1];
    return price(from, to);
  }

  /// Prim's algorithm, with each edge taken the cheaper way. Returns the tree's cost less the tolls.
  double cheapest_tree() {
    std::vector<size_t> outside(costs_.stops());
    std::iota(outside.begin(), outside.end(), 1);
    std::ranges::fill(uses_, Both{});
    double sum = take(0, std::ranges::min(outside, {}, [&](size_t stop) { return price(0, stop); })) +
                 take(std::ranges::min(outside, {}, [&](size_t stop) { return price(stop, 0); }), 0);
    for (const auto [leaving, arriving] : tolls_) sum -= leaving + arriving;
    std::vector<std::pair<double, size_t>> nearest(places_, {HUGE_VAL, 0});
    for (size_t added = outside.size() - 1; outside.size() > 1;) {
      const size_t latest = std::exchange(outside[added], outside.back());
      outside.pop_back();
      added = 0;
      for (size_t at = 0; at < outside.size(); ++at) {
        const size_t stop = outside[at];
        const double least =
            std::min(price(latest, stop), into_[latest * places_ + stop] + tolls_[stop][0] + tolls_[latest][1]);
        if (least < nearest[stop].first) nearest[stop] = {least, latest};
        if (nearest[stop].first < nearest[outside[added]].first) added = at;
      }
      const size_t stop = outside[added];
      const size_t other = nearest[stop].second;
      sum += price(stop, other) < price(other, stop) ? take(stop, other) : take(other, stop);
    }
    return sum;
  }

  const TourCosts& costs_;
  size_t places_;
  /// The costs by column.
  std::vector<double> into_;
  bool is_lopsided_ = false;
  std::vector<Both> tolls_;
  std::vector<Both> uses_;
  double best_ = 0;
};

}  // namespace

double bound_tour(const TourCosts& costs, double known) { return TreeBound(costs).raise(known); }

}  // namespace gridpath
