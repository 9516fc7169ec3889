#pragma once

#include <functional>

#include "protocol/json_writer.hpp"
#include "render/scene.hpp"

namespace gridpath {

/// Gives the JSON that stands for some bytes.
using Packer = std::function<std::string(std::string_view bytes)>;

/// The object that pages/replay_data.js calls a `Replay`. The traces of its searches are detailed.
void write_replay(JsonWriter& json, const Scene& scene, const Packer& pack);

}  // namespace gridpath
