#pragma once

#include <span>
#include <vector>

#include "grid/geometry.hpp"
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

  /// What links between neighbours do to the steps at a cell, as masks of `bit(direction)`.
  struct Sides {
    /// The steps out of it whose place a link has taken.
    uint8_t replaced;
    /// The steps out of it, and into it, whose links are all shut.
    uint8_t shut_out;
    uint8_t shut_in;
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
  /// By `Grid::index`. Null unless some link joins neighbours.
  [[nodiscard]] const Sides* sides() const { return sides_.empty() ? nullptr : sides_.data(); }
  /// Whether any link between neighbours is shut.
  [[nodiscard]] bool has_thin_walls() const { return shut_sides_ > 0; }
  /// At least the cost of any link that is open.
  [[nodiscard]] double dearest() const { return dearest_; }
  /// False if every link has always been shut.
  [[nodiscard]] bool has_been_open() const { return has_been_open_; }

  /// Whether `set` would change nothing.
  [[nodiscard]] bool has(const Link& link) const;

  // Both take the same geometry every time.
  void add(std::span<const Link> links, const Geometry& geometry);
  /// Gives each one's cost to the links that lead its way, or adds it where none does.
  void set(std::span<const Link> links, const Geometry& geometry);

 private:
  [[nodiscard]] uint32_t slot_of(Cell cell) const { return bits_of(cell) * 0x9E3779B1 >> shift_; }
  void index(std::span<const Link> links);
  void note(std::span<const Link> links, const Geometry& geometry);
  void mark_sides(Cell from, Cell to, const Geometry& geometry);

  std::vector<Link> links_;
  /// By `Flow`, in the order of `here`.
  std::array<std::vector<Arc>, 2> arcs_;
  /// A bit for a hash of each end, which spares nearly every other cell the look-up.
  std::vector<uint64_t> ends_{0};
  int shift_ = 26;
  double dearest_ = 0;
  bool has_been_open_ = false;
  std::vector<Sides> sides_;
  int64_t shut_sides_ = 0;
};

}  // namespace gridpath
