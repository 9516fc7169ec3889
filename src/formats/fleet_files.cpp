#include "formats/fleet_files.hpp"

#include <filesystem>

#include "formats/input_file.hpp"
#include "protocol/fleet_lines.hpp"
#include "protocol/settings_json.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

bool is_point(const Json& given) { return given.is_array() && !given.empty() && given.front().is_number(); }

/// In the league's files a cell is its row times the width, plus its column.
Task task_of_league(std::string_view line, const Grid& grid) {
  Task task;
  for (const std::string_view word : split(line, ',')) {
    const int64_t number = parse_integer(trim(word)).value_or(-1);
    if (number < 0 || static_cast<size_t>(number) >= grid.cells())
      throw Error(Code::kBadLine, fmt::format("{} is no cell of the map; after a count, give each as row * {} + column",
                                              quote(word), grid.cols()));
    task.cells.emplace_back(static_cast<int>(number / grid.cols()), static_cast<int>(number % grid.cols()));
  }
  return task;
}

Task typed_task(std::string_view line, const Coordinates& coordinates) {
  Task task;
  for (const std::string_view point : split(line.substr(0, line.find(" #")), ';')) {
    if (!trim(point).empty()) task.cells.push_back(coordinates.find(parse_point(trim(point), "cell"), "cell"));
  }
  return task;
}

}  // namespace

TaskFile::TaskFile(const std::string& path, const Grid& grid, const Coordinates& coordinates, bool is_of_robots) {
  InputFile file(path);
  name = file.name();
  const std::string bytes = file.read_all();
  const std::string_view text = without_byte_order_mark(bytes);
  const std::vector<std::string_view> all = split(text, '\n');
  std::optional<int64_t> count;
  for (size_t number = 1; number <= all.size(); ++number) try {
      const std::string_view line = trim(all[number - 1]);
      if (line.empty() || line.starts_with('#')) continue;
      require_one_line(line);
      if (tasks.empty() && !count && parse_integer(line)) {
        count = parse_integer(line);
        continue;
      }
      const std::string_view rest = trim(text.substr(line.data() - text.data()));
      // One list is the whole file, if it is alone or runs over several lines.
      if (tasks.empty() && line.starts_with('[') && (rest == line || !line.ends_with(']'))) {
        JsonDocument list = parse_json(rest, {name, number});
        if (!list->empty() && list->front().is_number()) *list = Json::array({*list});
        for (const Json& entry : *list) tasks.push_back(task_in(entry, coordinates, is_of_robots));
        if (!is_of_robots && rest == line && tasks.size() > 1 && std::ranges::all_of(*list, is_point))
          throw Error(
              Code::kBadLine,
              R"(this one list may be many tasks, or one with many cells; give each task a line, or write {"cells": [...]})");
        number = all.size();
        lines.resize(tasks.size());
      } else if (count) {
        tasks.push_back(task_of_league(line, grid));
      } else if (line.starts_with('[') || line.starts_with('{')) {
        tasks.push_back(task_in(*parse_json(line, {name, number}), coordinates, is_of_robots));
      } else {
        tasks.push_back(typed_task(line, coordinates));
      }
      lines.resize(tasks.size(), number);
    } catch (const Error& error) {
      throw placed(error, {name, number});
    }
  if (tasks.empty())
    throw error_at({name}, Code::kMissingPoint,
                   fmt::format("the file has no {}; give each a line, such as 2,5", is_of_robots ? "robots" : "tasks"));
  if (count && *count != std::ssize(tasks))
    throw error_at({name}, Code::kBadLine,
                   fmt::format("the file counts {}, but has {}; correct its first number", *count, tasks.size()));
  for (size_t at = 0; is_of_robots && at < tasks.size(); ++at) {
    if (tasks[at].cells.size() != 1)
      throw error_at({name, lines[at]}, Code::kBadLine, "a robot has one start; give each a line, such as 2,5");
  }
}

LeagueProblem::LeagueProblem(const std::string& path) try {
  const std::string text = InputFile(path).read_all();
  if (text.find("\"agentFile\"") == std::string::npos)
    throw Error(Code::kBadValue,
                "this is no problem of the League of Robot Runners; give a map, its robots and their tasks");
  const JsonDocument problem = parse_json(without_byte_order_mark(text), {path, 1});
  const auto at = [&](const char* key) { return problem->contains(key) ? (*problem)[key] : Json(); };
  for (const char* key : {"mapFile", "agentFile", "taskFile"}) {
    if (!at(key).is_string()) throw bad_key(key, "the name of a file");
    files.push_back((std::filesystem::path(path).parent_path() / at(key).get<std::string>()).string());
  }
  team_size = whole_number_at(at("teamSize"), "teamSize");
  is_round_robin = at("taskAssignmentStrategy") == "roundrobin";
  const Json reveal = at("numTasksReveal");
  if (!reveal.is_null() && !(reveal.is_number() && reveal > 0 && reveal <= 1000))
    throw bad_key("numTasksReveal", "a number above 0, up to 1000");
  open_tasks = static_cast<size_t>(
      std::max(1.0, (reveal.is_null() ? 1 : reveal.get<double>()) * static_cast<double>(team_size)));
} catch (const Error& error) {
  throw placed(error, {path});
}

}  // namespace gridpath
