#include "formats/tiled/level.hpp"

#include <cmath>
#include <utility>
#include "formats/libraries.hpp"

#include "formats/tiled/tile_data.hpp"

namespace gridpath {
namespace {

Projection projection_of(const Json& map) {
  if (!map.contains("layers") && !map.contains("orientation")) {
    throw Error(Code::kBadMap, "this is a Tiled tileset or template, not a map; name the map that uses it");
  }
  const std::string orientation = map.value("orientation", "orthogonal");
  if (orientation != "isometric" && orientation != "orthogonal" && orientation != "oblique" &&
      orientation != "hexagonal") {
    throw Error(Code::kBadMap, fmt::format("the map is {}, so its tiles form no grid of squares or hexagons; use an "
                                           "orthogonal, isometric or hexagonal map",
                                           printable(orientation.substr(0, 40))));
  }
  Projection projection{orientation == "isometric", static_cast<double>(whole_number(map, "tilewidth")),
                        static_cast<double>(whole_number(map, "tileheight"))};
  if (orientation == "hexagonal") {
    // Tiled draws hexagons of even sizes.
    projection.tile_width = 2 * std::floor(projection.tile_width / 2);
    projection.tile_height = 2 * std::floor(projection.tile_height / 2);
    const bool odd =
        choose("staggerindex", map.value("staggerindex", "odd"), std::array<std::string_view, 2>{"odd", "even"}) == 0;
    projection.stagger =
        choose("staggeraxis", map.value("staggeraxis", "y"), std::array<std::string_view, 2>{"x", "y"}) == 1
            ? (odd ? Hex::kOddR : Hex::kEvenR)
            : (odd ? Hex::kOddQ : Hex::kEvenQ);
    projection.side = map.contains("hexsidelength")
                          ? static_cast<double>(std::max<int64_t>(0, whole_number(map, "hexsidelength")))
                          : 0;
  }
  if (projection.tile_width >= 1 && projection.tile_height >= 1) return projection;
  throw Error(Code::kBadMap, "the tiles have no size; set it in the map's properties in Tiled");
}

}  // namespace

Level::Level(const Source& source, bool needs_tilesets, Warnings& warnings)
    : source_(source),
      warnings_(warnings),
      document_(parse_tiled_document(source)),
      projection_(projection_of(*document_)) {
  for (const Json& entry : list_at(*document_, "tilesets")) {
    if (needs_tilesets || finds(source, entry, "source")) tilesets_.add(entry, source);
  }
  collect(*document_, std::nullopt, {});
  find_extent();
}

bool Level::finds(const Source& file, const Json& entry, const char* key) {
  if (!entry.contains(key) || is_file(file.beside(entry[key]))) return true;
  report(warnings_, guess::kMissingPart, key == std::string_view("source") ? "tileset" : key,
         quote(entry.value(key, "")));
  return false;
}

void Level::collect(const Json& group, std::optional<size_t> parent, Point outer_shift) {
  for (const Json& layer : list_at(group, "layers")) {
    if (layer.value("type", "") == "imagelayer") continue;
    const Point shift{outer_shift[0] + layer.value("offsetx", 0.0), outer_shift[1] + layer.value("offsety", 0.0)};
    layers_.push_back({layer.value("name", ""), parent});
    layers_.back().properties.add_from(layer);
    if (layer.contains("data") || layer.contains("chunks")) add_patches(layer, shift);
    for (const Json& object : list_at(layer, "objects")) {
      if (!object.contains("text") || !object.value("name", "").empty())
        layers_.back().objects.push_back(read_object(object, shift));
    }
    collect(layer, layers_.size() - 1, shift);
  }
}

void Level::add_patches(const Json& layer, Point shift) {
  // An isometric or hexagonal layer is shifted to look higher, and its tiles stay on their cells.
  const bool stays = projection_.isometric || projection_.stagger != Hex::kNone;
  const double right = stays ? 0 : std::round(shift[0] / projection_.tile_width);
  const double down = stays ? 0 : std::round(shift[1] / projection_.tile_height);
  if (!(std::abs(right) + std::abs(down) <= kMaxSide))
    throw Error(Code::kOverLimit, "a layer's offset is past the limit of 65,535 tiles; reduce it");
  if (shift != Point{})
    report(warnings_, guess::kLayerOffset, quote(layers_.back().name), shift[0], shift[1], right + 0.0, down + 0.0);
  const auto add = [&](const Json& part, int64_t x, int64_t y) {
    const Patch& patch = layers_.back().patches.emplace_back(
        Patch{&part.at("data"), layer.value("compression", ""), x + static_cast<int64_t>(right),
              y + static_cast<int64_t>(down), whole_number(part, "width"), whole_number(part, "height")});
    check_map_size(patch.height, patch.width);
    tiles_ += patch.width * patch.height;
    if (std::cmp_greater(tiles_ * 4, kMaxFileBytes)) {
      throw Error(Code::kOverLimit, "unpacked, the layers are over the limit of 2 GiB; remove some, or crop the map");
    }
  };
  for (const Json& chunk : list_at(layer, "chunks")) add(chunk, whole_number(chunk, "x"), whole_number(chunk, "y"));
  if (layer.contains("data")) add(layer, 0, 0);
}

const Level::Template& Level::template_of(const Json& object) {
  const auto [entry, is_new] = templates_.try_emplace(object.value("template", ""));
  Template& found = entry->second;
  if (!is_new || entry->first.empty() || !finds(source_, object, "template")) return found;
  const Source file = source_.read_beside(entry->first);
  const JsonDocument document = parse_tiled_document(file);
  found.object = document->at("object");
  if (document->contains("tileset") && finds(file, (*document)["tileset"], "source"))
    found.tilesets.add((*document)["tileset"], file);
  return found;
}

Level::Object Level::read_object(const Json& placed, Point shift) {
  const Template& pattern = template_of(placed);
  Json object = pattern.object;
  object.update(placed);
  Properties properties;
  const Tilesets::Set* set = nullptr;
  if (object.contains("gid")) {
    const Tilesets& tilesets = placed.contains("gid") ? tilesets_ : pattern.tilesets;
    const uint32_t number = whole_number(object, "gid") & kTileNumberMask;
    properties = tilesets.properties(number);
    set = &tilesets.set_of(number);
  }
  properties.add_from(pattern.object);
  properties.add_from(placed);
  return {lower_case(trim(object.value("name", ""))), std::move(properties), Outline(object, set, shift, projection_)};
}

/// An infinite map's own size means nothing: its chunks say how far it goes.
void Level::find_extent() {
  std::vector<Patch> patches;
  for (const Layer& layer : layers_) patches.insert(patches.end(), layer.patches.begin(), layer.patches.end());
  const Json infinite = document_->value("infinite", Json(false));
  if ((infinite != true && infinite != 1) || patches.empty()) {
    width_ = whole_number(*document_, "width");
    height_ = whole_number(*document_, "height");
  } else {
    left_ = std::ranges::min(patches, {}, &Patch::x).x;
    top_ = std::ranges::min(patches, {}, &Patch::y).y;
    for (const Patch& patch : patches) {
      width_ = std::max(width_, patch.x + patch.width - left_);
      height_ = std::max(height_, patch.y + patch.height - top_);
    }
  }
  check_map_size(height_, width_);
}

Frame Level::frame() const {
  std::multimap<std::string, Point> names;
  for (const Layer& layer : layers_) {
    for (const Object& object : layer.objects) {
      if (!object.name.empty()) names.emplace(object.name, object.outline.middle);
    }
  }
  const auto [width, height] = projection_.cell_size();
  Frame::World world{
      Frame::kPixels, width, height, static_cast<double>(left_) * width, static_cast<double>(top_) * height, 0};
  if (const Hex stagger = projection_.stagger; stagger != Hex::kNone) {
    // A hexagon's points stick out of its line. An infinite map may begin on a line of either kind.
    world.x += (projection_.tile_width - width) / 2;
    world.y += (projection_.tile_height - height) / 2;
    const bool first_is_shifted = is_shifted(stagger, static_cast<int>(top_ & 1), static_cast<int>(left_ & 1));
    world.stagger = shifts_rows(stagger) ? (first_is_shifted ? Hex::kEvenR : Hex::kOddR)
                                         : (first_is_shifted ? Hex::kEvenQ : Hex::kOddQ);
  }
  return {left_, top_, world, names.empty() ? nullptr : std::make_shared<const decltype(names)>(std::move(names))};
}

void Level::for_each_tile(const Layer& layer, const std::function<void(size_t, uint32_t)>& visit) const {
  for (const Patch& patch : layer.patches) {
    const auto tiles = decode_tiles(*patch.data, patch.compression, patch.width * patch.height);
    for (int64_t y = std::max(patch.y, top_); y < std::min(patch.y + patch.height, top_ + height_); ++y) {
      for (int64_t x = std::max(patch.x, left_); x < std::min(patch.x + patch.width, left_ + width_); ++x) {
        const uint32_t number = tiles[(y - patch.y) * patch.width + x - patch.x] & kTileNumberMask;
        if (number != 0) visit((y - top_) * width_ + x - left_, number);
      }
    }
  }
}

}  // namespace gridpath
