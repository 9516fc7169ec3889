#include "cli/map_output.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace gridpath {
namespace {

std::vector<std::string_view> writable_formats() {
  std::vector<std::string_view> writable = format_names();
  std::erase_if(writable, [](std::string_view name) { return find_format(name).write == nullptr; });
  return writable;
}

}  // namespace

Flag map_format_flag(std::string_view where_not_given) {
  return {"--format", "NAME", fmt::format("{}; default {}", list_in_words(writable_formats(), "or"), where_not_given),
          writable_formats()};
}

const MapFormat* map_format_to_write(const Arguments& arguments, const std::string& path) {
  const std::vector<std::string_view> writable = writable_formats();
  if (const auto chosen = arguments.choice<size_t>("--format", writable)) return &find_format(writable[*chosen]);
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  for (const std::string_view name : writable) {
    if (split_words(find_format(name).extensions).front() == extension) return &find_format(name);
  }
  return path == "-" ? &find_format("ascii") : nullptr;
}

}  // namespace gridpath
