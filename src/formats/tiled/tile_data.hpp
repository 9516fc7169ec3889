#pragma once

#include <cstdint>

#include "protocol/json_document.hpp"
#include "support/zeroed_array.hpp"

namespace gridpath {

/// The top four bits of a tile's number say how it is flipped or turned.
inline constexpr uint32_t kTileNumberMask = 0x0FFFFFFF;

/// The `count` tile numbers of a layer or a chunk. Compressed data is never unpacked past that size.
ZeroedArray<uint32_t> decode_tiles(const Json& data, std::string_view compression, size_t count);

}  // namespace gridpath
