#include "render/picture_file.hpp"

#include <filesystem>

#include "render/pages.hpp"
#include "render/picture/font.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

std::string picture_extension(const std::string& path, bool replay_allowed) {
  std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (extension == ".png" || extension == ".svg" || (extension == ".html" && replay_allowed)) return extension;
  throw error_at({path}, Code::kUnknownFormat,
                 fmt::format("a picture cannot be this kind of file; end its name in {}",
                             replay_allowed ? ".png, .svg or .html" : ".png or .svg"));
}

}  // namespace

PictureFile::PictureFile(const std::string& path, bool replay_allowed)
    : extension_(picture_extension(path, replay_allowed)), file_(path) {}

std::vector<Notice> PictureFile::save(const Scene& scene) {
  if (!is_replay()) return save(draw_scene(scene));
  save(replay_page(scene));
  return {};
}

std::vector<Notice> PictureFile::save(const Drawing& drawing) {
  save(extension_ == ".png" ? to_png(drawing) : to_svg(drawing));
  if (extension_ != ".png" || has_font()) return {};
  return {{Code::kLoss,
           "the picture has no words, as no font was found; install one, such as fonts-liberation, or draw an .svg"}};
}

void PictureFile::save(std::string_view bytes) {
  file_.write(bytes);
  file_.commit();
}

}  // namespace gridpath
