// Tiled maps. The format knows nothing of walls, so they come from properties, from layers that are named, from tiles'
// collision shapes or from the legend.

#include <unordered_map>

#include "formats/readers.hpp"
#include "formats/tiled/level.hpp"
#include "grid/grid_builder.hpp"
#include "planning/layout.hpp"

namespace gridpath {
namespace {

const std::vector<std::string> kUsualWallTests{"collides", "collide"};

template <class Texts>
std::string quoted_list(const Texts& texts) {
  constexpr size_t kMostQuoted = 20;
  std::string list;
  size_t count = 0;
  for (const std::string& text : texts) {
    if (++count > kMostQuoted) return list + " and others";
    list += (list.empty() ? "" : ", ") + quote(text);
  }
  return list.empty() ? "(it has none)" : list;
}

Mark mark_named(std::string_view name) {
  return name == "start" ? Mark::kStart : name == "goal" ? Mark::kGoal : Mark::kNone;
}

bool sounds_solid(std::string_view name) {
  const auto has = [lower = lower_case(name)](std::string_view word) { return lower.find(word) != std::string::npos; };
  return std::ranges::any_of(std::array{"colli", "wall", "obstacle", "blocked", "blocking", "solid", "impassable"},
                             has);
}

class TiledReader {
 public:
  TiledReader(const Source& source, const ReadOptions& options)
      : source_(source),
        options_(options),
        level_(source, options.wall_layers.empty() && options.legend.empty(), warnings_),
        frame_(level_.frame()),
        ground_(static_cast<size_t>(level_.rows()) * level_.cols()),
        coverer_(*frame_.world, level_.rows(), level_.cols()) {}

  MapData read() {
    survey();
    refuse_levels();
    choose_walls();
    for (const Level::Layer& layer : level_.layers()) paint(layer);
    MapData map{finish(), std::move(marks_), frame_};
    map.topography.geometry.hex = frame_.world->stagger;
    add_layout(map, {.links = ledges(map), .one_way = std::move(arrows_)});
    add_marks(map);
    doubt(map);
    map.warnings = std::move(warnings_);
    return map;
  }

 private:
  /// What a layer gives to all that is in it.
  struct Coat {
    bool named = false;
    bool collides = false;
    std::optional<double> cost;
  };

  struct Tile {
    std::optional<double> cost;
    Mark mark = Mark::kNone;
    Direction arrow = kNoDirection;
    bool has_shape = false;
    bool collides = false;
    /// The sides from which it cannot be entered, as a mask of `bit(direction)`.
    unsigned closed = 0;
    /// A property that closes it in a way that cannot be read.
    std::string unclear_side{};
  };

  // What `ground_` holds besides costs. An unpainted cell is 0.
  static constexpr double kPaintedWall = -1;
  static constexpr double kPaintedFloor = -2;

  [[nodiscard]] bool user_chose() const { return !options_.wall_layers.empty() || !options_.wall_properties.empty(); }
  static bool passes(const Properties& properties, const std::vector<std::string>& tests) {
    return std::ranges::any_of(tests, [&](const std::string& test) { return properties.pass(test); });
  }
  static bool speaks_of_collision(const Properties& properties) {
    return properties.has("collides") || properties.has("collide");
  }

  /// Calls `visit(properties, whether they are an object's)` for everything in the map.
  template <class Visit>
  void for_all_properties(Visit visit) const {
    level_.tilesets().for_each([&](const Properties& properties) { visit(properties, false); });
    for (const Level::Layer& layer : level_.layers()) {
      visit(layer.properties, !layer.objects.empty());
      for (const Level::Object& object : layer.objects) visit(object.properties, true);
    }
  }

  void survey() {
    for (const Level::Layer& layer : level_.layers()) layer_names_.push_back(layer.name);
    for_all_properties([&](const Properties& properties, bool /*of_object*/) { properties.list_tests(tests_found_); });
    for (const std::string& name : options_.wall_layers) {
      if (std::ranges::find(layer_names_, name) != layer_names_.end()) continue;
      throw Error(Code::kBadMap,
                  phrase("there is no layer {}; give `wall_layer` one of: {}", quote(name), quoted_list(layer_names_)));
    }
    for (const std::string& typed : options_.wall_properties) {
      const std::string& test = wall_tests_.emplace_back(lower_case(typed));
      bool found = false;
      for_all_properties(
          [&](const Properties& properties, bool /*of_object*/) { found = found || properties.pass(test); });
      if (found) continue;
      throw Error(Code::kBadMap, phrase("nothing in this map has the property {} set; give `wall_property` one of: {}",
                                        quote(typed), quoted_list(tests_found_)));
    }
  }

