#pragma once

#include "render/field_text.hpp"
#include "render/picture/drawing.hpp"
#include "render/scene.hpp"

namespace gridpath {

Drawing draw_scene(const Scene& scene);

/// A heat map, with arrows where the cells are large enough.
Drawing draw_field(const FieldReport& report);

}  // namespace gridpath
