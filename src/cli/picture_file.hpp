#pragma once

#include <optional>

#include "cli/arguments.hpp"
#include "render/picture/pictures.hpp"
#include "support/output_file.hpp"

namespace gridpath {

/// Throws if `output` is the same file as one of the inputs.
void refuse_to_overwrite(const std::string& output, std::span<const std::string> inputs);

/// The file that `--picture` names, if it is given. It is opened at once, so that a bad path fails before the search.
class PictureFile {
 public:
  PictureFile(const Arguments& arguments, bool replay_allowed);

  explicit operator bool() const { return file_.has_value(); }
  [[nodiscard]] bool is_replay() const { return extension_ == ".html"; }

  void save(const Scene& scene);
  void save(const Drawing& drawing);

 private:
  void save(std::string_view bytes);

  std::string extension_;
  std::optional<OutputFile> file_;
};

}  // namespace gridpath