  [[nodiscard]] std::string ways_to_say() const {
    return phrase("pass `wall_layer` with one of its layers: {}", quoted_list(layer_names_)) +
           (tests_found_.empty()
                ? ""
                : phrase(", or `wall_property` with one of its properties: {}", quoted_list(tests_found_))) +
           phrase(", or `legend` with the numbers of its tiles, as in `legend=5=wall`");
  }

  /// The walls of one level would block another.
  void refuse_levels() const {
    std::set<std::string> levels;
    for (const Level::Layer& layer : level_.layers()) {
      if (auto level = layer.properties.level()) levels.insert(std::move(*level));
    }
    if (levels.size() < 2 || !options_.wall_layers.empty()) return;
    throw Error(
        Code::kAmbiguousMap,
        phrase("the layers are on several levels, {}, which one grid cannot hold; save each level as a map, and "
               "list those as the floors of a JSON map, or choose one level's walls with `wall_layer`",
               quoted_list(levels)));
  }

  /// Left to itself, a map's walls are the tiles that collide. Only if it has none are they shapes and objects.
  void choose_walls() {
    objects_collide_ = user_chose();
    if (user_chose()) return;
    wall_tests_ = kUsualWallTests;

    bool says_anything = !options_.legend.empty();
    std::set<std::string> other_tests = tests_found_;
    for_all_properties([&](const Properties& properties, bool of_object) {
      for (const auto& [name, side] : properties.closed_sides()) other_tests.erase(name);
      const bool collides = passes(properties, wall_tests_);
      tiles_collide_ = tiles_collide_ || (collides && !of_object);
      says_anything = says_anything || collides || properties.has(kShapeProperty) ||
                      (!of_object && (speaks_of_collision(properties) || properties.has("cost")));
    });
    objects_collide_ = shapes_collide_ = !tiles_collide_ && options_.legend.empty();
    const bool has_only_sides = !tests_found_.empty() && other_tests.empty();
    if (says_anything || has_only_sides ||
        std::ranges::any_of(level_.layers(), [](const Level::Layer& layer) { return layer.properties.has("cost"); }))
      return;
    throw Error(
        Code::kBadMap,
        fmt::format("nothing in this Tiled map says what a wall is; give tiles a 'collides' or 'cost' property, or {}",
                    ways_to_say()));
  }

  /// Whether only its shape speaks for it being a wall.
  [[nodiscard]] bool is_only_shaped(const Properties& properties) const {
    return !user_chose() && properties.has(kShapeProperty) && !speaks_of_collision(properties);
  }

  const Tile& tile(uint32_t number) {
    const auto [entry, is_new] = tiles_.try_emplace(number);
    Tile& tile = entry->second;
    if (!is_new) return tile;
    const Value value = Value::of_number(number);
    if (const auto meaning =
            options_.legend.find(value) ? options_.legend.find(value) : options_.legend.otherwise(value)) {
      return tile = {meaning->cost, meaning->mark, meaning->arrow};
    }
    const Properties& properties = level_.tilesets().properties(number);
    const std::string owner = fmt::format("tile {}", number);
    for (const std::string& name : user_chose() ? std::vector<std::string>() : kUsualWallTests)
      properties.require_flag(name, owner);
    tile.has_shape = is_only_shaped(properties);
    tile.collides = passes(properties, kUsualWallTests);
    tile.cost = passes(properties, wall_tests_) || (tile.has_shape && shapes_collide_) ? kWall : properties.cost(owner);
    for (const auto& [name, side] : properties.closed_sides()) {
      tile.closed |= bit(side);
      if (side == kNoDirection || !level_.has_upright_squares()) tile.unclear_side = name;
    }
    constexpr unsigned kAllFour = bit(kNorthEast) - 1;
    if ((tile.closed & kAllFour) == kAllFour) tile.cost = kWall;
    return tile;
  }

