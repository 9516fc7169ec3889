#include "experiment/generators.hpp"

#include "experiment/pairs.hpp"
#include "grid/grid_builder.hpp"
#include "planning/inside.hpp"
#include "planning/route/breach.hpp"
#include "protocol/scenario.hpp"

namespace gridpath {
namespace {

/// Costs from 1 to 9, and 0 for a wall.
class Sketch {
 public:
  Sketch(int height, int width, uint8_t fill)
      : rows(height), cols(width), cells_(static_cast<size_t>(height) * width, fill) {}

  uint8_t& at(int row, int col) { return cells_[static_cast<size_t>(row) * cols + col]; }
  [[nodiscard]] bool contains(int row, int col) const { return row >= 0 && row < rows && col >= 0 && col < cols; }

  template <class CostOf>
  void fill(CostOf cost_of) {
    for (int row = 0; row < rows; ++row) {
      for (int col = 0; col < cols; ++col) at(row, col) = cost_of(row, col);
    }
  }

  int rows;
  int cols;

 private:
  std::vector<uint8_t> cells_;
};

void scatter_walls(Sketch& sketch, Random& random, double density) {
  sketch.fill([&](int /*row*/, int /*col*/) { return random.chance(density) ? 0 : 1; });
}

/// A depth-first walk over the cells with even coordinates: one way between any two.
void carve_maze(Sketch& sketch, Random& random) {
  std::vector<Cell> trail{{0, 0}};
  sketch.at(0, 0) = 1;
  while (!trail.empty()) {
    const Cell here = trail.back();
    std::array<Direction, 4> ways{};
    int count = 0;
    for (const Direction direction : kStraights) {
      const int row = here.row() + 2 * kRowStep[direction];
      const int col = here.col() + 2 * kColStep[direction];
      if (sketch.contains(row, col) && sketch.at(row, col) == 0) ways[count++] = direction;
    }
    if (count == 0) {
      trail.pop_back();
      continue;
    }
    const Direction way = ways[random.below(count)];
    for (const Cell cell : {moved(here, way), moved(here, way, 2)}) sketch.at(cell.row(), cell.col()) = 1;
    trail.push_back(moved(here, way, 2));
  }
}

/// Splits a room with a wall that has doors in it, then each half. Walls lie on odd lines and doors on even ones, so
/// that no later wall can block a door.
void divide_rooms(Sketch& sketch, Random& random, Cell first, Cell last) {
  const int smallest = std::clamp(std::min(sketch.rows, sketch.cols) / 8, 3, 12);
  const bool horizontal = last.row() - first.row() > last.col() - first.col();
  const auto cell = [&](int across, int along) { return horizontal ? Cell(across, along) : Cell(along, across); };
  const auto [low, begin] = horizontal ? std::pair(first.row(), first.col()) : std::pair(first.col(), first.row());
  const auto [high, end] = horizontal ? std::pair(last.row(), last.col()) : std::pair(last.col(), last.row());
  if (high - low < 2 * smallest + 2) return;
  const int line = random.between(low + smallest, high - smallest - 1) | 1;
  const auto paint = [&](int along, uint8_t cost) {
    sketch.at(cell(line, along).row(), cell(line, along).col()) = cost;
  };
  for (int along = begin; along <= end; ++along) paint(along, 0);
  for (int doors = 1 + (end - begin) / (3 * smallest); doors > 0; --doors) paint(random.between(begin, end) & ~1, 1);
  divide_rooms(sketch, random, first, cell(line - 1, end));
  divide_rooms(sketch, random, cell(line + 1, begin), last);
}

/// Noise in which each cell sides, a few times over, with the majority around it.
void grow_caves(Sketch& sketch, Random& random) {
  scatter_walls(sketch, random, 0.45);
  for (int round = 0; round < 5; ++round) {
    Sketch before = sketch;
    sketch.fill([&](int row, int col) {
      int open = 0;
      for (int near = 0; near < 9; ++near) {
        open += before.at(std::clamp(row + near / 3 - 1, 0, sketch.rows - 1),
                          std::clamp(col + near % 3 - 1, 0, sketch.cols - 1));
      }
      return open >= 5 ? 1 : 0;
    });
  }
}

/// Three octaves of value noise.
void raise_terrain(Sketch& sketch, Random& random) {
  const uint64_t salt = random.next();
  const int64_t widest = std::clamp(std::max(sketch.rows, sketch.cols) / 4, 8, 64);
  const auto noise = [&](int row, int col, int64_t spacing) {
    const auto corner = [&](int down, int right) -> int64_t {
      const auto place =
          static_cast<uint64_t>((spacing << 40) + ((row / spacing + down) << 20) + col / spacing + right);
      return Random(salt ^ place).below(1024);
    };
    const auto ease = [&](int64_t part) {
      return part * part * (3 * spacing - 2 * part) * 256 / (spacing * spacing * spacing);
    };
    const auto blend = [](int64_t from, int64_t to, int64_t share) {
      return (from * (256 - share) + to * share) / 256;
    };
    const int64_t across = ease(col % spacing);
    return blend(blend(corner(0, 0), corner(0, 1), across), blend(corner(1, 0), corner(1, 1), across),
                 ease(row % spacing));
  };
  sketch.fill([&](int row, int col) {
    const int64_t height =
        (4 * noise(row, col, widest) + 2 * noise(row, col, widest / 2) + noise(row, col, widest / 4)) / 7;
    return std::clamp<int64_t>(1 + (height - 220) / 66, 1, 9);
  });
}

Grid draw(const Recipe& recipe, Random& random) {
  Sketch sketch(recipe.rows, recipe.cols, recipe.kind == MapKind::kRooms ? 1 : 0);
  switch (recipe.kind) {
    case MapKind::kRandom: scatter_walls(sketch, random, recipe.density); break;
    case MapKind::kMaze: carve_maze(sketch, random); break;
    case MapKind::kRooms: divide_rooms(sketch, random, {0, 0}, {recipe.rows - 1, recipe.cols - 1}); break;
    case MapKind::kCaves: grow_caves(sketch, random); break;
    case MapKind::kTerrain: raise_terrain(sketch, random); break;
  }
  return Grid::from_costs(recipe.rows, recipe.cols, [&](int row, int col) { return sketch.at(row, col); });
}

}  // namespace

MapData generate_map(const Recipe& recipe) {
  check_map_size(recipe.rows, recipe.cols);
  Random random(recipe.seed);
  MapData map{draw(recipe, random)};
  const Rules four_moves{4};
  std::pair<Cell, Cell> ends{{0, 0}, {recipe.rows - 1, recipe.cols - 1}};
  if (recipe.random_endpoints) {
    ConnectedPairs pairs(World(map.grid, four_moves), random.next());
    if (pairs.any()) ends = pairs.next();
  }
  // A mark is written in place of its cell's cost.
  for (const Cell end : {ends.first, ends.second}) map.grid.set(end, 1);
  if (!Components(map.grid, four_moves).joined(ends.first, ends.second)) {
    open_breach(map.grid, World(map.grid, four_moves), {ends.first, {ends.second}});
  }
  map.marks = {ends.first, {ends.second}};
  return map;
}

std::string generate_scenario(const Map& shared, size_t queries, uint64_t seed) {
  const MapData& map = Inside::of(shared);
  ConnectedPairs pairs(World(map.grid, {}), seed);
  const Pathfinder finder(shared, {.jobs = 1, .expected_queries = static_cast<int64_t>(queries)});
  std::string text(kScenarioHeader);
  Answer answer;
  for (size_t made = 0; made < queries; ++made) {
    const auto [start, goal] = pairs.next();
    finder.route({start, {goal}}, answer);
    text += write_scenario_row({static_cast<int64_t>(answer.cost / 4), map.name, start, goal, answer.cost}, map.grid);
  }
  return text;
}

}  // namespace gridpath
