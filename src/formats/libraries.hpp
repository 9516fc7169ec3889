#pragma once

// What the readers of text need of the system and of other libraries. libraries.cpp has it for a computer, and
// js/host.cpp for WebAssembly, along with `Source::read` and a refusal of images.

#include <map>
#include <span>

#include "formats/source.hpp"

namespace gridpath {

bool is_file(const std::filesystem::path& path);

struct XmlElement {
  /// Empty if there is none.
  [[nodiscard]] std::string_view attribute(std::string_view key) const {
    const auto found = attributes.find(key);
    return found != attributes.end() ? std::string_view(found->second) : std::string_view();
  }

  std::string name;
  std::map<std::string, std::string, std::less<>> attributes{};
  /// Its own, without that of its children.
  std::string text{};
  std::vector<XmlElement> children{};
};

/// The root element of a file in UTF-8.
XmlElement parse_xml(const Source& source);

/// For "zlib", "gzip" or "zstd". False unless the result just fills `out`.
bool decompress(std::string_view method, std::span<const uint8_t> packed, std::span<std::byte> out);

}  // namespace gridpath
