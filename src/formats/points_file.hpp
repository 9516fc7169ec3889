#pragma once

#include <string>
#include <vector>

#include "grid/frame.hpp"
#include "gridpath/notice.hpp"

namespace gridpath {

/// A point on each line, with commas, semicolons, tabs or spaces between its numbers; or a name. "-" is standard input.
std::vector<Cell> read_points_file(const std::string& path, const Coordinates& coordinates,
                                   std::vector<Notice>& warnings);

}  // namespace gridpath
