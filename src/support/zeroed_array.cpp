#include "support/zeroed_array.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "support/system.hpp"

namespace gridpath {
namespace {

size_t in_whole_pages(size_t bytes) {
  constexpr size_t kHugePage = size_t{2} << 20;
  return bytes > kHugePage / 4 ? (bytes + kHugePage - 1) / kHugePage * kHugePage : bytes;
}

struct Spare {
  void* first = nullptr;
  size_t bytes = 0;
  ZeroedPages::Contents contents = ZeroedPages::kZeros;
};

// The last few dense arrays that were dropped, latest first. A program that makes a map for each query asks for the
// same sizes again, and fresh pages from the system would cost it as much as the search. Nobody waits for the flag.
constinit std::array<Spare, 8> spares{};
constinit std::atomic_flag are_spares_in_use;

bool is_worth_keeping(size_t bytes) { return bytes >= 1 << 14 && bytes <= 1 << 23; }

void* take_spare(size_t bytes, ZeroedPages::Contents contents) {
  if (!is_worth_keeping(bytes) || are_spares_in_use.test_and_set(std::memory_order_acquire)) return nullptr;
  void* first = nullptr;
  for (Spare& spare : spares) {
    if (first == nullptr && spare.bytes == bytes && spare.contents == contents) first = std::exchange(spare, {}).first;
  }
  are_spares_in_use.clear(std::memory_order_release);
  return first;
}

/// Returns the one for which there is then no room, if any.
Spare keep_spare(Spare spare) {
  if (!is_worth_keeping(spare.bytes) || are_spares_in_use.test_and_set(std::memory_order_acquire)) return spare;
  for (size_t at = 0; at < spares.size() && spare.first != nullptr; ++at) std::swap(spare, spares[at]);
  are_spares_in_use.clear(std::memory_order_release);
  return spare;
}

}  // namespace

ZeroedPages::ZeroedPages(size_t bytes, Contents contents)
    : first_(take_spare(bytes, contents)), bytes_(bytes), contents_(contents), is_dense_(first_ != nullptr) {
  if (first_ == nullptr) {
    first_ = take_pages(in_whole_pages(bytes));
  } else if (contents == kZeros) {
    clear();
  }
}

void ZeroedPages::release() {
  const Spare own{first_, bytes_, contents_};
  const Spare unwanted = is_dense_ ? keep_spare(own) : own;
  if (unwanted.first != nullptr) give_back_pages(unwanted.first, in_whole_pages(unwanted.bytes));
}

void ZeroedPages::expect_dense_use() {
  if (!std::exchange(is_dense_, true)) prefer_large_pages(first_, in_whole_pages(bytes_));
}

void ZeroedPages::warm() {
  constexpr size_t kPage = 4096;
  if (is_dense_) return;
  expect_dense_use();
  for (size_t at = 0; at < bytes_; at += kPage) static_cast<volatile char*>(first_)[at] = 0;
}

void ZeroedPages::clear() {
  expect_dense_use();
  std::memset(first_, 0, bytes_);
}

}  // namespace gridpath
