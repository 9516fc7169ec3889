// Netpbm grey maps: P2 has its samples as text, P5 as bytes.

#include <fmt/format.h>

#include "formats/image.hpp"
#include "formats/readers.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

Error cut_short() {
  return Error(Code::kBadMap, "the PGM image has fewer pixels than its header says; save or copy it again");
}

/// Takes the next number off the front, past spaces and comments.
int64_t take_number(std::string_view& text) {
  while (!text.empty() && (is_space(text[0]) || text[0] == '#')) {
    text.remove_prefix(text[0] == '#' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
  }
  if (text.empty()) throw cut_short();
  const std::string_view word(text.begin(),
                              std::ranges::find_if(text, [](char byte) { return is_space(byte) || byte == '#'; }));
  const auto number = parse_integer(word);
  if (!number || *number < 0)
    throw Error(Code::kBadMap, fmt::format("{} is no number of a PGM image; save the image again", quote(word)));
  text.remove_prefix(word.size());
  return *number;
}

}  // namespace

bool is_pgm(const Source& source) {
  const std::string_view text = source.text();
  return (text.starts_with("P2") || text.starts_with("P5")) && text.size() > 2 && (is_space(text[2]) || text[2] == '#');
}

GreyImage decode_pgm(const Source& source) {
  const bool binary = source.text()[1] == '5';
  std::string_view text = source.text().substr(2);
  const int64_t cols = take_number(text);
  const int64_t rows = take_number(text);
  check_map_size(rows, cols);
  const int64_t white = take_number(text);
  if (white < 1 || white > 65535)
    throw Error(Code::kBadMap, "the PGM header's maximum grey is not from 1 to 65535; save the image again");
  const size_t sample_bytes = binary && white > 255 ? 2 : 1;
  if (binary && text.starts_with('#')) text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  // Exactly one space ends the header: the next byte is a pixel, whatever it looks like.
  if (text.size() <= static_cast<size_t>(rows * cols) * sample_bytes) throw cut_short();
  if (binary) text.remove_prefix(1);

  GreyImage image(rows, cols);
  for (size_t at = 0; at < static_cast<size_t>(rows * cols); ++at) {
    int64_t sample = binary ? static_cast<uint8_t>(text[at * sample_bytes]) : take_number(text);
    if (sample_bytes == 2) sample = sample << 8 | static_cast<uint8_t>(text[at * 2 + 1]);
    if (sample > white)
      throw Error(Code::kBadMap, "a PGM pixel is above the header's maximum grey; save the image again");
    image.pixels[at] = {static_cast<uint8_t>(white == 255 ? sample : (sample * 255 + white / 2) / white), 255};
  }
  const std::string_view rest = trim(binary ? text.substr(rows * cols * sample_bytes) : text);
  if (!rest.empty() && !rest.starts_with('#') && !rest.starts_with('P')) {
    throw Error(Code::kBadMap,
                "the PGM image has more pixels than its header says; correct the header, or save the image again");
  }
  return image;
}

}  // namespace gridpath
