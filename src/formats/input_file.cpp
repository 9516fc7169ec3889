#include "formats/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace gridpath {
namespace {

constexpr size_t kChunkBytes = size_t{1} << 16;

Error unreadable(const std::string& name, int cause) {
  return error_at(
      {name}, Code::kFile,
      fmt::format("cannot read it: {}; check the path and its permissions", std::generic_category().message(cause)));
}

Error too_large(const std::string& name) {
  return error_at({name}, Code::kOverLimit,
                  "the file is over the limit of 2 GiB; use a smaller map, or a more compact format such as PNG");
}

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat status {};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) throw unreadable(name_, errno);
  if (S_ISDIR(status.st_mode)) {
    close(descriptor_);
    throw error_at({name_}, Code::kFile,
                   "this is a folder; name a file in it, or run 'gridpath compare' on the folder");
  }
  if (S_ISREG(status.st_mode)) size_ = status.st_size;
}

InputFile::~InputFile() { close(descriptor_); }

size_t InputFile::append_to(std::string& bytes, size_t most) {
  const size_t before = bytes.size();
  bytes.resize(before + most);
  const ssize_t count = read(descriptor_, bytes.data() + before, most);
  if (count < 0) throw unreadable(name_, errno);
  bytes.resize(before + count);
  return count;
}

std::string InputFile::read_all() {
  if (size_ > kMaxFileBytes) throw too_large(name_);
  std::string bytes;
  bytes.reserve(size_.value_or(0) + kChunkBytes);
  size_t line_begin = 0;
  while (const size_t count = append_to(bytes, kChunkBytes)) {
    if (bytes.size() > kMaxFileBytes) throw too_large(name_);
    // A stream has no size to check first. JSON and XML may be one long line; nothing else that is a map is.
    if (std::string_view(bytes).substr(bytes.size() - count).find('\n') != std::string_view::npos) {
      line_begin = bytes.size();
    }
    if (!size_ && bytes.size() - line_begin > kMaxLineBytes &&
        std::string_view(bytes).substr(0, 16).find_first_of("[{<P") == std::string_view::npos) {
      throw error_at({name_}, Code::kOverLimit,
                     "a line is over the limit of 16 MiB; check that this is a map, with one row a line");
    }
  }
  return bytes;
}

void LineReader::fill() {
  buffer_.erase(0, begin_);
  begin_ = 0;
  if (buffer_.size() > kMaxLineBytes) {
    throw error_at({file_.name(), line_ + 1}, Code::kOverLimit,
                   "this line is over the limit of 16 MiB; end each line with a newline");
  }
  ended_ = file_.append_to(buffer_, kChunkBytes) == 0;
}

std::optional<std::string_view> LineReader::next() {
  size_t end = buffer_.find('\n', begin_);
  while (end == std::string::npos && !ended_) {
    const size_t searched = buffer_.size() - begin_;
    fill();
    end = buffer_.find('\n', searched);
  }
  if (begin_ == buffer_.size()) return std::nullopt;
  whole_ = end != std::string::npos;
  std::string_view line = std::string_view(buffer_).substr(begin_, end - begin_);
  begin_ = whole_ ? end + 1 : buffer_.size();
  if (line.ends_with('\r')) line.remove_suffix(1);
  return ++line_ == 1 ? without_byte_order_mark(line) : line;
}

std::optional<size_t> LineReader::estimate_lines() {
  const auto size = file_.size();
  if (!size) return std::nullopt;
  fill();
  return buffer_.empty() ? 0 : std::ranges::count(buffer_, '\n') * *size / buffer_.size();
}

bool LineReader::ready() {
  while (!ended_ && buffer_.find('\n', begin_) == std::string::npos) {
    pollfd request{file_.descriptor(), POLLIN, 0};
    if (poll(&request, 1, 0) <= 0) return false;
    fill();
  }
  return true;
}

}  // namespace gridpath
