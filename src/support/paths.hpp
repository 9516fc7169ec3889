#pragma once

#include <filesystem>
#include <string>

namespace gridpath {

// Our paths are UTF-8 on every system, which a plain string is not on Windows.

inline std::filesystem::path path_of(const std::string& text) { return std::u8string(text.begin(), text.end()); }

inline std::string text_of_path(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace gridpath
