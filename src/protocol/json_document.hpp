#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "support/error.hpp"

namespace gridpath {

using Json = nlohmann::json;

inline constexpr size_t kMaxJsonDepth = 64;

/// Parses within the limit on nesting, and refuses a key that is given twice. `first` is where the text begins.
Json parse_json(std::string_view text, const Place& first);

/// The same for a whole file, in which long arrays of numbers are packed into a sixteenth or half of the memory.
/// Read those with `numbers_in`.
Json parse_json_file(std::string_view text, std::string_view name);

Json pack_numbers(const std::vector<double>& numbers);

/// The numbers of an array, packed or not; nothing if it is anything else.
std::optional<std::vector<double>> numbers_in(const Json& array);

}  // namespace gridpath
