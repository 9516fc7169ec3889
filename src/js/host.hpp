#pragma once

// What WebAssembly asks of JavaScript. instance.ts is the other side.

#include <string_view>
#include <vector>

namespace gridpath::js {

/// A call's result as JSON, or its error.
void reply(std::string_view json, bool is_error);

/// Hands over a copy of some bytes with the reply. Returns their number among its attachments.
int attach(std::string_view bytes);

template <class Number>
int attach_numbers(const std::vector<Number>& numbers) {
  return attach({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
}

/// Tells the call's `progress` two numbers. False if that says to stop.
bool report_progress(double first, double second);

}  // namespace gridpath::js
