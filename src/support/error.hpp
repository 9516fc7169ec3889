#pragma once

// Making notices. Below cli/, no message spells an option: it mentions one, and each front end writes that its way.

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "gridpath/notice.hpp"

namespace gridpath {

/// Where in a file something is. Lines and columns count from 1; 0 means that there is none.
struct Place {
  std::string_view file;
  size_t line = 0;
  size_t column = 0;
};

/// Marks the options in our own words, which are written there as `name` or `name=value`.
std::string mark_options(std::string_view words);

/// `fmt::format`, for a message that mentions options. Only `words` can mention one; the arguments stay text.
template <class... Arguments>
std::string phrase(fmt::format_string<Arguments...> words, Arguments&&... arguments) {
#if FMT_VERSION >= 100000
  const fmt::string_view text = words.get();
#else
  const fmt::string_view text = words;
#endif
  return fmt::vformat(mark_options({text.data(), text.size()}), fmt::make_format_args(arguments...));
}

/// A cell in a message, which a front end may write in other coordinates.
std::string mention(Cell cell);

/// The same at `place`, unless it says where it is already.
Notice placed(Notice notice, const Place& place);
Error placed(const Error& error, const Place& place);

Error error_at(const Place& place, Code code, std::string pattern, Facts facts = {});

}  // namespace gridpath
