// Tiled maps. The format knows nothing of walls, so they come from tile properties or from a layer that is named.

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "formats/readers.hpp"
#include "formats/tiled/tile_data.hpp"
#include "formats/tiled/tilesets.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

/// A rectangle of tiles: a whole layer, or one chunk of an infinite map's.
struct Patch {
  const Json* data;
  std::string compression;
  int64_t x, y, width, height;
  bool all_walls;
};

/// Whether a layer or an object has a property that says so.
bool collides(const Json& thing) {
  return std::ranges::any_of(list_at(thing, "properties"), [](const Json& property) {
    const Json value = property.value("value", Json());
    return is_collision_property(property.value("name", "")) && (value == true || value == "true");
  });
}

/// What a layer inherits from the groups around it.
struct Context {
  double x = 0;
  double y = 0;
  bool all_walls = false;
};

class TiledReader {
 public:
  TiledReader(const Source& source, const ReadOptions& options)
      : source_(source), options_(options), document_(parse_tiled_document(source)) {}

  MapData read() {
    read_geometry();
    read_tilesets();
    collect(document_, {});
    require_walls();
    find_extent();
    MapData map{paint()};
    map.frame = {left_, top_,
                 Frame::World{false, tile_width_, tile_height_, static_cast<double>(left_) * tile_width_,
                              static_cast<double>(top_) * tile_height_, 0}};
    for (const auto& [object, context] : objects_) add_mark(*object, context, map);
    warn_of_solid_objects();
    map.warnings = std::move(warnings_);
    return map;
  }

 private:
  void read_geometry() {
    if (!document_.contains("layers") && !document_.contains("orientation")) {
      throw Error(Code::kBadMap, "this is a Tiled tileset or template, not a map; name the map that uses it");
    }
    const std::string orientation = document_.value("orientation", "orthogonal");
    isometric_ = orientation == "isometric";
    if (!isometric_ && orientation != "orthogonal" && orientation != "oblique") {
      throw Error(
          Code::kBadMap,
          fmt::format("the map is {}, so its tiles do not form a square grid; use an orthogonal or isometric map",
                      printable(orientation.substr(0, 40))));
    }
    // Objects on an isometric map are placed in units of the tile's height along both axes.
    tile_height_ = static_cast<double>(whole_number(document_, "tileheight"));
    tile_width_ = isometric_ ? tile_height_ : static_cast<double>(whole_number(document_, "tilewidth"));
    if (tile_width_ < 1 || tile_height_ < 1)
      throw Error(Code::kBadMap, "the tiles have no size; set it in the map's properties in Tiled");
  }

  void read_tilesets() {
    for (const Json& entry : list_at(document_, "tilesets")) {
      const bool missing = entry.contains("source") && !exists(source_.beside(entry["source"]));
      if (missing && !options_.wall_layers.empty()) {
        warnings_.push_back({Code::kGuess, fmt::format("the tileset {} is missing, so any costs in it were not read",
                                                       quote(entry["source"].get<std::string>()))});
      } else {
        tilesets_.add(entry, source_);
      }
    }
  }

  void collect(const Json& group, const Context& outer) {
    for (const Json& layer : list_at(group, "layers")) {
      const std::string name = layer.value("name", "");
      const std::string type = layer.value("type", "tilelayer");
      const bool named = std::ranges::find(options_.wall_layers, name) != options_.wall_layers.end();
      const Context context{outer.x + layer.value("offsetx", 0.0), outer.y + layer.value("offsety", 0.0),
                            outer.all_walls || named || (options_.wall_layers.empty() && collides(layer))};
      if (type == "tilelayer" || type == "group") layer_names_.push_back(name);
      if (type == "tilelayer") add_patches(layer, context);
      if (type == "group") collect(layer, context);
      for (const Json& object : list_at(layer, "objects")) objects_.emplace_back(&object, context);
    }
  }

