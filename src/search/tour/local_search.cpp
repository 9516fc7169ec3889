// Iterated local search. Two kinds of move make an order cheaper: turning a stretch round (2-opt), and swapping two
// stretches that follow each other, which keeps their directions. When neither helps, a few nearby stretches are
// shuffled and the moves are tried again, and the result is kept unless it is worse (Martin, Otto and Felten, 1991).

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "search/tour/tour.hpp"
#include "support/interruption.hpp"
#include "support/random.hpp"
#include "support/sort.hpp"

namespace gridpath {
namespace {

class LocalSearch {
 public:
  LocalSearch(const TourCosts& costs, std::span<const size_t> order)
      : costs_(costs),
        places_(order.size() + 1),
        position_(places_),
        is_waiting_(places_),
        forward_(places_ + 1),
        backward_(places_ + 1) {
    // No order with a missing route is ever kept, and so one need only cost more than the first.
    endless_ = 2 * costs.of(order);
    for (size_t place = 0; place < places_; ++place) {
      after_.push_back(nearest([&](size_t other) { return cost(place, other); }, place));
      before_.push_back(nearest([&](size_t other) { return cost(other, place); }, place));
      wake(place);
    }
    tour_.assign(order.begin(), order.end());
    tour_.insert(tour_.begin(), 0);
    tour_.push_back(0);
    index(0);
  }

  std::vector<size_t> run() {
    // A kick takes time in proportion to the stops, so beyond some hundreds their work is what is limited.
    const size_t kicks = places_ < 4 ? 0 : std::min({100 * places_, size_t{8000}, 8'000'000 / places_});
    descend();
    std::vector<size_t> best = tour_;
    double least = forward_.back();
    for (size_t round = 0; round < kicks; ++round) {
      Interruption::poll_at(round * 64);
      kick();
      descend();
      if (forward_.back() <= least) {
        best = tour_;
        least = forward_.back();
      } else {
        const size_t first = std::ranges::mismatch(tour_, best).in1 - tour_.begin();
        tour_ = best;
        index(first);
      }
    }
    return {best.begin() + 1, best.end() - 1};
  }

 private:
  static constexpr size_t kNeighbours = 8;

  [[nodiscard]] double cost(size_t from, size_t to) const { return std::min(costs_(from, to), endless_); }
  /// Between the places at two positions.
  [[nodiscard]] double leg(size_t from, size_t to) const { return cost(tour_[from], tour_[to]); }
  /// Place 0 is at both ends of the tour.
  [[nodiscard]] size_t arrival_at(size_t place) const { return place == 0 ? places_ : position_[place]; }
  [[nodiscard]] bool is_gain(double saving) const { return saving > endless_ * 1e-10; }

  template <class Distance>
  [[nodiscard]] std::vector<size_t> nearest(Distance distance, size_t place) const {
    std::vector<size_t> others(places_);
    std::iota(others.begin(), others.end(), 0);
    std::erase(others, place);
    const auto end = others.begin() + static_cast<ptrdiff_t>(std::min(kNeighbours, others.size()));
    std::ranges::partial_sort(others, end, {}, [&](size_t other) { return std::pair(distance(other), other); });
    return {others.begin(), end};
  }

  /// Brings the positions and the sums up to date, from the first that has changed.
  void index(size_t first) {
    for (size_t at = std::max<size_t>(first, 1); at <= places_; ++at) {
      position_[tour_[at]] = at % places_;
      forward_[at] = forward_[at - 1] + leg(at - 1, at);
      backward_[at] = backward_[at - 1] + leg(at, at - 1);
    }
  }

  void wake(size_t place) {
    if (std::exchange(is_waiting_[place], 1) == 0) waiting_.push_back(place);
  }

  void wake_around(std::initializer_list<size_t> cuts) {
    for (const size_t cut : cuts) wake(tour_[cut]), wake(tour_[cut + 1]);
  }

  auto at(size_t position) { return tour_.begin() + static_cast<ptrdiff_t>(position); }

  // A cut is after a position.

