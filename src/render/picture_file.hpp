#pragma once

#include <optional>

#include "render/picture/pictures.hpp"
#include "support/output_file.hpp"

namespace gridpath {

/// A picture to write, of the kind that its name says. It is opened at once, so that a bad path fails before the
/// search.
class PictureFile {
 public:
  PictureFile(const std::string& path, bool replay_allowed);

  [[nodiscard]] bool is_replay() const { return extension_ == ".html"; }

  /// Each returns its warnings.
  std::vector<Notice> save(const Scene& scene);
  std::vector<Notice> save(const Drawing& drawing);

 private:
  void save(std::string_view bytes);

  std::string extension_;
  OutputFile file_;
};

}  // namespace gridpath
