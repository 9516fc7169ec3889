#pragma once

#include <yaml-cpp/yaml.h>

#include "formats/source.hpp"

namespace gridpath {

inline Place place_of(const Source& source, const YAML::Mark& mark) {
  return {source.name(), static_cast<size_t>(mark.line + 1), static_cast<size_t>(mark.column + 1)};
}

inline YAML::Node parse_yaml(const Source& source, size_t most_mebibytes) try {
  if (source.text().size() > most_mebibytes << 20)
    throw Error(Code::kOverLimit,
                fmt::format("this YAML is over the limit of {} MiB; check that it is the right file", most_mebibytes));
  source.require_utf8();
  return YAML::Load(std::string(source.text()));
} catch (const YAML::Exception& error) {
  throw error_at(place_of(source, error.mark), Code::kBadMap,
                 fmt::format("broken YAML: {}; write one 'key: value' a line", printable(error.msg)));
}

}  // namespace gridpath
