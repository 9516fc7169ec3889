#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdint>
#include <span>
#include <string_view>

namespace gridpath {

/// XXH3. To hash several pieces, pass the hash of one as the seed of the next.
template <class T>
uint64_t hash_of(std::span<const T> items, uint64_t seed = 0) {
  return XXH3_64bits_withSeed(items.data(), items.size_bytes(), seed);
}

inline uint64_t hash_of(std::string_view text, uint64_t seed = 0) { return hash_of(std::span(text), seed); }

}  // namespace gridpath