  void close_sides(size_t at, const Tile& own, uint32_t number) {
    if (own.closed == 0 || own.cost == kWall) return;
    closed_[at] |= own.closed;
    if (own.unclear_side.empty()) return;
    throw Error(
        Code::kAmbiguousMap,
        phrase("tile {0} has {1}, but which of its sides that closes is unclear; say what it is with `legend={0}=?`: "
               "wall, floor, or for a one-way cell up, right, down or left",
               number, quote(own.unclear_side)));
  }

  /// A shut link for each way into a tile that is closed. It can still be left that way.
  [[nodiscard]] std::vector<Link> ledges(const MapData& map) const {
    std::vector<Link> links;
    for (const auto& [at, sides] : closed_) {
      const Cell cell(at / level_.cols(), at % level_.cols());
      for (const Direction side : DirectionsIn(map.grid.open(cell) ? sides : 0)) {
        if (const auto beyond = map.geometry().neighbour(cell, side)) links.push_back({*beyond, cell, kShut});
      }
    }
    return links;
  }

  /// A wall on any layer is a wall. Of several costs the top one counts, as a bridge does over a swamp.
  void lay(size_t at, std::optional<double> cost) {
    double& ground = ground_[at];
    if (cost == kWall) ++walls_laid_;
    if (ground != kPaintedWall && (cost || ground == 0))
      ground = cost == kWall ? kPaintedWall : cost.value_or(kPaintedFloor);
  }

  void paint(const Level::Layer& layer) {
    Coat coat = layer.parent ? coats_[*layer.parent] : Coat{};
    coat.named = coat.named || std::ranges::find(options_.wall_layers, layer.name) != options_.wall_layers.end();
    coat.collides = coat.collides || passes(layer.properties, wall_tests_);
    if (const auto cost = layer.properties.cost("the layer " + quote(layer.name))) coat.cost = cost;
    coats_.push_back(coat);

    walls_laid_ = 0;
    bool has_content = !layer.objects.empty();
    level_.for_each_tile(layer, [&](size_t at, uint32_t number) {
      const Tile& own = tile(number);
      lay(at, coat.named || coat.collides ? kWall : own.cost ? own.cost : coat.cost);
      if (own.mark != Mark::kNone) marks_.add(own.mark, {at / level_.cols(), at % level_.cols()}, {source_.name()});
      if (own.arrow != kNoDirection)
        arrows_.push_back({{at / level_.cols(), at % level_.cols()}, std::string(kArrowNames[own.arrow])});
      shaped_ += own.has_shape && !coat.collides ? 1 : 0;
      if (own.collides && options_.wall_properties.empty() && ground_[at] != kPaintedWall)
        solid_tiles_left_.push_back(at);
      if (!coat.named && !coat.collides) close_sides(at, own, number);
      has_content = true;
    });
    for (const Level::Object& object : layer.objects) paint(object, coat);
    if (has_content && walls_laid_ == 0 && !user_chose() && !coat.cost && !coat.collides && sounds_solid(layer.name)) {
      // A layer that is named takes the place of the usual property.
      report(warnings_, guess::kCollisionLayer, quote(layer.name), printable(layer.name),
             tiles_collide_ ? phrase(" `wall_property={}`", tests_found_.contains("collide") ? "collide" : "collides")
                            : "");
    }
  }

  void paint(const Level::Object& object, const Coat& coat) {
    if (mark_named(object.name) != Mark::kNone) return;
    const bool shaped = is_only_shaped(object.properties);
    const bool collides = coat.collides || passes(object.properties, wall_tests_);
    std::optional<double> cost;
    if (coat.named || (collides && objects_collide_) || (shaped && shapes_collide_)) {
      cost = kWall;
    } else if (coat.cost) {
      cost = object.properties.cost("the object " + quote(object.name)).value_or(*coat.cost);
    }
    shaped_ += shaped && !collides ? 1 : 0;
    solid_objects_left_ +=
        cost != kWall && (collides || (options_.wall_properties.empty() && passes(object.properties, kUsualWallTests)))
            ? 1
            : 0;
    // An object's cost may as well be its price in a shop.
    object_costs_left_ += !cost && object.properties.has("cost") ? 1 : 0;
    if (cost) coverer_.cover(object.outline, [&](size_t at) { lay(at, cost); });
  }

