#include "search/depth_sort.hpp"

#include "support/sort.hpp"

namespace gridpath {

void DepthSort::sort_long(std::span<Position> level) const {
  using Ranked = std::pair<uint64_t, Position>;
  std::vector<Ranked> ranked(level.size());
  for (size_t at = 0; at < level.size(); ++at) {
    ranked[at] = {static_cast<uint64_t>(rank({level[at]})[0]) << 32 | at, level[at]};
  }
  sort_all(ranked, std::greater(), &Ranked::first);
  std::ranges::transform(ranked, level.begin(), &Ranked::second);
}

}  // namespace gridpath
