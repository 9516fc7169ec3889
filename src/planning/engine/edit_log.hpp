#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "gridpath/cell.hpp"

namespace gridpath {

/// The cells of one world that have changed lately, for searches that are taken up again.
class EditLog {
 public:
  /// A moment in one log. The default is in none.
  struct Mark {
    uint64_t log = 0;
    uint64_t cells = 0;
  };

  [[nodiscard]] Mark now() const { return {number_, dropped_ + cells_.size()}; }

  /// Nothing if that was too long ago, or in another world.
  [[nodiscard]] std::optional<std::span<const Cell>> since(Mark mark) const {
    if (mark.log != number_ || mark.cells < dropped_) return std::nullopt;
    return std::span(cells_).subspan(mark.cells - dropped_);
  }

  void add(std::span<const Cell> cells) {
    constexpr size_t kFewestKept = 1 << 14;
    if (cells_.size() > 2 * kFewestKept) {
      dropped_ += cells_.size() - kFewestKept;
      cells_.erase(cells_.begin(), cells_.end() - kFewestKept);
    }
    cells_.insert(cells_.end(), cells.begin(), cells.end());
  }

 private:
  static inline std::atomic<uint64_t> logs = 0;

  uint64_t number_ = ++logs;
  uint64_t dropped_ = 0;
  std::vector<Cell> cells_;
};

}  // namespace gridpath
