#include "cli/outputs.hpp"

#include <filesystem>

namespace gridpath {

void refuse_to_overwrite(const std::string& output, std::span<const std::string> operands, const Arguments& arguments) {
  std::error_code ignored;
  for (const auto inputs : {operands, arguments.all("--costs")}) {
    for (const std::string& input : inputs) {
      if (!std::filesystem::equivalent(output, input, ignored)) continue;
      throw error_at({output}, Code::kFile, "this file is being read, and was left as it is; write to another name");
    }
  }
}

std::unique_ptr<PictureFile> open_picture(const Arguments& arguments, bool replay_allowed) {
  const auto path = arguments.text("--picture");
  if (!path) return nullptr;
  auto picture = std::make_unique<PictureFile>(*path, replay_allowed);
  refuse_to_overwrite(*path, arguments.operands(), arguments);
  return picture;
}

}  // namespace gridpath
