// MovingAI benchmark maps: four header lines, then a letter for each cell.

#include <fmt/format.h>

#include "formats/meanings.hpp"
#include "formats/readers.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

/// Swamp (S) is open ground at cost 1 and water (W) is a wall, as the published lengths assume.
std::optional<Meaning> movingai_meaning(Value value) {
  const auto among = [&](std::u32string_view letters) {
    return value.kind() == Value::kCharacter && letters.find(value.which()) != std::u32string_view::npos;
  };
  if (among(U".GSgs")) return kFloor;
  if (among(U"@OTWotw")) return Meaning{kWall};
  return std::nullopt;
}

struct Header {
  int64_t height = -1;
  int64_t width = -1;
  size_t lines = 0;
};

Header read_header(const Source& source, const std::vector<Line>& lines) {
  Header header;
  for (const Line& line : lines) {
    const auto words = split_words(line.text.substr(0, 200));
    if (words.empty()) continue;
    const Place place{source.name(), line.number};
    const std::string key = lower_case(words[0]);
    const int64_t number = words.size() == 2 ? parse_integer(words[1]).value_or(-1) : -1;
    if (key == "map" && header.height >= 0 && header.width >= 0) {
      header.lines = line.number;
      return header;
    }
    if (key == "type" && words.size() == 2) {
      if (lower_case(words[1]) == "octile") continue;
      throw error_at(place, Code::kBadMap,
                     fmt::format("the map type {} is not a plain grid; use a map of type octile", quote(words[1])));
    }
    if ((key != "height" && key != "width") || number < 0) {
      throw error_at(place, Code::kBadMap,
                     fmt::format("{} does not belong here; a MovingAI header is 'type octile', 'height H', 'width W' "
                                 "and 'map'",
                                 quote(line.text)));
    }
    (key == "height" ? header.height : header.width) = number;
  }
  throw Error(Code::kBadMap, "the header is cut short; it ends with the line 'map', and the rows follow");
}

}  // namespace

bool is_movingai(const Source& source) {
  const auto words = split_words(source.text().substr(0, 200));
  if (words.size() < 2) return false;
  const auto is_key = [&](size_t at) {
    const std::string word = at < words.size() ? lower_case(words[at]) : "";
    return word == "type" || word == "height" || word == "width";
  };
  return is_key(0) && (is_key(2) || lower_case(words[1]) == "octile");
}

MapData read_movingai(Source& source, const ReadOptions& options) {
  source.require_utf8();
  std::vector<Line> lines = split_lines(source.text());
  const Header header = read_header(source, lines);
  check_map_size(header.height, header.width);
  lines.erase(lines.begin(), lines.begin() + static_cast<ptrdiff_t>(header.lines));
  for (Line& line : lines) line.trim_both_ends();
  std::erase_if(lines, [](const Line& line) { return line.text.empty(); });
  if (std::ssize(lines) != header.height) {
    throw error_at({source.name(), lines.empty() ? header.lines : lines.back().number}, Code::kBadMap,
                   fmt::format("the header says height {}, but the map has {}; correct the header or the rows",
                               header.height, counted(lines.size(), "row")));
  }
  for (const Line& line : lines) {
    if (std::cmp_equal(width_of(line.text), header.width)) continue;
    throw error_at({source.name(), line.number}, Code::kBadMap,
                   fmt::format("the header says width {}, but this row has {}; correct the header or the row",
                               header.width, counted(width_of(line.text), "cell")));
  }
  return give_meanings(TextCells(source, std::move(lines), header.width), {movingai_meaning}, options.legend, {});
}

}  // namespace gridpath
