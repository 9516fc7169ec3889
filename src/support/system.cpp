#include "support/system.hpp"

#include <fcntl.h>

#include <algorithm>
#include <new>
#include <thread>

#ifdef _WIN32
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include "support/paths.hpp"
#else
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace gridpath {

unsigned available_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

void prefer_large_pages([[maybe_unused]] void* pages, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  madvise(pages, bytes, MADV_HUGEPAGE);
#endif
}

#ifdef _WIN32

void* take_pages(size_t bytes) {
  void* pages = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (pages == nullptr) throw std::bad_alloc();
  return pages;
}

void give_back_pages(void* pages, size_t /*bytes*/) { VirtualFree(pages, 0, MEM_RELEASE); }
void discard_pages(void* pages, size_t bytes) { VirtualAlloc(pages, bytes, MEM_RESET, PAGE_READWRITE); }

std::FILE* create_file(const std::string& path, unsigned /*permissions*/) {
  const int descriptor =
      _wopen(path_of(path).c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

std::FILE* share_descriptor(int descriptor) {
  const int copy = _dup(descriptor);
  return copy < 0 ? nullptr : _fdopen(copy, "wb");
}

bool may_write(const std::string& path) {
  constexpr int kWriting = 2;
  return _waccess(path_of(path).c_str(), kWriting) == 0;
}

#else

void* take_pages(size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  return pages;
}

void give_back_pages(void* pages, size_t bytes) { munmap(pages, bytes); }
void discard_pages(void* pages, size_t bytes) { madvise(pages, bytes, MADV_DONTNEED); }

std::FILE* create_file(const std::string& path, unsigned permissions) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, static_cast<mode_t>(permissions));
  return descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
}

std::FILE* share_descriptor(int descriptor) {
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  return copy < 0 ? nullptr : fdopen(copy, "wb");
}

bool may_write(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

#endif

}  // namespace gridpath
