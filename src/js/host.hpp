#pragma once

// What WebAssembly asks of JavaScript. instance.ts is the other side.

#include <string_view>

namespace gridpath::js {

/// A call's result as JSON, or its error.
void reply(std::string_view json, bool is_error);

/// Hands over a copy of some bytes with the reply. Returns their number among its attachments.
int attach(std::string_view bytes);

/// Tells the call's `progress` two numbers. False if that says to stop.
bool report_progress(double first, double second);

}  // namespace gridpath::js
