#pragma once

#include <optional>

#include "render/picture/pictures.hpp"
#include "support/output_file.hpp"

namespace gridpath {

/// A picture to write, of the kind that its name says. It is opened at once, so that a bad path fails before the
/// search.
class PictureFile {
 public:
  /// A plan can also be a page, and a search a page or a GIF.
  enum Subject : uint8_t { kField, kPlan, kSearch };

  PictureFile(const std::string& path, Subject subject);

  [[nodiscard]] bool moves() const { return extension_ == ".html" || extension_ == ".gif"; }
  /// Whether the trace of a search must be detailed.
  [[nodiscard]] bool needs_detail(const Grid& grid) const { return moves() || is_small(grid); }
  /// Throws if this map is too large for it.
  void check_size(const Grid& grid) const;

  /// Each returns its warnings.
  std::vector<Notice> save(const Scene& scene);
  std::vector<Notice> save(const Drawing& drawing);

 private:
  std::vector<Notice> save(std::string_view bytes);

  std::string extension_;
  OutputFile file_;
};

}  // namespace gridpath