  void add_patches(const Json& layer, const Context& context) {
    const double right = isometric_ ? 0 : std::round(context.x / tile_width_);
    const double down = isometric_ ? 0 : std::round(context.y / tile_height_);
    if (!(std::abs(right) + std::abs(down) <= kMaxSide))
      throw Error(Code::kOverLimit, "a layer's offset is past the limit of 65,535 tiles; reduce it");
    if (context.x != 0 || context.y != 0) {
      warnings_.push_back(
          {Code::kGuess, fmt::format("the layer {} is offset by {},{} pixels, which was taken as {},{} tiles",
                                     quote(layer.value("name", "")), context.x, context.y, right + 0.0, down + 0.0)});
    }
    const auto add = [&](const Json& part, int64_t x, int64_t y) {
      const Patch& patch =
          patches_.emplace_back(Patch{&part.at("data"), layer.value("compression", ""), x + static_cast<int64_t>(right),
                                      y + static_cast<int64_t>(down), whole_number(part, "width"),
                                      whole_number(part, "height"), context.all_walls});
      check_map_size(patch.height, patch.width);
      tiles_ += patch.width * patch.height;
      if (std::cmp_greater(tiles_ * 4, kMaxFileBytes)) {
        throw Error(Code::kOverLimit, "unpacked, the layers are over the limit of 2 GiB; remove some, or crop the map");
      }
    };
    for (const Json& chunk : list_at(layer, "chunks")) add(chunk, whole_number(chunk, "x"), whole_number(chunk, "y"));
    if (layer.contains("data")) add(layer, 0, 0);
  }

  [[nodiscard]] bool infinite() const {
    const Json flag = document_.value("infinite", Json(false));
    return flag == true || flag == 1;
  }

  void require_walls() const {
    std::string layers;
    for (const std::string& name : layer_names_) layers += (layers.empty() ? "" : ", ") + quote(name);
    for (const std::string& name : options_.wall_layers) {
      if (std::ranges::find(layer_names_, name) != layer_names_.end()) continue;
      throw Error(Code::kBadMap,
                  phrase("there is no tile layer {}; give `wall_layer` one of: {}", quote(name), layers));
    }
    if (!options_.wall_layers.empty() || tilesets_.say_anything() || std::ranges::any_of(patches_, &Patch::all_walls))
      return;
    throw Error(Code::kBadMap, phrase("nothing in this Tiled map says what a wall is; give tiles a 'collides' or "
                                      "'cost' property, or pass `wall_layer` with one of its layers: {}",
                                      layers.empty() ? "(it has none)" : layers));
  }

  /// An infinite map's own size means nothing: its chunks say how far it goes.
  void find_extent() {
    if (!infinite() || patches_.empty()) {
      width_ = whole_number(document_, "width");
      height_ = whole_number(document_, "height");
    } else {
      left_ = std::ranges::min(patches_, {}, &Patch::x).x;
      top_ = std::ranges::min(patches_, {}, &Patch::y).y;
      for (const Patch& patch : patches_) {
        width_ = std::max(width_, patch.x + patch.width - left_);
        height_ = std::max(height_, patch.y + patch.height - top_);
      }
    }
    check_map_size(height_, width_);
  }

  /// A wall on any layer is a wall. Of several costs the top one counts, as a bridge does over a swamp.
  [[nodiscard]] Grid paint() const {
    constexpr double kPaintedWall = -1;
    ZeroedArray<double> costs(width_ * height_);
    for (const Patch& patch : patches_) {
      const auto tiles = decode_tiles(*patch.data, patch.compression, patch.width * patch.height);
      for (int64_t at = 0; at < patch.width * patch.height; ++at) {
        const uint32_t number = tiles[at] & kTileNumberMask;
        if (number == 0) continue;
        const int64_t row = patch.y + at / patch.width - top_;
        const int64_t col = patch.x + at % patch.width - left_;
        if (row < 0 || row >= height_ || col < 0 || col >= width_) continue;
        const Tilesets::Tile tile = tilesets_[number];
        double& cost = costs[row * width_ + col];
        if (patch.all_walls || tile.impassable || (tile.collides && options_.wall_layers.empty())) cost = kPaintedWall;
        if (cost != kPaintedWall && tile.cost > 0) cost = tile.cost;
      }
    }
    return Grid::from_costs(height_, width_, [&](int row, int col) {
      const double cost = costs[row * width_ + col];
      return cost == kPaintedWall ? kWall : cost == 0 ? 1 : cost;
    });
  }

  void add_mark(const Json& placed, const Context& context, MapData& map) const {
    Json object = Json::object();
    if (placed.contains("template") && (!placed.contains("name") || mark_of(placed) != Mark::kNone) &&
        exists(source_.beside(placed["template"]))) {
      object = parse_tiled_document(source_.read_beside(placed["template"])).at("object");
    }
    object.update(placed);
    const Mark mark = mark_of(object);
    if (mark == Mark::kNone) return;
    const auto [x, y] = centre_of(object);
    const Coordinates pixels(map.grid, map.frame, Coords::kWorld);
    const Cell cell = pixels.to_cell({x + context.x, y + context.y},
                                     mark == Mark::kStart ? "the start object at" : "the goal object at");
    map.marks.add(mark, cell, {source_.name()});
  }

