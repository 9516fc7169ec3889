#pragma once

#include <string>

#include "experiment/summary.hpp"

namespace gridpath {

std::string summary_table(const Summary& summary, bool per_map);
std::string summary_markdown(const Summary& summary, bool per_map);
std::string summary_csv(const Summary& summary, bool per_map);

/// `for_page` adds what the HTML report draws besides: thumbnails, and time by route length.
std::string summary_json(const Summary& summary, bool for_page = false);

}  // namespace gridpath
