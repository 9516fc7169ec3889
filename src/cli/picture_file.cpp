#include "cli/picture_file.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "render/pages.hpp"

namespace gridpath {

void refuse_to_overwrite(const std::string& output, std::span<const std::string> inputs) {
  std::error_code ignored;
  for (const std::string& input : inputs) {
    if (std::filesystem::equivalent(output, input, ignored)) {
      throw Error({output}, "this file is being read, and was left as it is; write to another name");
    }
  }
}

PictureFile::PictureFile(const Arguments& arguments, bool replay_allowed) {
  const auto path = arguments.text("--picture");
  if (!path) return;
  extension_ = lower_case(std::filesystem::path(*path).extension().string());
  if (extension_ != ".png" && extension_ != ".svg" && !(is_replay() && replay_allowed)) {
    throw Error({*path}, fmt::format("--picture cannot write this kind of file; end its name in {}",
                                     replay_allowed ? ".png, .svg or .html" : ".png or .svg"));
  }
  refuse_to_overwrite(*path, arguments.operands());
  refuse_to_overwrite(*path, arguments.all("--costs"));
  file_.emplace(*path);
}

void PictureFile::save(const Scene& scene) { is_replay() ? save(replay_page(scene)) : save(draw_scene(scene)); }

void PictureFile::save(const Drawing& drawing) { save(extension_ == ".png" ? to_png(drawing) : to_svg(drawing)); }

void PictureFile::save(std::string_view bytes) {
  if (!file_) return;
  file_->write(bytes);
  file_->commit();
}

}  // namespace gridpath
