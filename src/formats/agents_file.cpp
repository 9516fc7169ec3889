#include "formats/agents_file.hpp"

#include "formats/entry_reader.hpp"
#include "formats/foreign.hpp"
#include "formats/readers.hpp"
#include "planning/checks.hpp"
#include "protocol/scenario.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

/// As much of the file as a reader of another format takes, from this line on. Each line keeps its number.
Source rest_of(EntryReader& reader, std::string_view line) {
  std::string text(reader.place().line - 1, '\n');
  for (std::optional next = line; next && text.size() <= kMostMapfMebibytes << 20; next = reader.lines().next())
    text.append(*next).append(1, '\n');
  return {reader.lines().file().name(), std::move(text)};
}

}  // namespace

AgentsFile::AgentsFile(const std::string& path, const Grid& grid, const Coordinates& coordinates,
                       std::optional<size_t> count, Team& team) {
  AgentsQuery& query = team.query;
  EntryReader reader(path);
  name = reader.place().file;
  std::optional<bool> is_scenario;
  while (lines.size() < count.value_or(SIZE_MAX)) try {
      const std::optional line = reader.next();
      if (!line) break;
      if (trim(*line).starts_with('#')) continue;
      if (!is_scenario) is_scenario = starts_scenario(*line);
      if (lines.empty()) refuse_foreign_instance(*line);
      const bool is_json = !name.ends_with(".yaml") && !name.ends_with(".yml") &&
                           (trim(*line).starts_with('[') || trim(*line).starts_with('{'));
      if (lines.empty() && !*is_scenario && !is_json) {
        require_one_line(*line);
        const std::string first(*line);
        const Source source = rest_of(reader, first);
        refuse_foreign_instance(source.text());
        if (!is_mapf(source)) throw no_agent(first);
        read_mapf(source, grid, team);
        break;
      }
      if (is_scenario_header(*line)) continue;
      check_agent_count(lines.size() + 1);
      if (*is_scenario) {
        const ScenarioRow row = parse_scenario_row(*line, grid);
        query.starts.push_back(row.start);
        query.goals.push_back(row.goal);
      } else {
        parse_agent_line(*line, reader.place(), coordinates, team);
      }
      lines.resize(query.starts.size(), reader.place().line);
    } catch (const Error& error) {
      throw placed(error, reader.place());
    }
  if (lines.empty())
    throw error_at({name}, Code::kMissingPoint,
                   R"(the file has no agents; give each a line, such as {"start": [0, 0], "goal": [2, 5]})");
  if (lines.size() > count.value_or(SIZE_MAX)) {
    query.starts.resize(*count);
    query.goals.resize(*count);
    team.ids.resize(*count);
  } else if (lines.size() < count) {
    throw error_at({name}, Code::kBadValue,
                   phrase("the file has only {}; lower `count`, or leave it out", counted(lines.size(), "agent")),
                   {{"option", "count"}});
  }
}

Notice AgentsFile::placed_at_agent(const Notice& notice) const {
  const auto agent = notice.facts.find("agent");
  return agent == notice.facts.end() ? notice : placed(notice, {name, lines[parse_integer(agent->second).value()]});
}

}  // namespace gridpath
