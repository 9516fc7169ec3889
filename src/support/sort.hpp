#pragma once

#include <algorithm>

namespace gridpath {

/// `std::ranges::sort`; but where code is compiled for size, a heapsort, which takes a fifth of the room.
template <class Range, class... Order>
void sort_all(Range&& range, Order... order) {
#ifdef __OPTIMIZE_SIZE__
  std::ranges::partial_sort(range, std::ranges::end(range), order...);
#else
  std::ranges::sort(range, order...);
#endif
}

}  // namespace gridpath
