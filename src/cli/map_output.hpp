#pragma once

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "formats/map_formats.hpp"

namespace gridpath {

Flag map_format_flag(std::string_view where_not_given);

/// The format that `--format` names, else the one with the extension of `path`, else null.
const MapFormat* map_format_to_write(const Arguments& arguments, const std::string& path);

}  // namespace gridpath
