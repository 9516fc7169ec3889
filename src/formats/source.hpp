#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "formats/input_file.hpp"
#include "support/text.hpp"

namespace gridpath {

/// The bytes of a file, and its name for messages.
class Source {
 public:
  Source(std::string name, std::string bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {}

  static Source read(const std::string& path);

  /// Reads a file that this one names, relative to its folder.
  [[nodiscard]] Source read_beside(const std::string& relative) const;
  [[nodiscard]] std::filesystem::path beside(const std::string& relative) const {
    return std::filesystem::path(name_).parent_path() / relative;
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  /// In lower case, with its dot.
  [[nodiscard]] std::string extension() const;
  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  [[nodiscard]] std::string_view text() const { return without_byte_order_mark(bytes_); }

  void require_utf8() const;

  /// The line and column of a position in `bytes()`.
  [[nodiscard]] Place place(const char* at) const;

  /// Gives back the memory of what lies before `at`, which must not be read again, nor asked for its place.
  /// A matrix of long numbers is many times larger than its map.
  void discard_before(const char* at);

 private:
  std::string name_;
  std::string bytes_;
  size_t discarded_ = 0;
};

struct Line {
  std::string_view text;
  size_t number;
  /// How many characters have been trimmed off its front.
  size_t indent = 0;

  void trim_both_ends() {
    indent += std::min(text.find_first_not_of(" \t"), text.size());
    text = trim(text);
  }
};

/// Whether a line holds just a map's height and width, in either order, or the one side of a square. Puzzles begin so.
bool gives_size(std::string_view line, size_t rows, size_t cols);

/// Whether every other line is indented by a little, as the rows of hexagons are drawn.
bool is_staggered(std::span<const Line> lines);

/// Without their line ends. Throws if there are more than any map has rows.
std::vector<Line> split_lines(std::string_view text);

}  // namespace gridpath
