#include "grid/grid.hpp"
#include "support/error.hpp"

namespace gridpath {

void check_map_size(int64_t rows, int64_t cols) {
  if (rows < 1 || cols < 1) throw Error(Code::kBadMap, "the map has no cells; give it at least one row and one column");
  if (rows > kMaxSide || cols > kMaxSide) {
    throw Error(
        Code::kOverLimit,
        fmt::format("a map of {}x{} is over the limit of 65,535 cells a side; crop it or scale it down", rows, cols));
  }
  if (rows * cols > kMaxCells) {
    throw Error(Code::kOverLimit,
                fmt::format("a map of {}x{} is over the limit of 2^28 (268,435,456) cells; crop it or scale it down",
                            rows, cols));
  }
}

}  // namespace gridpath
