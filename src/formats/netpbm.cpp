// PBM, PGM and PPM: P1 to P3 have their samples as text, and P4 to P6 as bytes. They are read here because libnetpbm
// ends the process on a bad file, and stb_image misreads text, 16 bits and files that are cut short.

#include "formats/image.hpp"
#include "formats/readers.hpp"

namespace gridpath {
namespace {

bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

Error bad_netpbm(std::string_view cause) {
  return {Code::kBadMap, fmt::format("the image {}; save or copy it again", cause)};
}
Error cut_short() { return bad_netpbm("has fewer pixels than its header says"); }

/// Takes the next number off the front, past spaces and comments. Bits may have no spaces between them.
int64_t take_number(std::string_view& text, size_t most_digits = std::string_view::npos) {
  while (!text.empty() && (is_space(text[0]) || text[0] == '#')) {
    text.remove_prefix(text[0] == '#' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
  }
  if (text.empty()) throw cut_short();
  const std::string_view rest = text.substr(0, most_digits);
  const std::string_view word(rest.begin(),
                              std::ranges::find_if(rest, [](char byte) { return is_space(byte) || byte == '#'; }));
  const auto number = parse_integer(word);
  if (!number || *number < 0) throw bad_netpbm(fmt::format("has {} where a number should be", quote(word)));
  text.remove_prefix(word.size());
  return *number;
}

/// The samples that follow a header.
struct Samples {
  int next(int64_t col, int64_t cols) {
    int64_t sample = 0;
    if (!binary) {
      sample = take_number(text, bits ? 1 : std::string_view::npos);
    } else if (bits) {
      sample = static_cast<uint8_t>(text[0]) >> (7 - col % 8) & 1;
      if (col % 8 == 7 || col + 1 == cols) text.remove_prefix(1);
    } else {
      sample = white > 255 ? static_cast<uint8_t>(text[0]) << 8 | static_cast<uint8_t>(text[1])
                           : static_cast<uint8_t>(text[0]);
      text.remove_prefix(white > 255 ? 2 : 1);
    }
    if (sample > white) throw bad_netpbm("has a pixel above the header's maximum");
    // Among bits, 1 is black.
    return static_cast<int>(bits ? 255 * (1 - sample) : sample);
  }

  std::string_view text;
  bool binary;
  bool bits;
  int64_t white;
};

}  // namespace

bool is_netpbm(const Source& source) {
  const std::string_view text = source.text();
  if (text.size() < 3 || text[0] != 'P' || text[1] < '1' || text[1] > '6' || (!is_space(text[2]) && text[2] != '#'))
    return false;
  // A typed map may begin with a player and a cost, and then has no size after them.
  const std::string_view rest = trim(text.substr(2, 256));
  return text[1] == '2' || text[1] == '5' ||
         (!rest.empty() && std::isdigit(static_cast<unsigned char>(rest[0])) != 0) ||
         (text[2] != '#' && rest.starts_with('#'));
}

GreyImage decode_netpbm(const Source& source) {
  const int kind = source.text()[1] - '1';
  Samples samples{source.text().substr(2), kind >= 3, kind % 3 == 0, 1};
  std::string_view& text = samples.text;
  const int64_t cols = take_number(text);
  const int64_t rows = take_number(text);
  check_map_size(rows, cols);
  if (!samples.bits) samples.white = take_number(text);
  if (samples.white < 1 || samples.white > 65535) throw bad_netpbm("has a maximum that is not from 1 to 65535");
  const bool colour = kind % 3 == 2;
  const int64_t row_bytes = samples.bits && samples.binary
                                ? (cols + 7) / 8
                                : cols * (colour ? 3 : 1) * (samples.binary && samples.white > 255 ? 2 : 1);
  if (samples.binary && text.starts_with('#')) text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  // Exactly one space ends the header: the next byte is a pixel, whatever it looks like.
  if (std::ssize(text) <= rows * row_bytes) throw cut_short();
  if (samples.binary) text.remove_prefix(1);

  GreyImage image(rows, cols, samples.bits ? 255 : static_cast<int>(samples.white));
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t col = 0; col < cols; ++col) {
      const int first = samples.next(col, cols);
      const int green = colour ? samples.next(col, cols) : first;
      image.set(row * cols + col, colour ? luma(first, green, samples.next(col, cols)) : first);
    }
  }
  const std::string_view rest = trim(text);
  if (!rest.empty() && !rest.starts_with('#') && !rest.starts_with('P'))
    throw bad_netpbm("has more pixels than its header says");
  return image;
}

}  // namespace gridpath
