#include "formats/symbols.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <cstring>

#include "support/text.hpp"

namespace gridpath {
namespace {

/// Takes one character off the front. Bytes that are not UTF-8 come off one at a time, and have no code point.
std::string_view take_character(std::string_view& text) {
  size_t size = 1;
  while (size < text.size() && (text[0] & 0x80) != 0 && (text[size] & 0xC0) == 0x80) ++size;
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(character.size());
  return character;
}

}  // namespace

Symbol parse_symbol(std::string_view meaning) {
  const std::string word = lower_case(trim(meaning));
  if (word == "wall") return {kWall};
  if (word == "floor") return {1};
  if (word == "start") return {1, Mark::kStart};
  if (word == "goal") return {1, Mark::kGoal};
  if (const auto cost = parse_number(word); cost && is_valid_cost(*cost)) return {*cost};
  throw Error(
      Code::kBadMap,
      fmt::format("{} is no meaning for a character; use wall, floor, start, goal or a positive cost", quote(meaning)));
}

std::optional<char32_t> single_character(std::string_view text) {
  if (text.size() == 1 && (text[0] & 0x80) == 0) return text[0];
  if (!utf8::is_valid(text.begin(), text.end()) || width_of(text) != 1) return std::nullopt;
  return utf8::unchecked::peek_next(text.begin());
}

Legend parse_legend(std::string_view text) {
  Legend legend;
  while (!text.empty()) {
    if (text.starts_with(' ') && !text.starts_with(" =")) text.remove_prefix(1);
    const std::string_view entry = text;
    const auto character = single_character(take_character(text));
    if (!character || !text.starts_with('=')) {
      throw Error(Code::kBadMap,
                  phrase("`legend` cannot read {}; write CHARACTER=MEANING, as in '%=wall,P=start,~=5'", quote(entry)));
    }
    const size_t end = std::min(text.find(','), text.size());
    legend[*character] = parse_symbol(text.substr(1, end - 1));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return legend;
}

Legend typed_legend(const Legend& own) {
  Legend legend = own;
  const auto add = [&](std::u32string_view characters, Symbol symbol) {
    for (const char32_t character : characters) legend.emplace(character, symbol);
  };
  add(U"#█", {kWall});
  add(U". \u00A0", {1});
  add(U"SsA", {1, Mark::kStart});
  add(U"GgEeB", {1, Mark::kGoal});
  for (char32_t digit = '1'; digit <= '9'; ++digit) legend.emplace(digit, Symbol{static_cast<double>(digit - '0')});
  return legend;
}

RowPainter::RowPainter(int64_t rows, int64_t cols, Legend legend)
    : builder_(rows, cols), cols_(cols), legend_(std::move(legend)) {
  kind_of_byte_.fill(Grid::kIrregularKind);
}

void RowPainter::paint(int row, std::string_view text, const Place& place, size_t spacing) {
  if (text.size() != cols_) return paint_slowly(row, text, place, spacing);
  const std::span kinds(builder_.row(row), cols_);
  std::ranges::transform(text, kinds.begin(), [&](char byte) { return kind_of_byte_[static_cast<uint8_t>(byte)]; });
  if (std::memchr(kinds.data(), Grid::kIrregularKind, cols_) != nullptr) paint_slowly(row, text, place, spacing);
}

void RowPainter::paint_slowly(int row, std::string_view text, Place place, size_t spacing) {
  for (int col = 0; col < static_cast<int>(cols_); ++col, place.column += spacing) {
    const std::string_view character = take_character(text);
    for (size_t gap = 1; gap < spacing; ++gap) take_character(text);
    const auto code = single_character(character);
    const auto known = code ? legend_.find(*code) : legend_.end();
    if (known == legend_.end() && character == "\t")
      throw error_at(place, Code::kBadMap,
                     phrase("a tab is no cell; remove it, or pass `input_format=csv` if tabs separate the cells"));
    if (known == legend_.end()) {
      throw error_at(place, Code::kBadMap,
                     phrase("unknown character {}; correct it, or give it a meaning, as in `legend={}=wall`",
                            quote(character), printable(character)));
    }
    const auto [cost, mark] = known->second;
    builder_.row(row)[col] = Grid::kWallKind;
    builder_.set(row, col, cost);
    marks_.add(mark, {row, col}, place);
    if (character.size() == 1 && mark == Mark::kNone) kind_of_byte_[character[0] & 0x7F] = builder_.row(row)[col];
  }
}

}  // namespace gridpath
