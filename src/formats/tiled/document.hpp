#pragma once

#include "formats/source.hpp"
#include "protocol/json_document.hpp"

namespace gridpath {

/// A Tiled map, tileset or template in the shape of Tiled's JSON, whether the file is JSON or XML.
JsonDocument parse_tiled_document(const Source& source);

/// The list under `key`, or an empty one.
inline const Json& list_at(const Json& object, const char* key) {
  static const Json kEmpty = Json::array();
  const auto found = object.find(key);
  return found != object.end() && found->is_array() ? *found : kEmpty;
}

/// A number of the document as a whole one. Throws if it is missing or absurd.
int64_t whole_number(const Json& object, const char* key);

}  // namespace gridpath
