#include "formats/source.hpp"

#include <fmt/format.h>

#include <utf8.h>

#include <algorithm>

#include "formats/libraries.hpp"
#include "grid/grid.hpp"
#include "support/system.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

/// In one piece, as a call for each byte would take most of the time of reading a map.
[[gnu::flatten]] const char* first_invalid(std::string_view text) {
  return utf8::find_invalid(text.data(), end_of(text));
}

}  // namespace

Source Source::read_beside(const std::string& relative) const {
  const std::filesystem::path path = beside(relative);
  if (!is_file(path)) {
    throw error_at({name_}, Code::kBadMap,
                   fmt::format("it names {}, but there is no file {}; {}, or correct the name", quote(relative),
                               printable(path.string()),
                               kHasFiles ? "put that file there" : phrase("give its contents in `files`")));
  }
  return read(path == "-" ? "./-" : path.string());
}

std::string Source::extension() const { return lower_case(std::filesystem::path(name_).extension().string()); }

void Source::require_utf8() const {
  const char* const invalid = first_invalid(text());
  if (invalid == end_of(text())) return;
  throw error_at(place(invalid), Code::kBadMap,
                 fmt::format("the byte 0x{:02x} is not UTF-8, and UTF-16, Latin-1 and other encodings are "
                             "not read; save the file as UTF-8, or in another format that 'gridpath list' names",
                             static_cast<unsigned char>(*invalid)));
}

Place Source::place(const char* at) const {
  const std::string_view before(text().data(), std::clamp(at, text().data(), end_of(text())));
  return {name_, static_cast<size_t>(std::ranges::count(before, '\n')) + 1,
          width_of(before.substr(before.rfind('\n') + 1)) + 1};
}

void Source::discard_before(const char* at) {
  constexpr size_t kBlock = size_t{1} << 20;
  const size_t first_block = kBlock - reinterpret_cast<uintptr_t>(bytes_.data()) % kBlock;
  for (; first_block + discarded_ + kBlock <= static_cast<size_t>(at - bytes_.data()); discarded_ += kBlock) {
    discard_pages(&bytes_[first_block + discarded_], kBlock);
  }
}

bool gives_size(std::string_view line, size_t rows, size_t cols) {
  std::string spaced(trim(line).substr(0, 32));
  std::ranges::replace_if(
      spaced, [](char letter) { return letter == ',' || letter == ';' || letter == 'x'; }, ' ');
  const auto words = split_words(spaced);
  const std::array size{std::to_string(rows), std::to_string(cols)};
  return std::ranges::is_permutation(words, size) ||
         (rows == cols && rows > 1 && words.size() == 1 && words[0] == size[0]);
}

bool is_staggered(std::span<const Line> lines) {
  const auto indent = [&](size_t at) { return static_cast<int64_t>(lines[at].text.find_first_not_of(' ')); };
  for (size_t at = 2; at < lines.size(); ++at) {
    if (indent(at) != indent(at % 2)) return false;
  }
  // Of two lines, one may just have been pasted badly.
  if (lines.size() == 2)
    return std::abs(indent(0) - indent(1)) == 1 && trim(lines[0].text).find(' ') != std::string_view::npos;
  return lines.size() > 2 && indent(0) != indent(1);
}

std::vector<Line> split_lines(std::string_view text) {
  constexpr size_t kMostLines = size_t{4} * kMaxSide;
  const char separator = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  std::vector<Line> lines;
  while (!text.empty()) {
    if (lines.size() == kMostLines)
      throw Error(Code::kOverLimit, "the map is over the limit of 65,535 rows; crop it or scale it down");
    std::string_view line = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    while (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back({line, lines.size() + 1});
  }
  return lines;
}

}  // namespace gridpath
