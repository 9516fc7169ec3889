#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "search/rises.hpp"

namespace gridpath {

/// Orders the nodes of one f by their h, so that the one furthest along comes last; of equals, the oldest.
class DepthSort {
 public:
  /// The estimate is linear.
  template <class H>
  DepthSort(const H& estimate, Cell goal)
      : longer_(static_cast<float>(estimate(moved(goal, kEast)))),
        shorter_(static_cast<float>(estimate(moved(goal, kSouthEast)) - estimate(moved(goal, kEast)))),
        goal_(goal) {}

  /// Up to three positions past the end of `level` are used as scratch.
  ///
  /// Most levels are short, and counting the nodes that go before each one, four against four, takes few branches.
  void operator()(std::span<Position> level) const {
    if (level.size() > kShort) [[unlikely]] {
      return sort_long(level);
    }
    Position* const first = level.data();
    const auto size = static_cast<int32_t>(level.size());
    const int32_t blocks = (size + 3) / 4;
    std::array<Four, kShort / 4> ranks;   // NOLINT(*-member-init): only the first `blocks` are used.
    std::array<Block, kShort / 4> nodes;  // NOLINT(*-member-init)
    for (int32_t block = 0; block < blocks; ++block) {
      for (int32_t at = 0; at < 4; ++at) nodes[block][at] = first[4 * block + at];
      // What lies past the end ranks -1, and so stays there.
      ranks[block] = rank(nodes[block]) | (kInBlock + 4 * block >= size);
    }
    for (int32_t block = 0; block < blocks; ++block) {
      // A comparison gives -1 where it holds.
      const Four these = ranks[block];
      Four places = -(equals_later<1>(these) + equals_later<2>(these) + equals_later<3>(these));
      for (int32_t other = 0; other < blocks; ++other) {
        const Four bar = these - static_cast<int32_t>(other > block);
        const Four those = ranks[other];
        places -= (those > bar) + (turned<1>(those) > bar) + (turned<2>(those) > bar) + (turned<3>(those) > bar);
      }
      for (int32_t at = 0; at < 4; ++at) first[places[at]] = nodes[block][at];
    }
  }

 private:
  using Four = int32_t __attribute__((vector_size(16)));
  using FourReals = float __attribute__((vector_size(16)));
  using Block = std::array<Position, 4>;

  static constexpr size_t kShort = 256;
  static constexpr Four kInBlock{0, 1, 2, 3};

  /// The bits of h as a float, which order as h does.
  [[nodiscard]] Four rank(const Block& nodes) const {
    const auto bits = [&](size_t at) { return static_cast<int32_t>(nodes[at] >> 32); };
    const auto distance = [](Four gap) {
      return std::bit_cast<FourReals>(std::bit_cast<Four>(__builtin_convertvector(gap, FourReals)) & INT32_MAX);
    };
    const Four cells{bits(0), bits(1), bits(2), bits(3)};
    const FourReals rows = distance((cells >> 16 & 0xFFFF) - goal_.row());
    const FourReals cols = distance((cells & 0xFFFF) - goal_.col());
    return std::bit_cast<Four>((rows > cols ? rows : cols) * longer_ + (rows < cols ? rows : cols) * shorter_);
  }

  template <int kBy>
  static Four turned(Four four) {
    return Four{four[kBy], four[(kBy + 1) % 4], four[(kBy + 2) % 4], four[(kBy + 3) % 4]};
  }

  template <int kBy>
  static Four equals_later(Four four) {
    return (turned<kBy>(four) == four) & (kInBlock + kBy < 4);
  }

  void sort_long(std::span<Position> level) const;

  float longer_;
  float shorter_;
  Cell goal_;
};

}  // namespace gridpath
