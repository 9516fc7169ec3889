#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

namespace gridpath {

/// Zero bytes whose pages cost nothing until they are written, so that one short search on a large map pays only for
/// the part that it touches.
class ZeroedPages {
 public:
  /// A table that tells its own stale entries from fresh ones needs no zeros. It may get the pages of an earlier table
  /// of its kind and size, as that one left them.
  enum Contents : uint8_t { kZeros, kWholeCellTable, kRealCellTable, kTiles };

  ZeroedPages() = default;
  ZeroedPages(size_t bytes, Contents contents);
  ZeroedPages(ZeroedPages&& other) noexcept { *this = std::move(other); }
  ZeroedPages& operator=(ZeroedPages&& other) noexcept {
    std::swap(first_, other.first_);
    std::swap(bytes_, other.bytes_);
    std::swap(contents_, other.contents_);
    std::swap(is_dense_, other.is_dense_);
    return *this;
  }
  ~ZeroedPages() {
    if (first_ != nullptr) release();
  }

  /// For an array that will be used all over: large pages make fewer faults and fewer address translations.
  void expect_dense_use();
  /// Takes all the memory now, rather than during a search. What has been written may be lost.
  void warm();
  void clear();

  [[nodiscard]] bool empty() const { return first_ == nullptr; }

 protected:
  [[nodiscard]] void* first() const { return first_; }

 private:
  void release();

  void* first_ = nullptr;
  size_t bytes_ = 0;
  Contents contents_ = kZeros;
  bool is_dense_ = false;
};

template <class T>
class ZeroedArray : public ZeroedPages {
 public:
  ZeroedArray() = default;
  explicit ZeroedArray(uint64_t size, Contents contents = kZeros) : ZeroedPages(bytes_for(size), contents) {}

  [[nodiscard]] T* data() { return static_cast<T*>(first()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(first()); }
  T& operator[](size_t index) { return data()[index]; }
  const T& operator[](size_t index) const { return data()[index]; }

 private:
  /// With 32 bits, a large map's table has more bytes than can be counted.
  static size_t bytes_for(uint64_t size) {
    if (size >= PTRDIFF_MAX / sizeof(T)) throw std::bad_alloc();
    return static_cast<size_t>(size) * sizeof(T) + 1;
  }
};

}  // namespace gridpath