  bool try_reversal(size_t one, size_t other) {
    const auto [first, last] = std::minmax(one, other);
    if (last >= places_ || last < first + 2) return false;
    const double turning = backward_[last] - backward_[first + 1] - forward_[last] + forward_[first + 1];
    if (!is_gain(leg(first, first + 1) + leg(last, last + 1) - leg(first, last) - leg(first + 1, last + 1) - turning))
      return false;
    wake_around({first, last});
    std::reverse(at(first + 1), at(last + 1));
    index(first);
    return true;
  }

  void swap_stretches(std::array<size_t, 3> cuts) {
    sort_all(cuts);
    wake_around({cuts[0], cuts[1], cuts[2]});
    std::rotate(at(cuts[0] + 1), at(cuts[1] + 1), at(cuts[2] + 1));
    index(cuts[0]);
  }

  /// Each of three cuts, in their order round the tour, goes on where the next one did.
  bool try_swaps(size_t first) {
    const auto ahead = [&](size_t cut) { return cut > first ? cut - first : cut + places_ - first; };
    for (const size_t next : after_[tour_[first]]) {
      const size_t second = arrival_at(next) - 1;
      const double saving = leg(first, first + 1) - leg(first, second + 1);
      if (saving <= 0) break;
      for (const size_t last : after_[tour_[second]]) {
        const size_t third = arrival_at(last) - 1;
        const double more = saving + leg(second, second + 1) - leg(second, third + 1);
        if (more <= 0) break;
        if (third == first || ahead(third) <= ahead(second) ||
            !is_gain(more + leg(third, third + 1) - leg(third, first + 1)))
          continue;
        swap_stretches({first, second, third});
        return true;
      }
    }
    return false;
  }

  bool improve_at(size_t place) {
    const size_t leaving = position_[place];
    const size_t arriving = arrival_at(place);
    return std::ranges::any_of(after_[place], [&](size_t other) { return try_reversal(leaving, position_[other]); }) ||
           std::ranges::any_of(before_[place],
                               [&](size_t other) { return try_reversal(arriving - 1, arrival_at(other) - 1); }) ||
           try_swaps(leaving);
  }

  void descend() {
    while (!waiting_.empty()) {
      const size_t place = waiting_.back();
      waiting_.pop_back();
      is_waiting_[place] = 0;
      if (improve_at(place)) wake(place);
    }
  }

  /// Puts three stretches in the opposite order, which no one move undoes.
  void kick() {
    constexpr int kLongestStretch = 30;
    const int longest = std::min(kLongestStretch, static_cast<int>(places_ - 1) / 3);
    std::array<size_t, 4> cuts{};
    for (size_t cut = 1; cut < cuts.size(); ++cut) cuts[cut] = cuts[cut - 1] + random_.between(1, longest);
    const size_t first = random_.below(static_cast<int>(places_ - cuts.back()));
    for (size_t& cut : cuts) cut += first;
    wake_around({cuts[0], cuts[1], cuts[2], cuts[3]});
    for (size_t cut = 1; cut < cuts.size(); ++cut) std::reverse(at(cuts[cut - 1] + 1), at(cuts[cut] + 1));
    std::reverse(at(cuts.front() + 1), at(cuts.back() + 1));
    index(first);
  }

  const TourCosts& costs_;
  size_t places_;
  double endless_;
  /// By place, the nearest to go to and to come from.
  std::vector<std::vector<size_t>> after_;
  std::vector<std::vector<size_t>> before_;
  std::vector<size_t> tour_;
  std::vector<size_t> position_;
  /// The places around which a move may help.
  std::vector<size_t> waiting_;
  std::vector<uint8_t> is_waiting_;
  /// The cost up to each position, and of that way walked back.
  std::vector<double> forward_;
  std::vector<double> backward_;
  Random random_{1};
};

}  // namespace

std::vector<size_t> improve_order(const TourCosts& costs, std::span<const size_t> order) {
  return LocalSearch(costs, order).run();
}

}  // namespace gridpath
