#pragma once

// Kinds of file that people bring and gridpath does not read. Each is named, with the way in.

#include "formats/source.hpp"
#include "protocol/json_document.hpp"

namespace gridpath {

/// Throws if the file begins as one of them does.
void refuse_foreign(const Source& source);

/// The same for the files of other programs for many agents.
void refuse_foreign_instance(std::string_view text);

/// The same by its name.
void refuse_foreign_extension(const Source& source);

/// The same for JSON that has no map of ours in it.
void refuse_foreign_json(const Json& document);

Error foreign_format(std::string_view what, std::string_view way_in);

}  // namespace gridpath
