#pragma once

#include "formats/reading.hpp"
#include "gridpath/io.hpp"
#include "support/option_table.hpp"

namespace gridpath {

/// A row for each member of `LoadOptions`.
const OptionTable<LoadOptions>& load_option_table();

/// The options as the readers take them. Throws for a bad one.
ReadOptions reading_of(const LoadOptions& options);

}  // namespace gridpath
