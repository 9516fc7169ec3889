#pragma once

// The first step of reading a Tiled map: finding what lies where. tiled.cpp gives that its meaning.

#include "formats/guesses.hpp"
#include "formats/tiled/outline.hpp"

namespace gridpath {

class Level {
 public:
  /// A rectangle of tiles: a whole layer, or one chunk of an infinite map's.
  struct Patch {
    const Json* data;
    std::string compression;
    int64_t x, y, width, height;
  };

  struct Object {
    /// In lower case.
    std::string name;
    /// With those of its tile and its template.
    Properties properties;
    Outline outline;
  };

  struct Layer {
    std::string name;
    /// The group around it, which comes earlier.
    std::optional<size_t> parent;
    Properties properties;
    std::vector<Patch> patches;
    std::vector<Object> objects;
  };

  /// A missing tileset is an error if it `needs_tilesets`, and else one of the `warnings`.
  Level(const Source& source, bool needs_tilesets, Warnings& warnings);

  /// From the bottom up.
  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] const Tilesets& tilesets() const { return tilesets_; }
  [[nodiscard]] int rows() const { return static_cast<int>(height_); }
  [[nodiscard]] int cols() const { return static_cast<int>(width_); }
  [[nodiscard]] Frame frame() const;
  /// Whether "up" on the screen is plainly one side of a tile.
  [[nodiscard]] bool has_upright_squares() const { return !projection_.isometric && projection_.stagger == Hex::kNone; }

  /// Calls `visit(row * cols + col, the tile's number)` for each tile of a layer that is on the map.
  void for_each_tile(const Layer& layer, const std::function<void(size_t, uint32_t)>& visit) const;

 private:
  struct Template {
    Json object = Json::object();
    Tilesets tilesets;
  };

  bool finds(const Source& file, const Json& entry, const char* key);
  void collect(const Json& group, std::optional<size_t> parent, Point outer_shift);
  void add_patches(const Json& layer, Point shift);
  const Template& template_of(const Json& object);
  Object read_object(const Json& placed, Point shift);
  void find_extent();

  const Source& source_;
  Warnings& warnings_;
  JsonDocument document_;
  Projection projection_;
  Tilesets tilesets_;
  std::map<std::string, Template> templates_;
  std::vector<Layer> layers_;
  int64_t left_ = 0, top_ = 0, width_ = 0, height_ = 0;
  int64_t tiles_ = 0;
};

}  // namespace gridpath
