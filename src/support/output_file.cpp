#include "support/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>

#include "support/error.hpp"

namespace gridpath {
namespace {

// Read by the signal handler, hence fixed in size and free of locks.
std::array<std::atomic<const char*>, 8> live_drafts;

void replace_live_draft(const char* from, const char* to) {
  for (auto& slot : live_drafts) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

void remove_drafts_and_die(int signal) {
  for (const auto& slot : live_drafts) {
    if (const char* draft = slot.load()) unlink(draft);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

Error unwritable(std::string_view name, int cause) {
  const bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  return {{name},
          fmt::format("cannot write it: {}; {}", std::generic_category().message(cause),
                      full ? "free some space or write elsewhere" : "name a file in a folder that you may write to")};
}

}  // namespace

void write_all(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0) throw unwritable(name, errno);
    bytes.remove_prefix(count);
  }
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(path_) {
  struct stat status {};
  const bool exists = stat(path_.c_str(), &status) == 0;
  if (path_ == "-") {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (exists && !S_ISREG(status.st_mode)) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    if (exists && access(path_.c_str(), W_OK) != 0) throw unwritable(path_, errno);
    if (exists) target_ = std::filesystem::canonical(path_).string();
    static std::atomic<unsigned> drafts_made;
    draft_ = std::filesystem::path(target_).replace_filename(fmt::format(".gridpath-{}-{}", getpid(), drafts_made++));
    replace_live_draft(nullptr, draft_.c_str());
    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? status.st_mode & 0777 : 0666);
  }
  if (descriptor_ < 0) {
    const int cause = errno;
    replace_live_draft(draft_.c_str(), nullptr);
    throw unwritable(path_, cause);
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
  replace_live_draft(draft_.c_str(), nullptr);
}

void OutputFile::commit() {
  const bool closed = close(descriptor_) == 0;
  descriptor_ = -1;
  if (!closed || (!draft_.empty() && rename(draft_.c_str(), target_.c_str()) != 0)) throw unwritable(path_, errno);
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void remove_drafts_on_signal() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, remove_drafts_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // Even where the parent ignores it: ending by this signal is how a closed pipe ends quietly.
  std::signal(SIGPIPE, remove_drafts_and_die);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace gridpath
