// The comparison for people to read: aligned text, or Markdown.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "experiment/verdict.hpp"
#include "formats/source.hpp"
#include "render/summary_text.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

using Row = std::vector<std::string>;

template <class Format>
std::string or_dash(std::optional<double> value, Format format) {
  return value ? format(*value) : "-";
}

std::string count_in_words(double mean) {
  return mean < 100 ? fmt::format("{:.1f}", mean) : grouped(static_cast<uint64_t>(std::llround(std::min(mean, 1e18))));
}

std::string speed_in_words(double speed) {
  if (speed < 0.01) return fmt::format("{:.2g}x", speed);
  return fmt::format("{:.{}f}x", speed, speed < 10 ? 2 : speed < 100 ? 1 : 0);
}

std::string solved_in_words(const Tally& tally) {
  if (tally.ran() == 0) return tally.skipped > 0 ? "skipped" : "-";
  return tally.no_route == tally.ran() && tally.faults == 0
             ? "no route"
             : fmt::format("{}/{}", tally.solved, tally.ran() - tally.no_route);
}

constexpr std::string_view kInexactMark = " *";

bool is_marked(const Standing::Row& row) { return row.tally.ran() > 0 && !row.tally.is_optimal(); }

std::vector<Row> make_rows(const Summary& summary, const Standing& standing) {
  bool waypoints = false;
  bool noise = false;
  std::vector<Row> rows{{"solver", "solved", "mean cost", "any-angle", "mean excess", "worst excess", "expanded",
                         "time/query", "noise", "prepare", "speed"}};
  for (const Standing::Row& row : standing.rows) {
    const Tally& tally = row.tally;
    const auto cost = [&](double mean) {
      return !tally.solved_all() ? "-" : mean < 1 || mean > 1e9 ? short_number(mean) : fmt::format("{:.2f}", mean);
    };
    waypoints = waypoints || tally.waypoints_cost.count() > 0;
    noise = noise || tally.search_us_error.value() > 0;
    const auto error = [&](double time) {
      return time > 0 ? fmt::format("±{:.0f}%", std::ceil(100 * time / *tally.search_us.value())) : "-";
    };
    rows.push_back({printable(summary.solvers()[row.solver]).append(is_marked(row) ? kInexactMark : ""),
                    solved_in_words(tally), or_dash(tally.cost.value(), cost),
                    or_dash(tally.waypoints_cost.value(), cost), or_dash(tally.ratio.value(), excess_in_words),
                    or_dash(tally.worst_ratio, excess_in_words), or_dash(tally.expanded.value(), count_in_words),
                    or_dash(tally.search_us.value(), time_in_words), or_dash(tally.search_us_error.value(), error),
                    or_dash(tally.prepare_us.value(), time_in_words), or_dash(standing.speed_of(row), speed_in_words)});
  }
  const auto drop = [&](std::string_view heading) {
    const auto column = std::ranges::find(rows.front(), heading) - rows.front().begin();
    for (Row& row : rows) row.erase(row.begin() + column);
  };
  if (!noise) drop("noise");
  if (!waypoints) drop("any-angle");
  return rows;
}

/// Pads the cells of each column to one width: the first to the left, the rest to the right.
void align(std::vector<Row>& rows) {
  for (size_t column = 0; column < rows.front().size(); ++column) {
    size_t width = 0;
    for (const Row& row : rows) width = std::max(width, width_of(row[column]));
    for (Row& row : rows) row[column].insert(column == 0 ? row[column].size() : 0, width - width_of(row[column]), ' ');
  }
}

struct PlainStyle {
  static std::string heading(std::string_view text) { return printable(text) + "\n"; }
  static std::string sentence(std::string_view text) { return printable(text) + "\n"; }
  static std::string table(std::vector<Row> rows) {
    align(rows);
    std::string text;
    for (const Row& row : rows) text += fmt::format("{}\n", fmt::join(row, "  "));
    return text + "\n";
  }
};

struct MarkdownStyle {
  static std::string escaped(std::string_view text) {
    std::string safe;
    for (const char character : text) {
      if (character == '<' || character == '>' || character == '&') {
        safe += character == '<' ? "&lt;" : character == '>' ? "&gt;" : "&amp;";
        continue;
      }
      if (std::string_view("\\`*_[]|#~$").find(character) != std::string_view::npos) safe += '\\';
      safe += character;
    }
    return safe;
  }
  static std::string heading(std::string_view text) { return fmt::format("### {}\n\n", escaped(printable(text))); }
  static std::string sentence(std::string_view text) { return fmt::format("- {}\n", escaped(printable(text))); }
  static std::string table(std::vector<Row> rows) {
    for (Row& row : rows) std::ranges::transform(row, row.begin(), escaped);
    align(rows);
    Row rule;
    for (const std::string& cell : rows.front())
      rule.push_back(std::string(width_of(cell) - 1, '-') + (rule.empty() ? '-' : ':'));
    rows.insert(rows.begin() + 1, rule);
    std::string text;
    for (const Row& row : rows) text += fmt::format("| {} |\n", fmt::join(row, " | "));
    return text + "\n";
  }
};

template <class Style>
std::string map_section(const Summary& summary, const MapSummary& map) {
  std::string text = Style::heading(
      fmt::format("{} ({}x{}{}{})", map.map, map.rows, map.cols, map.scenario.empty() ? "" : ", ", map.scenario));
  text += Style::table(make_rows(summary, standing_on(map)));
  const size_t table_end = text.size();
  for (const Tally& tally : map.tallies) {
    if (tally.skipped > 0) text += Style::sentence(fmt::format("Skipped: {}.", tally.skip_reason));
  }
  return text.size() > table_end ? text + "\n" : text;
}

template <class Style>
std::string write(const Summary& summary, bool per_map) {
  std::string text;
  size_t maps = 0;
  std::vector<std::string> sentences = caveats(summary);
  if (const auto gaps = incompleteness(summary)) sentences.insert(sentences.begin(), *gaps);
  for (const auto& [index, map] : summary.maps()) {
    maps += map.rows > 0 ? 1 : 0;
    if (per_map && map.rows > 0) text += map_section<Style>(summary, map);
  }
  bool has_marks = false;
  for (const Standing& standing : standings(summary)) {
    text += Style::heading(standing.title) + Style::table(make_rows(summary, standing));
    has_marks = has_marks || std::ranges::any_of(standing.rows, is_marked);
  }
  if (has_marks) sentences.insert(sentences.begin(), "* Not guaranteed to be optimal.");
  if (maps < summary.maps().size()) {
    sentences.push_back(fmt::format("Left out, as broken: {}.", counted(summary.maps().size() - maps, "map")));
  }
  for (const std::string& fault : summary.faults()) sentences.push_back(fmt::format("FAILED its check: {}.", fault));
  for (const std::string& line : verdict(summary)) sentences.push_back(line);
  for (const std::string& line : sentences) text += Style::sentence(line);
  return text;
}

}  // namespace

std::string summary_table(const Summary& summary, bool per_map) { return write<PlainStyle>(summary, per_map); }
std::string summary_markdown(const Summary& summary, bool per_map) { return write<MarkdownStyle>(summary, per_map); }

}  // namespace gridpath
