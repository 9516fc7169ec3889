#include "formats/tiled/tile_data.hpp"

#include <fmt/format.h>

#include <cstring>

#include "formats/libraries.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

Error wrong_size(size_t count) {
  return {Code::kBadMap,
          fmt::format("the tile data is damaged, or is not the {} that its size says; save the map again in Tiled",
                      counted(count, "tile"))};
}

std::vector<uint8_t> decode_base64(std::string_view text) {
  std::vector<uint8_t> bytes;
  uint32_t bits = 0;
  int held = 0;
  for (const char letter : text) {
    if (letter == '=' || std::isspace(static_cast<unsigned char>(letter)) != 0) continue;
    const size_t digit = kBase64Digits.find(letter);
    if (digit == std::string_view::npos)
      throw Error(Code::kBadMap, "the tile data is not base64; save the map again in Tiled");
    bits = bits << 6 | digit;
    held += 6;
    if (held >= 8) bytes.push_back(bits >> (held -= 8));
  }
  return bytes;
}

}  // namespace

ZeroedArray<uint32_t> decode_tiles(const Json& data, std::string_view compression, size_t count) {
  ZeroedArray<uint32_t> tiles(count);
  if (!data.is_string()) {
    const auto numbers = numbers_in(data);
    if (!numbers || numbers->size() != count) throw wrong_size(count);
    std::ranges::transform(*numbers, tiles.data(), [&](double number) {
      if (number >= 0 && number < 0x1p32) return static_cast<uint32_t>(number);
      throw wrong_size(count);
    });
    return tiles;
  }
  std::vector<uint8_t> bytes = decode_base64(data.get_ref<const std::string&>());
  const size_t size = count * sizeof(uint32_t);
  bool exact = false;
  if (compression.empty()) {
    exact = bytes.size() == size;
    if (exact) std::memcpy(tiles.data(), bytes.data(), size);
  } else if (compression == "zlib" || compression == "gzip" || compression == "zstd") {
    exact = decompress(compression, bytes, std::as_writable_bytes(std::span(tiles.data(), count)));
  } else {
    throw Error(Code::kBadMap,
                fmt::format("unknown compression {}; save the map with zlib, gzip, zstd or none", quote(compression)));
  }
  if (!exact) throw wrong_size(count);
  return tiles;
}

}  // namespace gridpath
