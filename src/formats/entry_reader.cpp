#include "formats/entry_reader.hpp"

#include <utility>

#include "support/text.hpp"

namespace gridpath {
namespace {

/// Any other line that breaks off is a bad line, which must not take those after it along.
bool begins_document(std::string_view line) {
  return line.starts_with('[') || line == "{" ||
         (line.starts_with('{') && (line.ends_with('[') || line.ends_with("[{")));
}

}  // namespace

std::optional<std::string_view> EntryReader::next() {
  while (complete_.empty()) {
    const std::optional<std::string_view> line = lines_.next();
    if (!line) {
      // What was left open is handed on, to be refused as broken JSON.
      end_entry();
      if (list_line_ && depth_ == 0) complete_.push_back({"[", *list_line_});
      list_line_.reset();
      if (complete_.empty()) return std::nullopt;
      break;
    }
    const std::string_view bare = trim(*line);
    if (bare.empty() && depth_ == 0) continue;
    if (breaks_off_before(bare)) {
      end_entry();
      depth_ = 0;
    }
    if (!is_document_ && !bare.starts_with('#')) is_document_ = begins_document(bare);
    if (depth_ == 0 && !list_line_ && !(is_document_ == true && begins_document(bare))) {
      if (!complete_.empty()) {
        complete_.push_back({std::string(*line), lines_.place().line});
        break;
      }
      current_.line = lines_.place().line;
      return line;
    }
    scan(*line);
  }
  current_ = std::move(complete_.front());
  complete_.pop_front();
  return current_.text;
}

/// In JSON, an object or a list can follow only these three.
bool EntryReader::breaks_off_before(std::string_view line) const {
  if (depth_ == 0 || (!line.starts_with('{') && !line.starts_with('['))) return false;
  const char last = partial_.text[partial_.text.find_last_not_of(" \t\n")];
  return last != '[' && last != ',' && last != ':';
}

void EntryReader::scan(std::string_view line) {
  bool in_text = false;
  bool escaped = false;
  for (const char letter : line) {
    const bool is_syntax = !in_text;
    if (letter == '"' && !escaped) in_text = !in_text;
    escaped = in_text && letter == '\\' && !escaped;
    if (is_syntax && depth_ == 0) {
      const bool opens_list = letter == '[' && !list_line_;
      if (opens_list || letter == ',' || letter == ']') {
        end_entry();
        if (opens_list) list_line_ = lines_.place().line;
        if (letter == ']') list_line_.reset();
        continue;
      }
      if (partial_.text.empty() && (letter == ' ' || letter == '\t')) continue;
    }
    if (partial_.text.empty()) partial_.line = lines_.place().line;
    partial_.text += letter;
    if (is_syntax && (letter == '{' || letter == '[')) ++depth_;
    if (is_syntax && (letter == '}' || letter == ']') && depth_ > 0 && --depth_ == 0) end_entry();
  }
  if (depth_ == 0) return end_entry();
  partial_.text += '\n';
  if (partial_.text.size() > kMaxLineBytes) {
    throw error_at({lines_.file().name(), partial_.line}, Code::kOverLimit,
                   "this entry is over the limit of 16 MiB; check that its brackets are closed");
  }
}

void EntryReader::end_entry() {
  if (!partial_.text.empty()) complete_.push_back(std::exchange(partial_, {}));
}

}  // namespace gridpath
