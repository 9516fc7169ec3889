#pragma once

// All that the core asks of the operating system beyond standard C++.

#include <cstddef>
#include <cstdio>
#include <string>

namespace gridpath {

#ifdef __EMSCRIPTEN__
inline constexpr bool kHasFiles = false;
#else
inline constexpr bool kHasFiles = true;
#endif

/// Zeroed memory that costs nothing until it is written. Throws `std::bad_alloc`.
void* take_pages(size_t bytes);
void give_back_pages(void* pages, size_t bytes);

/// Hints, which a system may ignore: that the pages will be used all over, and that they will not be read again.
void prefer_large_pages(void* pages, size_t bytes);
void discard_pages(void* pages, size_t bytes);

/// The processors that this process may use.
unsigned available_cores();

// Paths are UTF-8. These open a file for writing, or return null and set `errno`.

/// Fails if the file exists.
std::FILE* create_file(const std::string& path, unsigned permissions);
/// Writes where the open descriptor does, at its position and in its mode.
std::FILE* share_descriptor(int descriptor);

/// Whether a file that exists may be written. Sets `errno` if not.
bool may_write(const std::string& path);

}  // namespace gridpath
