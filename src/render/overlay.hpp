#pragma once

#include <optional>
#include <string>

#include "render/scene.hpp"

namespace gridpath {

struct OverlayStyle {
  bool colour = false;
  /// The map is scaled down to fit this many columns; without it, it is drawn in full.
  std::optional<int> width;
  Wording wording;
};

/// The first panel as text.
std::string draw_overlay(const Scene& scene, const OverlayStyle& style);

/// Every panel under its label, as many to a row as fit.
std::string draw_overlays_side_by_side(const Scene& scene, const OverlayStyle& style);

}  // namespace gridpath
