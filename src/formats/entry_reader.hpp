#pragma once

#include <deque>

#include "formats/input_file.hpp"

namespace gridpath {

/// Reads a file of queries or agents an entry at a time, in constant memory. An entry is a line; but in a file that
/// begins as a JSON document does, it is an item of a list, or an object that may run over several lines.
class EntryReader {
 public:
  explicit EntryReader(const std::string& path) : lines_(path) {}

  /// Never blank, and valid until the next call.
  std::optional<std::string_view> next();

  /// Whether `next` may have one without waiting for whoever writes the pipe.
  [[nodiscard]] bool ready() { return !complete_.empty() || lines_.ready(); }
  /// Where the last one begins.
  [[nodiscard]] Place place() const { return {lines_.file().name(), current_.line}; }
  [[nodiscard]] LineReader& lines() { return lines_; }

 private:
  struct Entry {
    std::string text;
    size_t line = 0;
  };

  [[nodiscard]] bool breaks_off_before(std::string_view line) const;
  void scan(std::string_view line);
  void end_entry();

  LineReader lines_;
  std::optional<bool> is_document_;
  Entry current_;
  std::deque<Entry> complete_;
  Entry partial_;
  /// Of the brackets in `partial_`.
  size_t depth_ = 0;
  /// The line on which the outermost list began, while it is open.
  std::optional<size_t> list_line_;
};

}  // namespace gridpath
