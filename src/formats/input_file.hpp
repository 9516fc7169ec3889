#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/error.hpp"

namespace gridpath {

inline constexpr size_t kMaxFileBytes = size_t{1} << 31;
inline constexpr size_t kMaxLineBytes = size_t{1} << 24;

/// An open file, or standard input for the path "-".
class InputFile {
 public:
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] int descriptor() const { return descriptor_; }

  /// The size of a regular file; nothing for a pipe or a terminal.
  [[nodiscard]] std::optional<size_t> size() const { return size_; }

  /// Appends up to `most` bytes and returns how many; 0 at the end.
  size_t append_to(std::string& bytes, size_t most);

  /// Everything, within the limits on a file's size.
  std::string read_all();

 private:
  std::string name_;
  int descriptor_;
  std::optional<size_t> size_;
};

/// Reads a file a line at a time, in constant memory.
class LineReader {
 public:
  explicit LineReader(const std::string& path) : file_(path) {}

  /// The next line without its line end, valid until the next call.
  std::optional<std::string_view> next();

  /// Whether `next` has a line without waiting for whoever writes the pipe.
  [[nodiscard]] bool ready();

  /// About how many lines a regular file has, going by its beginning. Call it before `next`.
  [[nodiscard]] std::optional<size_t> estimate_lines();

  /// False for a last line that has no line end.
  [[nodiscard]] bool line_was_whole() const { return whole_; }
  [[nodiscard]] Place place() const { return {file_.name(), line_}; }
  [[nodiscard]] const InputFile& file() const { return file_; }

 private:
  void fill();

  InputFile file_;
  std::string buffer_;
  size_t begin_ = 0;
  size_t line_ = 0;
  bool ended_ = false;
  bool whole_ = true;
};

inline std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

}  // namespace gridpath
