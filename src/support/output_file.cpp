#include "support/output_file.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <optional>
#include <random>
#include <system_error>
#include <utility>

#include "support/error.hpp"
#include "support/paths.hpp"
#include "support/system.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

// Read by signal handlers, hence fixed in size and free of locks.
std::array<std::atomic<const char*>, 8> live_drafts;

void replace_live_draft(const char* from, const char* to) {
  for (auto& slot : live_drafts) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

Error unwritable(std::string_view name, const std::error_code& cause) {
  const bool full = cause == std::errc::no_space_on_device || cause == std::errc::file_too_large;
  return error_at(
      {name}, Code::kFile,
      fmt::format("cannot write it: {}; {}", cause.message(),
                  full ? "free some space or write elsewhere" : "name a file in a folder that you may write to"));
}

std::error_code last_failure() { return {errno, std::generic_category()}; }

/// The number in /dev/fd/N, where the path or a link that it leads to is of that kind, as /dev/stdout is.
std::optional<int> descriptor_named(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code failure;
  for (int links = 0; links < kMostLinks; ++links) {
    if (fs::equivalent(path.parent_path(), "/dev/fd", failure)) return parse_integer(text_of_path(path.filename()));
    path = path.parent_path() / fs::read_symlink(path, failure);
    if (failure) break;
  }
  return std::nullopt;
}

}  // namespace

void write_all(std::FILE* file, std::string_view bytes, std::string_view name) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() || std::fflush(file) != 0) {
    throw unwritable(name, last_failure());
  }
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(path_) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path_of(path_), ignored);
  if (const auto descriptor = path_ == "-" ? 1 : descriptor_named(path_of(path_))) {
    file_ = share_descriptor(*descriptor);
  } else if (exists(status) && !is_regular_file(status)) {
    file_ = std::fopen(path_.c_str(), "wb");
  } else if (!exists(status) || may_write(path_)) {
    open_draft();
  }
  if (file_ == nullptr) throw unwritable(path_, last_failure());
}

void OutputFile::open_draft() {
  constexpr unsigned kPrivate = 0600;
  constexpr unsigned kUsual = 0666;
  std::error_code failure;
  const fs::file_status old = fs::status(path_of(path_), failure);
  if (exists(old)) target_ = text_of_path(fs::canonical(path_of(path_), failure));
  // A draft that a killed run left behind must not have the name that this one picks.
  std::random_device entropy;
  draft_ = text_of_path(path_of(target_).replace_filename(fmt::format(".gridpath-{:08x}{:08x}", entropy(), entropy())));
  replace_live_draft(nullptr, draft_.c_str());
  file_ = create_file(draft_, exists(old) ? kPrivate : kUsual);
  if (file_ == nullptr) return replace_live_draft(draft_.c_str(), nullptr);
  // Set afterwards, as creating a file applies the umask.
  if (exists(old)) fs::permissions(path_of(draft_), old.permissions(), failure);
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(path_of(draft_), ignored);
  replace_live_draft(draft_.c_str(), nullptr);
}

void OutputFile::commit() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) throw unwritable(path_, last_failure());
  std::error_code failure;
  if (!draft_.empty()) fs::rename(path_of(draft_), path_of(target_), failure);
  if (failure) throw unwritable(path_, failure);
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void for_each_draft(void (*visit)(const char* path)) {
  for (const auto& slot : live_drafts) {
    if (const char* draft = slot.load()) visit(draft);
  }
}

}  // namespace gridpath
