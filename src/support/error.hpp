#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace gridpath {

/// Where in a file something is. Lines and columns count from 1; 0 means that there is none.
struct Place {
  std::string_view file;
  size_t line = 0;
  size_t column = 0;
};

/// Something that the user can mend. The message is one line: the cause, then the remedy.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}
  Error(const Place& place, const std::string& message) : std::runtime_error(prefix(place) + message), placed_(true) {}

  /// This error at `place`, unless it already says where it is.
  [[nodiscard]] Error at(const Place& place) const { return placed_ ? *this : Error(place, what()); }

 private:
  static std::string prefix(const Place& place) {
    std::string text(place.file);
    if (place.line > 0) text.append(":").append(std::to_string(place.line));
    if (place.column > 0) text.append(":").append(std::to_string(place.column));
    return text + ": ";
  }

  bool placed_ = false;
};

}  // namespace gridpath