  void warn_of_solid_objects() {
    const auto solid = std::ranges::count_if(objects_, [&](const auto& placed) {
      const auto& [object, context] = placed;
      const bool solid_tile =
          object->contains("gid") && tilesets_[whole_number(*object, "gid") & kTileNumberMask].collides;
      return mark_of(*object) == Mark::kNone && (context.all_walls || solid_tile || collides(*object));
    });
    if (solid == 0) return;
    warnings_.push_back(
        {Code::kGuess, fmt::format("ignored {} that should collide, as only tile layers make walls; paint walls there",
                                   counted(solid, "object"))});
  }

  static Mark mark_of(const Json& object) {
    const std::string name = lower_case(trim(object.value("name", "")));
    return name == "start" ? Mark::kStart : name == "goal" ? Mark::kGoal : Mark::kNone;
  }

  /// A shape hangs from its top left corner, and a tile object stands on its bottom left one.
  [[nodiscard]] Point centre_of(const Json& object) const {
    std::string anchor = "topleft";
    double width = object.value("width", 0.0);
    double height = object.value("height", 0.0);
    if (object.contains("gid")) {
      anchor = tilesets_.alignment(whole_number(object, "gid") & kTileNumberMask);
      if (anchor.empty()) anchor = "bottomleft";
      if (isometric_) anchor = "bottomright";
      if (width == 0 || isometric_) width = tile_width_;
      if (height == 0 || isometric_) height = tile_height_;
    }
    const double right = anchor.ends_with("left") ? width / 2 : anchor.ends_with("right") ? -width / 2 : 0;
    const double down = anchor.starts_with("top") ? height / 2 : anchor.starts_with("bottom") ? -height / 2 : 0;
    const double turn = object.value("rotation", 0.0) * std::numbers::pi / 180;
    return {object.value("x", 0.0) + right * std::cos(turn) - down * std::sin(turn),
            object.value("y", 0.0) + right * std::sin(turn) + down * std::cos(turn)};
  }

  const Source& source_;
  const ReadOptions& options_;
  Json document_;
  Tilesets tilesets_;
  std::vector<Patch> patches_;
  std::vector<std::pair<const Json*, Context>> objects_;
  std::vector<std::string> layer_names_;
  std::vector<Notice> warnings_;
  bool isometric_ = false;
  double tile_width_ = 0;
  double tile_height_ = 0;
  int64_t left_ = 0, top_ = 0, width_ = 0, height_ = 0;
  int64_t tiles_ = 0;
};

void add_named_files(const Json& part, const Source& source, std::vector<std::filesystem::path>& files) {
  for (const char* key : {"image", "source", "template"}) {
    if (part.contains(key) && part[key].is_string()) files.push_back(source.beside(part[key]));
  }
  for (const char* key : {"tilesets", "tiles", "layers", "objects"}) {
    for (const Json& inner : list_at(part, key)) add_named_files(inner, source, files);
  }
}

}  // namespace

bool is_tiled(const Source& source) {
  const std::string_view text = trim(source.text());
  if (text.starts_with("<?xml") || text.starts_with("<map") || text.starts_with("<tileset")) return true;
  const auto has = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
  return source.extension() == ".tmx" || source.extension() == ".tmj" ||
         (text.starts_with('{') && has("\"tilewidth\"") &&
          (has("\"layers\"") || has("\"tilecount\"") || has("\"image\"")));
}

std::vector<std::filesystem::path> tiled_companions(const Source& source) {
  const Json document = parse_tiled_document(source);
  std::vector<std::filesystem::path> files;
  // A tileset is no map even where no map here uses it.
  if (!document.contains("layers")) files.emplace_back(source.name());
  add_named_files(document, source, files);
  return files;
}

MapData read_tiled(Source& source, const ReadOptions& options) {
  try {
    return TiledReader(source, options).read();
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw Error(Code::kBadMap, fmt::format("this is not as Tiled writes a map ({}); save it again in Tiled",
                                           printable(cause.substr(cause.find("] ") + 2))));
  } catch (const std::filesystem::filesystem_error& error) {
    throw Error(Code::kBadMap,
                fmt::format("a file that it names cannot be read ({}); correct the name", error.code().message()));
  }
}

}  // namespace gridpath
