#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace gridpath {

/// An array of prepared data that never changes: built in memory, or a part of what was read from an index file.
template <class T>
class Table : public std::span<const T> {
 public:
  Table() = default;
  Table(std::span<const T> items, std::shared_ptr<const void> owner)
      : std::span<const T>(items), owner_(std::move(owner)) {}
  explicit Table(std::vector<T> items) : Table(std::make_shared<const std::vector<T>>(std::move(items))) {}

 private:
  explicit Table(const std::shared_ptr<const std::vector<T>>& items) : Table(*items, items) {}

  std::shared_ptr<const void> owner_;
};

/// Whether `starts` cuts `items` things into `groups` ranges, the last start being the end.
inline bool is_partition(std::span<const uint32_t> starts, size_t groups, size_t items) {
  return starts.size() == groups + 1 && starts.front() == 0 && starts.back() == items &&
         std::is_sorted(starts.begin(), starts.end());
}

}  // namespace gridpath