  Grid finish() {
    const Value empty(Value::kEmpty);
    const auto unpainted = options_.legend.find(empty) ? options_.legend.find(empty) : options_.legend.otherwise(empty);
    return Grid::from_costs(level_.rows(), level_.cols(), [&](int row, int col) {
      const double ground = ground_[static_cast<size_t>(row) * level_.cols() + col];
      unpainted_ += ground == 0 && !unpainted ? 1 : 0;
      if (ground == 0) return unpainted.value_or(kFloor).cost;
      return ground == kPaintedWall ? kWall : ground == kPaintedFloor ? 1 : ground;
    });
  }

  void add_marks(MapData& map) const {
    const Coordinates pixels = map.coordinates(Coords::kWorld);
    for (const Level::Layer& layer : level_.layers()) {
      for (const Level::Object& object : layer.objects) {
        const Mark mark = mark_named(object.name);
        if (mark == Mark::kNone) continue;
        map.marks.add(mark, pixels.to_cell(object.outline.middle, fmt::format("the {} object at", object.name)),
                      {source_.name()});
      }
    }
  }

  void doubt(const MapData& map) {
    const Grid& grid = map.grid;
    if (shaped_ > 0)
      report(warnings_, shapes_collide_ ? guess::kShapesAsWalls : guess::kShapesIgnored, counted(shaped_, "tile"));
    std::erase_if(solid_tiles_left_, [&](size_t at) { return ground_[at] == kPaintedWall; });
    if (!solid_tiles_left_.empty()) report(warnings_, guess::kSolidTiles, counted(solid_tiles_left_.size(), "tile"));
    if (solid_objects_left_ > 0) report(warnings_, guess::kSolidObjects, counted(solid_objects_left_, "object"));
    if (object_costs_left_ > 0) report(warnings_, guess::kObjectCosts, counted(object_costs_left_, "object"));
    // Where only the walls are painted, the rest is plainly the floor.
    if (unpainted_ > 0 && unpainted_ < grid.open_cells())
      report(warnings_, guess::kUnpainted, counted(unpainted_, "cell"));
    if (grid.open_cells() == grid.cells() && map.links.empty()) report(warnings_, guess::kNoWalls, ways_to_say());
  }

  const Source& source_;
  const ReadOptions& options_;
  Warnings warnings_;
  Level level_;
  Frame frame_;
  std::vector<std::string> layer_names_;
  std::set<std::string> tests_found_;

  std::vector<std::string> wall_tests_;
  bool tiles_collide_ = false;
  bool objects_collide_ = false;
  bool shapes_collide_ = false;
  std::unordered_map<uint32_t, Tile> tiles_;
  std::vector<Coat> coats_;

  ZeroedArray<double> ground_;
  Coverer coverer_;
  Marks marks_;
  std::vector<OneWay> arrows_;
  /// `Tile::closed`, by a cell's number.
  std::map<size_t, unsigned> closed_;
  /// By the layer in hand.
  size_t walls_laid_ = 0;
  size_t shaped_ = 0;
  std::vector<size_t> solid_tiles_left_;
  size_t solid_objects_left_ = 0;
  size_t object_costs_left_ = 0;
  size_t unpainted_ = 0;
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
  if (text.starts_with("<?xml") || text.starts_with("<map") || text.starts_with("<tileset") || text.starts_with("<svg"))
    return true;
  const auto has = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
  return source.extension() == ".tmx" || source.extension() == ".tmj" ||
         (text.starts_with('{') && has("\"tilewidth\"") &&
          (has("\"layers\"") || has("\"tilecount\"") || has("\"image\"")));
}

std::vector<std::filesystem::path> tiled_companions(const Source& source) {
  const JsonDocument document = parse_tiled_document(source);
  std::vector<std::filesystem::path> files;
  // A tileset is no map even where no map here uses it.
  if (!document->contains("layers")) files.emplace_back(source.name());
  add_named_files(*document, source, files);
  return files;
}

MapData read_tiled(Source& source, const ReadOptions& options) {
  try {
    return TiledReader(source, options).read();
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw Error(Code::kBadMap, fmt::format("this is not as Tiled writes a map ({}); save it again in Tiled",
                                           printable(cause.substr(cause.find("] ") + 2))));
  }
}

}  // namespace gridpath
