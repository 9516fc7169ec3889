// The YAML of libMultiRobotPlanning, which holds a map and its agents. Its points are [column, row].

#include "formats/agents_file.hpp"
#include "formats/meanings.hpp"
#include "formats/readers.hpp"
#include "formats/yaml.hpp"
#include "planning/checks.hpp"
#include "protocol/json_writer.hpp"

namespace gridpath {
namespace {

class Instance {
 public:
  explicit Instance(const Source& source) : source_(source), root_(parse_yaml(source, kMostMapfMebibytes)) {}

  [[nodiscard]] const YAML::Node& root() const { return root_; }

  /// Null if there is none.
  static YAML::Node find(const YAML::Node& owner, const char* key) {
    return owner.IsMap() && owner[key] ? owner[key] : YAML::Node();
  }

  [[nodiscard]] YAML::Node list(const YAML::Node& owner, const char* key) const {
    const YAML::Node node = find(owner, key);
    if (!node.IsNull() && !node.IsSequence()) throw bad(node, key, "a list");
    return node;
  }

  /// The row and the column of an [x, y] of its `owner`.
  [[nodiscard]] std::pair<int64_t, int64_t> pair(const YAML::Node& node, const YAML::Node& owner,
                                                 std::string_view what) const {
    const auto number = [&](size_t at) {
      const auto value = node.IsSequence() && node.size() == 2 ? parse_integer(node[at].Scalar()) : std::nullopt;
      if (!value) throw bad(node.IsNull() ? owner : node, what, "[x, y], in whole numbers");
      return *value;
    };
    return {number(1), number(0)};
  }

  [[nodiscard]] Cell cell(const YAML::Node& node, const YAML::Node& owner, std::string_view what, int64_t rows,
                          int64_t cols) const {
    const auto [row, col] = pair(node, owner, what);
    if (row < 0 || col < 0 || row >= rows || col >= cols)
      throw bad(node, what, fmt::format("[x, y] within the map's dimensions, [{}, {}], from 0", cols, rows));
    return {static_cast<int>(row), static_cast<int>(col)};
  }

  /// Any other key could change the problem. Some programs always write an empty one for moving obstacles.
  void require_only(const YAML::Node& owner, const std::vector<std::string_view>& keys) const {
    for (const auto& entry : owner) {
      const std::string& key = entry.first.Scalar();
      if (std::ranges::count(keys, key) > 0 || (key == "dynamic_obstacles" && entry.second.size() == 0)) continue;
      throw error_at(place_of(source_, entry.first.Mark()), Code::kBadMap,
                     fmt::format("{} cannot be heeded, as only {} belong here; correct it, or leave it out", quote(key),
                                 list_in_words(keys, "and")));
    }
  }

  [[nodiscard]] Error bad(const YAML::Node& node, std::string_view what, std::string_view wanted) const {
    return error_at(place_of(source_, node.Mark()), Code::kBadMap,
                    fmt::format("'{}' is missing or cannot be used; make it {}", what, wanted));
  }

 private:
  const Source& source_;
  YAML::Node root_;
};

}  // namespace

MapData read_mapf(Source& source, const ReadOptions& options) {
  const Instance yaml(source);
  const YAML::Node map = Instance::find(yaml.root(), "map");
  const auto [rows, cols] = yaml.pair(Instance::find(map, "dimensions"), yaml.root(), "map: dimensions");
  check_map_size(rows, cols);
  yaml.require_only(yaml.root(), {"map", "agents"});
  yaml.require_only(map, {"dimensions", "obstacles"});
  std::string letters(rows * cols, '.');
  for (const YAML::Node& obstacle : yaml.list(map, "obstacles")) {
    const Cell cell = yaml.cell(obstacle, map, "obstacles", rows, cols);
    letters[cell.row() * cols + cell.col()] = '#';
  }
  std::vector<Line> lines;
  lines.reserve(rows);
  for (int64_t row = 0; row < rows; ++row) lines.push_back({std::string_view(letters).substr(row * cols, cols), 0});
  return give_meanings(TextCells(source, std::move(lines), cols), {typed_meaning}, options.legend, {});
}

void AgentsFile::read_mapf(const Source& source, const Grid& grid, Team& team) {
  const Instance yaml(source);
  for (const YAML::Node& agent : yaml.list(yaml.root(), "agents")) {
    check_agent_count(lines.size() + 1);
    if (!Instance::find(agent, "potentialGoals").IsNull())
      throw yaml.bad(agent, "potentialGoals",
                     "one 'goal' for each agent, or share out the goals with 'gridpath fleet'");
    team.query.starts.push_back(yaml.cell(Instance::find(agent, "start"), agent, "start", grid.rows(), grid.cols()));
    team.query.goals.push_back(yaml.cell(Instance::find(agent, "goal"), agent, "goal", grid.rows(), grid.cols()));
    yaml.require_only(agent, {"name", "start", "goal"});
    std::string& id = team.ids.emplace_back();
    if (const YAML::Node own = Instance::find(agent, "name"); own.IsScalar()) JsonWriter(id).value(own.Scalar());
    lines.push_back(place_of(source, agent.Mark()).line);
  }
}

}  // namespace gridpath
