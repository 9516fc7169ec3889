#include "cli/summary_output.hpp"

#include "cli/terminal.hpp"
#include "experiment/verdict.hpp"
#include "render/pages.hpp"
#include "render/summary_text.hpp"

namespace gridpath {
namespace {

constexpr std::array<std::string_view, 5> kFormatNames{"table", "json", "csv", "markdown", "html"};

}  // namespace

FlagGroup SummaryOutput::flags() {
  return {"Output",
          {
              {"--format", "NAME", list_in_words(kFormatNames, "or"), names(kFormatNames)},
              {"--json", "", "short for --format json"},
              {"--per-map", "", "add a table for each map"},
          }};
}

SummaryOutput::SummaryOutput(const Arguments& arguments)
    : format_(arguments.choice<Format>("--format", kFormatNames)
                  .value_or(arguments.has("--json") ? Format::kJson : Format::kTable)),
      per_map_(arguments.has("--per-map")) {
  if (arguments.has("--json") && format_ != Format::kJson)
    throw Error(Code::kBadValue, "--json and --format disagree; keep one");
}

std::string SummaryOutput::text(const Summary& summary) const {
  switch (format_) {
    case Format::kJson: return summary_json(summary);
    case Format::kCsv: return summary_csv(summary, per_map_);
    case Format::kMarkdown: return summary_markdown(summary, per_map_);
    case Format::kHtml: return report_page(summary);
    case Format::kTable: break;
  }
  return summary_table(summary, per_map_);
}

ExitStatus SummaryOutput::show(const Summary& summary, Stream stream) const {
  const auto broken = [](const auto& entry) { return !entry.second.error.empty(); };
  if (summary.maps().empty() || !std::ranges::all_of(summary.maps(), broken) || !is_table())
    print(text(summary), stream);
  // Rows of numbers have no room for these.
  if (format_ == Format::kCsv) std::ranges::for_each(caveats(summary), note);
  for (const std::string& fault : summary.faults()) warn("an answer failed its check: " + fault);
  for (const auto& entry : summary.maps()) {
    if (broken(entry)) report_error(entry.second.error);
  }
  return std::ranges::any_of(summary.maps(), broken) ? kBadInput : summary.faults().empty() ? kDone : kNotReached;
}

}  // namespace gridpath
