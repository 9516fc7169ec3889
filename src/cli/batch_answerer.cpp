#include "cli/batch_answerer.hpp"

#include "planning/inside.hpp"
#include "protocol/geojson.hpp"

namespace gridpath {
namespace {

/// Flags that no line could be answered under are bad usage, not an error on every line.
QueryDefaults checked_defaults(const Workbench& bench) {
  const Map map = bench.finder.map();
  QueryDefaults defaults{bench.typed.on(Inside::of(map)), bench.typed.has_start(Inside::of(map))};
  Query flags_alone = defaults.query;
  if (bench.typed.points("goal").empty()) flags_alone.goals.assign(1, flags_alone.start);
  bench.finder.check(flags_alone);
  return defaults;
}

}  // namespace

BatchAnswerer::BatchAnswerer(Workbench& bench, unsigned workers, bool as_features)
    : bench_(bench),
      lines_(bench.finder, bench.context, checked_defaults(bench), bench.as_published),
      scratches_(workers),
      as_features_(as_features) {
  bench.prepare();
  for (const Notice& warning : bench.finder.map().warnings()) say(warning, warn);
}

void BatchAnswerer::answer(std::string_view line, const Place& place, unsigned worker, std::string& out) {
  using Outcome = LineAnswerer::Outcome;
  LineAnswerer::Scratch& scratch = scratches_[worker];
  const size_t before = out.size();
  scratch.answer.path.clear();
  const Outcome outcome = lines_.answer(line, scenario_, place, scratch, out);
  if (as_features_) {
    const std::string properties = out.substr(before);
    out.resize(before);
    append_feature(out += is_first_.exchange(false) ? "" : ",", bench_.context, scratch.answer, properties);
  }
  out += '\n';
  if (outcome == Outcome::kEdited) {
    unprepared_ = true;
  } else if (outcome == Outcome::kRefused) {
    met_error_ = true;
    say(scratch.complaint, report_error);
  } else {
    if (unprepared_) unprepared_ = false;  // Only a line that is answered alone may write this.
    if (outcome == Outcome::kWrongAnswer) met_fault_ = true;
    for (const Notice& warning : scratch.answer.warnings)
      say(warning.code == Code::kWrongAnswer ? scratch.complaint : warning, warn);
  }
}

void BatchAnswerer::say(const Notice& notice, void (*how)(std::string_view)) {
  const std::lock_guard lock(warnings_mutex_);
  warnings_.say(notice.text(bench_.context.wording), how);
}

}  // namespace gridpath
