#pragma once

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "experiment/summary.hpp"

namespace gridpath {

/// How `compare` and `report` print what was found.
class SummaryOutput {
 public:
  static FlagGroup flags();
  explicit SummaryOutput(const Arguments& arguments);

  [[nodiscard]] bool is_table() const { return format_ == Format::kTable; }
  [[nodiscard]] bool needs_thumbnails() const { return format_ == Format::kHtml; }

  /// Prints the summary, and names the broken maps and the failed answers on standard error.
  [[nodiscard]] ExitStatus show(const Summary& summary, Stream stream = Stream::kOutput) const;

 private:
  enum class Format : uint8_t { kTable, kJson, kCsv, kMarkdown, kHtml };

  [[nodiscard]] std::string text(const Summary& summary) const;

  Format format_;
  bool per_map_;
};

}  // namespace gridpath
