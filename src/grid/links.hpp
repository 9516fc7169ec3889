#pragma once

#include <span>
#include <vector>

#include "grid/rules.hpp"
#include "gridpath/layout.hpp"

namespace gridpath {

inline constexpr size_t kMostLinks = 1'000'000;

/// A map's links, open or shut, and the means to find those of a cell.
class Links {
 public:
  /// A link as it is walked from one of its ends.
  struct Arc {
    Cell here;
    Cell there;
    uint32_t link;
  };

  [[nodiscard]] bool empty() const { return links_.empty(); }
  [[nodiscard]] std::span<const Link> all() const { return links_; }
  [[nodiscard]] double cost(const Arc& arc) const { return links_[arc.link].cost; }

  /// Every way that a link can be taken.
  [[nodiscard]] std::span<const Arc> arcs() const { return arcs_[0]; }
  /// Those that lead from a cell, or, backward, to it.
  [[nodiscard]] std::span<const Arc> at(Cell cell, Flow flow) const {
    const uint32_t slot = slot_of(cell);
    if ((ends_[slot / 64] >> slot % 64 & 1) == 0) [[likely]] {
      return {};
    }
    return between(cell, cell, flow);
  }

  /// The same for the cells from `first` to `last`, row by row.
  [[nodiscard]] std::span<const Arc> between(Cell first, Cell last, Flow flow) const;
  /// At least the cost of any link that is open.
  [[nodiscard]] double dearest() const { return dearest_; }

  /// Whether `set` would change nothing.
  [[nodiscard]] bool has(const Link& link) const;

  void add(std::span<const Link> links);
  /// Gives each one's cost to the links that lead its way, or adds it where none does.
  void set(std::span<const Link> links);

 private:
  [[nodiscard]] uint32_t slot_of(Cell cell) const { return bits_of(cell) * 0x9E3779B1 >> shift_; }
  void note_costs(std::span<const Link> links);

  std::vector<Link> links_;
  /// By `Flow`, in the order of `here`.
  std::array<std::vector<Arc>, 2> arcs_;
  /// A bit for a hash of each end, which spares nearly every other cell the look-up.
  std::vector<uint64_t> ends_{0};
  int shift_ = 26;
  double dearest_ = 0;
};

}  // namespace gridpath
