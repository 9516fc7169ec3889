#pragma once

// Options as JSON, the same in a line of a batch and in a binding's options.

#include "gridpath/gridpath.hpp"
#include "protocol/json_document.hpp"
#include "protocol/settings.hpp"

namespace gridpath {

/// Options are written as in the JSON that sets them.
const Wording& json_wording();

Error bad_key(std::string_view key, std::string_view wanted);

bool is_switched_on(const Json& object, const char* key);

TypedPoint point_at_key(const Json& point, std::string_view key, const Coordinates& coordinates);

/// Null is the default, and one point stands for a list of it. Lua writes an empty list as {}, and 4 as 4.0.
Setting setting_in(const Json& value, std::string_view key, const Option& option, const Coordinates& coordinates);

/// Not for points. Null changes nothing.
void set_from_json(const Option& option, Slot slot, const Json& value);

/// All but those of the layout.
Options options_in(const Json& object);

}  // namespace gridpath
