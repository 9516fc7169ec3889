#pragma once

#include <cstddef>
#include <cstring>
#include <utility>

#include "support/system.hpp"

namespace gridpath {

/// An array of zero bytes whose pages cost nothing until they are written, so that one short search on a large map
/// pays only for the part that it touches.
template <class T>
class ZeroedArray {
 public:
  ZeroedArray() = default;
  explicit ZeroedArray(size_t size) : bytes_(size * sizeof(T) + 1) {
    if (bytes_ > kHugePage / 4) bytes_ = (bytes_ + kHugePage - 1) / kHugePage * kHugePage;
    items_ = static_cast<T*>(take_pages(bytes_));
  }
  ZeroedArray(const ZeroedArray&) = delete;
  ZeroedArray& operator=(const ZeroedArray&) = delete;
  ZeroedArray(ZeroedArray&& other) noexcept { *this = std::move(other); }
  ZeroedArray& operator=(ZeroedArray&& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~ZeroedArray() {
    if (items_ != nullptr) give_back_pages(items_, bytes_);
  }

  /// For an array that will be used all over: large pages make fewer faults and fewer address translations.
  void expect_dense_use() { prefer_large_pages(items_, bytes_); }

  /// Zeroes every page, and so takes all the memory now rather than during a search.
  void clear() {
    expect_dense_use();
    std::memset(static_cast<void*>(items_), 0, bytes_);
  }

  [[nodiscard]] bool empty() const { return items_ == nullptr; }
  [[nodiscard]] T* data() { return items_; }
  [[nodiscard]] const T* data() const { return items_; }
  T& operator[](size_t index) { return items_[index]; }
  const T& operator[](size_t index) const { return items_[index]; }

 private:
  static constexpr size_t kHugePage = size_t{2} << 20;
  T* items_ = nullptr;
  size_t bytes_ = 0;
};

}  // namespace gridpath
