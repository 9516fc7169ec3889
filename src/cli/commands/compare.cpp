#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/options.hpp"
#include "cli/outputs.hpp"
#include "cli/summary_output.hpp"
#include "cli/terminal.hpp"
#include "experiment/comparison.hpp"
#include "experiment/identity.hpp"
#include "experiment/record_file.hpp"
#include "planning/options.hpp"

namespace gridpath {
namespace {

std::string everyday_solvers() {
  std::vector<std::string_view> everyday;
  for (const SolverInfo& solver : registered_solvers()) {
    if (solver.everyday) everyday.push_back(solver.name);
  }
  return fmt::format("{}", fmt::join(everyday, ","));
}

std::vector<std::string> typed_in_words(const Arguments& arguments) {
  std::vector<std::string> words;
  for (const FlagGroup& group : {point_flags(), world_flags(false), reading_flags()}) {
    for (const Flag& flag : group.flags) {
      const std::span values = arguments.all(flag.name);
      if (!values.empty())
        words.push_back(fmt::format("{} {}", flag.name.substr(2),
                                    fmt::join(values.first(std::min<size_t>(values.size(), 4)), " ")) +
                        (values.size() > 4 ? " and more" : ""));
    }
  }
  return words;
}

/// A list for one of these flags is a sweep, for each solver that heeds the setting and has none of its own.
std::string with_sweeps(const std::string& specs, Arguments& arguments) {
  std::vector<std::pair<Knob, std::string>> sweeps;
  for (const auto& [knob, name] :
       {std::pair(kHeuristicKnob, "heuristic"), {kWeightKnob, "weight"}, {kTiesKnob, "ties"}}) {
    const std::string flag = fmt::format("--{}", name);
    if (!arguments.has(flag) || arguments.last(flag).find_first_of(",/") == std::string::npos) continue;
    sweeps.emplace_back(knob, fmt::format(":{}={}", name, fmt::join(split(arguments.last(flag), ','), "/")));
    arguments.remove(flag);
  }
  if (sweeps.empty()) return specs;
  std::vector<std::string> swept;
  unsigned used = 0;
  for (const auto& [label, choice] : parse_solver_specs(specs, {})) {
    const Tuning& own = choice.tuning;
    const unsigned open = choice.solver->knobs & ~((own.heuristic ? kHeuristicKnob : 0U) |
                                                   (own.weight ? kWeightKnob : 0U) | (own.ties ? kTiesKnob : 0U));
    swept.push_back(label);
    for (const auto& [knob, setting] : sweeps) swept.back() += (open & knob) != 0 ? setting : "";
    used |= open;
  }
  for (const auto& [knob, setting] : sweeps) {
    if ((used & knob) == 0)
      warn(fmt::format("no solver here takes {}, so it was ignored", printable(setting.substr(1))));
  }
  return fmt::format("{}", fmt::join(swept, ","));
}

ComparisonSettings read_comparison(Arguments arguments) {
  constexpr int64_t kMostRepeats = 1'000'000;
  const ComparisonSettings usual;
  const std::string specs = with_sweeps(
      arguments.has("--algo") ? fmt::format("{}", fmt::join(arguments.all("--algo"), ",")) : everyday_solvers(),
      arguments);
  const Options options = read_options(arguments);
  ReadOptions reading = read_reading(arguments);
  reading.given.clear();  // Among maps of several formats, a flag is meant for only some.
  std::vector<SolverSpec> solvers = parse_solver_specs(specs, tuning_of(options));
  std::vector<ExternalSpec> externals;
  for (const std::string& text : arguments.all("--external")) {
    ExternalSpec& external = externals.emplace_back(ExternalSpec::parse(text));
    external.patience = arguments.number("--patience", 0.001, 1e6).value_or(external.patience);
    if (std::ranges::count(solvers, external.name, &SolverSpec::label) +
            std::ranges::count(externals, external.name, &ExternalSpec::name) >
        1)
      throw Error(Code::kBadValue,
                  fmt::format("two solvers are named {}; give --external another name", quote(external.name)));
  }
  if (solvers.size() + externals.size() > kMostSolvers)
    throw Error(Code::kOverLimit, "the comparison is over the limit of 1,000 solvers; name fewer");
  if (!externals.empty() && std::ranges::count(arguments.operands(), "-") > 0)
    throw Error(Code::kBadValue, "--external cannot read a map from standard input; put it in a file");
  return {.solvers = std::move(solvers),
          .externals = std::move(externals),
          .options = options,
          .reading = std::move(reading),
          .typed = read_query(arguments),
          .reading_in_words = typed_in_words(arguments),
          .seeded_queries =
              static_cast<size_t>(arguments.integer("--queries", 1, kMostQueries).value_or(usual.seeded_queries)),
          .seed = static_cast<uint64_t>(arguments.integer("--seed", 0).value_or(usual.seed)),
          .repeat = arguments.integer("--repeat", 1, kMostRepeats),
          .threads = read_workers(arguments),
          .shard = Shard::parse(arguments.text("--shard").value_or("1/1")),
          .wording = flag_wording(),
          .thumbnail = thumbnail_of};
}

/// The searches are run again for drawing, so that no bookkeeping is inside the timed ones.
/// Of a scenario the last query is drawn, as they go from short to long.
Scene trace_solvers(Trial& trial, const ComparisonSettings& settings, bool in_detail, bool last_query) {
  Query query = trial.pattern();
  while (const auto task = trial.next()) {
    query = task->query;
    if (!last_query) break;
  }
  Scene scene(LockedEngine(Inside::of(trial.referee()), query).snapshot(), query,
              {trial.map(), settings.typed.coordinates(trial.map()), rules_of(settings.options), flag_wording()});
  for (const SolverSpec& spec : settings.solvers) {
    try {
      TracedRoute traced = trace_route(trial.enter(spec.label, 1, settings.threads), query, in_detail);
      scene.add_search(query, traced.answer, std::move(traced.trace));
    } catch (const Error& error) {
      scene.panels.push_back({"", "skipped", {error.notice().text(flag_wording())}});
    }
    scene.panels.back().label = spec.label;
  }
  return scene;
}

void draw(const Arguments& arguments, const Workload& workload, const ComparisonSettings& settings, Stream stream) {
  const OverlayStyle style = overlay_style(arguments, stream);
  const auto picture = open_picture(arguments, PictureFile::kSearch);
  if (!picture && !arguments.has("--overlay")) return;
  if (workload.subjects.size() > 1) {
    throw Error(Code::kBadValue, fmt::format("{} draws one map, and there are {}; name one",
                                             picture ? "--picture" : "--overlay", workload.subjects.size()));
  }
  const Subject& subject = workload.subjects.front();
  Trial trial(subject, settings);
  if (picture) picture->check_size(trial.grid());
  const Scene scene =
      trace_solvers(trial, settings, picture && picture->needs_detail(trial.map().grid), !subject.scenario.empty());
  if (!settings.externals.empty()) note("external solvers are not drawn, as they show no search");
  if (picture) warn_of(picture->save(scene));
  if (arguments.has("--overlay")) print(draw_overlays_side_by_side(scene, style), stream);
}

Workload find_maps(const Arguments& arguments, const ReadOptions& reading) {
  Workload workload = find_workload(arguments.operands(), reading);
  if (workload.subjects.empty()) {
    throw error_at({arguments.operands().front()}, Code::kBadValue,
                   "there are no maps here; name a folder that has some ('gridpath list' gives the formats)");
  }
  if (const size_t count = workload.passed_over.size()) {
    note(fmt::format("passed over {}: {}{}",
                     count == 1 ? "a file that is no map" : fmt::format("{} files that are not maps", count),
                     workload.passed_over.front(), count > 1 ? " and others" : ""));
  }
  return workload;
}

ExitStatus compare(const Arguments& arguments) {
  const ComparisonSettings settings = read_comparison(arguments);
  const SummaryOutput output(arguments);
  const auto records_path = arguments.text("--records");
  const bool prints_records = records_path == "-";
  if (arguments.has("--resume") && (!records_path || prints_records))
    throw Error(Code::kBadValue, "--resume goes on from saved records; name them with --records FILE");
  const Workload workload = find_maps(arguments, settings.reading);

  Summary summary(output.needs_thumbnails());
  summary.set_solvers(settings.labels());
  draw(arguments, workload, settings, output.is_table() && !prints_records ? Stream::kOutput : Stream::kError);

  std::optional<RecordFile> records;
  if (records_path && !prints_records) {
    const std::string run = run_identity(workload, settings);
    records.emplace(*records_path, arguments.has("--resume"), [&](const Record& record) {
      if (record.run != run || record.shard != settings.shard) {
        throw Error(
            Code::kBadValue,
            "these records are of other maps, solvers, settings or another shard; resume with the same command, or "
            "name a new file");
      }
      // A map that was broken may have been mended since.
      if (record.status != "error") summary.add(record);
    });
  }
  ProgressBar progress("comparing");
  SaidOnce warnings;
  ComparisonListener listener{.warning =
                                  [&](const Notice& message) {
                                    progress.clear();
                                    warnings.say(message.text(flag_wording()));
                                  },
                              .progress = [&](double share) { progress.show(share); }};
  if (records) listener.record = [&](std::string_view line) { records->append(line); };
  if (prints_records) listener.record = [](std::string_view line) { print(line); };
  const size_t seeded = run_comparison(workload, settings, listener, summary);
  progress.clear();
  const size_t loaded = std::ranges::count_if(summary.maps(), [](const auto& map) { return map.second.rows > 0; });
  for (const char* flag : {"--queries", "--seed"}) {
    if (!arguments.has(flag) || seeded >= loaded) continue;
    warn(fmt::format("{} changes nothing for {} of {}; it is for a map with no scenario file, and no start and goal",
                     flag, loaded - seeded, counted(loaded, "map")));
  }
  return output.show(summary, prints_records ? Stream::kError : Stream::kOutput);
}

}  // namespace

Command compare_command() {
  const FlagGroup running{
      "What to run",
      {
          repeatable({"--algo", "LIST",
                      fmt::format("solvers, each with settings after colons, as astar:weight=1.5:ties=fifo; "
                                  "values between slashes are a sweep; or all; default {}",
                                  everyday_solvers()),
                      solver_names()}),
          repeatable({"--external", "NAME=COMMAND",
                      "your own program too, which answers batch's lines; it gets {map}, or {costs} as CSV"}),
          {"--patience", "SECONDS", "how long that may take over one answer; default 10"},
          {"--queries", "N", "seeded pairs for a map with no scenario, start or goal; default 100"},
          {"--seed", "N", "of those pairs; default 1"},
          {"--repeat", "N", "time each query N times, and take the median; by default, short ones up to 31 times"},
          jobs_flag(),
          {"--records", "FILE", "keep a JSON line for each run, written as it finishes; - prints them"},
          {"--resume", "", "go on from what --records holds"},
          {"--shard", "K/N", "run the K-th of N shares; 'gridpath report' merges their records"},
      }};
  FlagGroup output = SummaryOutput::flags();
  output.flags.insert(
      output.flags.end(),
      {{"--overlay", "", "for one map: draw the searches side by side"},
       {"--picture", "FILE", "for one map: a panel for each solver as .png or .svg, or a race as .html or .gif"},
       colour_flag()});
  // Only those under which every answer can be audited.
  const FlagGroup routing{
      "Routing",
      only(routing_flags(), {"--via", "--within", "--nearest", "--smooth", "--anchor", "--max-expanded", "--timeout",
                             "--heading", "--goal-heading", "--radius", "--unit-size", "--wall-margin", "--turn-cost"}),
      true};
  FlagGroup defaults{"Default settings", only(solver_flags(), {"--heuristic", "--weight"}), true};
  std::ranges::copy(only(tuning_flags(), {"--ties", "--order", "--reopen"}), std::back_inserter(defaults.flags));
  return {
      "compare",
      "PATH...",
      "run solvers side by side over maps, scenario files and folders",
      {"gridpath compare maps/", "gridpath compare maps/rooms.map --algo astar:weight=1/1.5/2,jps --format markdown",
       "gridpath compare maps/pocket.txt --algo dijkstra,astar,greedy --overlay"},
      {running, output, movement_flags(), defaults, brief(point_flags()), routing, world_flags(), reading_flags()},
      compare};
}

}  // namespace gridpath
