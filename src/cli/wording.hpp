#pragma once

#include "support/error.hpp"

namespace gridpath {

/// "--wall-margin" for the option "wall_margin".
std::string flag_of(std::string_view option);

/// Options as they are typed in a shell.
const Wording& flag_wording();

/// Words from one of the library's tables, with the options in them as flags.
std::string in_flags(std::string_view words);

}  // namespace gridpath
