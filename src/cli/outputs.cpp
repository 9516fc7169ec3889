#include "cli/outputs.hpp"

#include <filesystem>

#include "formats/map_formats.hpp"

namespace gridpath {

void refuse_to_overwrite(const std::string& output, std::span<const std::string> operands, const Arguments& arguments) {
  std::error_code ignored;
  if (!std::filesystem::exists(output, ignored)) return;
  for (const auto inputs :
       {operands, arguments.all("--costs"), arguments.all("--heights"), arguments.all("--estimates")}) {
    for (const std::string& input : inputs) {
      const auto is_output = [&](const std::filesystem::path& file) { return equivalent(file, output, ignored); };
      if (std::ranges::none_of(files_of_map(input), is_output)) continue;
      throw error_at({output}, Code::kFile, "this file is being read, and was left as it is; write to another name");
    }
  }
}

std::unique_ptr<PictureFile> open_picture(const Arguments& arguments, PictureFile::Subject subject) {
  const auto path = arguments.text("--picture");
  if (!path) return nullptr;
  auto picture = std::make_unique<PictureFile>(*path, subject);
  refuse_to_overwrite(*path, arguments.operands(), arguments);
  return picture;
}

}  // namespace gridpath
