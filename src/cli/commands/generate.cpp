#include <fmt/format.h>

#include <filesystem>

#include "cli/options.hpp"
#include "cli/terminal.hpp"
#include "experiment/generators.hpp"
#include "experiment/record.hpp"
#include "formats/writers.hpp"
#include "planning/inside.hpp"
#include "support/output_file.hpp"

namespace gridpath {
namespace {

constexpr std::array<std::string_view, 2> kEndpointNames{"corners", "random"};

std::pair<int, int> read_size(const Arguments& arguments) {
  const std::string typed = lower_case(arguments.text("--size").value_or("30x30"));
  const auto sides = split(typed, 'x');
  const int64_t rows = parse_integer(sides.front()).value_or(0);
  const int64_t cols = parse_integer(sides.back()).value_or(0);
  if (sides.size() > 2 || rows < 1 || cols < 1 || (rows == 1 && cols == 1)) {
    throw Error(Code::kBadValue,
                fmt::format("--size cannot be {}; give ROWSxCOLS with room for a start and a goal, such as 30x40",
                            quote(typed)));
  }
  check_map_size(rows, cols);
  return {rows, cols};
}

Recipe read_recipe(const Arguments& arguments) {
  const auto kind = static_cast<MapKind>(choose("kind of map", arguments.operands().front(), kMapKindNames));
  const auto [rows, cols] = read_size(arguments);
  if (arguments.has("--density") && kind != MapKind::kRandom)
    warn("--density applies only to random maps and was ignored");
  return {kind,
          rows,
          cols,
          static_cast<uint64_t>(arguments.integer("--seed", 0).value_or(1)),
          arguments.number("--density", 0, 1).value_or(0.25),
          arguments.choice<bool>("--endpoints", kEndpointNames).value_or(false)};
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error)
    throw error_at({path}, Code::kBadValue,
                   fmt::format("cannot make this folder: {}; give --out another name", error.message()));
}

void write_map(const Recipe& recipe, const MapFormat& format, const std::string& path, size_t queries,
               SaidOnce& warnings) {
  OutputFile file(path);
  const MapData map = generate_map(recipe);
  Source written(std::filesystem::path(path).filename().string(), format.write(map));
  file.write(written.bytes());
  if (format.name != "ascii") {
    for (const Notice& loss : conversion_losses(map, format, std::string(written.bytes())))
      warnings.say(loss.text(flag_wording()));
  }
  if (queries > 0) {
    // The lengths are for the map as it will be read, whatever the format has lost.
    const Map copy = Inside::map(read_map(written, {.format = std::string(format.name)}));
    write_file(path + ".scen", generate_scenario(copy, queries, recipe.seed));
  }
  file.commit();
}

ExitStatus generate(const Arguments& arguments) {
  Recipe recipe = read_recipe(arguments);
  const int64_t count = arguments.integer("--count", 1, kMostMaps).value_or(1);
  const auto queries = static_cast<size_t>(arguments.integer("--queries", 1, kMostQueries).value_or(0));
  const std::string out = arguments.text("--out").value_or("-");
  if (out == "-" && (count > 1 || queries > 0))
    throw Error(Code::kBadValue, "--count and --queries write several files; name a folder with --out DIR");
  const MapFormat* named = format_to_write(arguments.text("--format").value_or(""), out);
  const MapFormat& format = named != nullptr ? *named : find_format("ascii");
  const std::string_view extension = split_words(format.extensions).front();
  SaidOnce warnings;
  if (out == "-" || (count == 1 && out.ends_with(extension))) {
    write_map(recipe, format, out, queries, warnings);
    return kDone;
  }
  make_folder(out);
  ProgressBar progress("generating");
  for (int64_t made = 0; made < count; ++made, ++recipe.seed) {
    const std::string name =
        fmt::format("{}-{}x{}-{:03}{}", arguments.operands().front(), recipe.rows, recipe.cols, recipe.seed, extension);
    write_map(recipe, format, (std::filesystem::path(out) / name).string(), queries, warnings);
    progress.show(static_cast<double>(made + 1) / static_cast<double>(count));
  }
  return kDone;
}

}  // namespace

Command generate_command() {
  const FlagGroup map{
      "The map",
      {
          {"--size", "ROWSxCOLS", "default 30x30"},
          {"--seed", "N", "the same seed gives the same map everywhere; default 1"},
          {"--density", "D", "the share of walls in a random map, from 0 to 1; default 0.25"},
          {"--endpoints", "WHERE", "the start and the goal: corners (default) or random", names(kEndpointNames)},
      }};
  const FlagGroup output{"Output (by default, standard output)",
                         {
                             {"--out", "DIR", "a folder, or for one map a file name such as maze.txt"},
                             {"--count", "N", "that many maps, with seeds counting up from --seed"},
                             {"--queries", "N", "add a scenario file of N queries beside each map"},
                             map_format_flag("ascii"),
                         }};
  return {"generate",
          "KIND",
          "make seeded test maps: random, maze, rooms, caves or terrain",
          {"gridpath generate maze --size 21x41 --seed 7", "gridpath generate caves --size 40x100 | gridpath -",
           "gridpath generate random --size 100x100 --count 30 --queries 20 --out trial"},
          {map, output},
          generate,
          names(kMapKindNames)};
}

}  // namespace gridpath
