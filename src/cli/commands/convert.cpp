#include "cli/map_output.hpp"
#include "cli/options.hpp"
#include "cli/picture_file.hpp"
#include "cli/terminal.hpp"
#include "formats/writers.hpp"

namespace gridpath {
namespace {

ExitStatus convert(const Arguments& arguments) {
  const std::string& in = arguments.operands()[0];
  const std::string& out = arguments.operands()[1];
  const MapFormat* format = map_format_to_write(arguments, out);
  if (format == nullptr) {
    throw Error(
        {out},
        "its name does not say which format to write; end it in .txt, .json, .csv, .map or .png, or pass --format");
  }
  const Question question = read_question(arguments);
  refuse_to_overwrite(out, {&in, 1});
  OutputFile file(out);

  Map map = load_map(in, read_reading(arguments));
  if (map.marks.second_start) question.require_start(map);
  const Query marks = question.request(map).query;
  map.marks = {question.has_start(map) ? std::optional(marks.start) : std::nullopt, marks.goals};
  const std::string bytes = format->write(map);
  file.write(bytes);
  file.commit();
  std::ranges::for_each(map.warnings, warn);
  std::ranges::for_each(conversion_losses(map, *format, bytes), warn);
  return kDone;
}

}  // namespace

Command convert_command() {
  FlagGroup reading = reading_flags();
  reading.brief = false;
  return {"convert",
          "MAP OUT",
          "write a map in another format, and say what that cannot hold",
          {"gridpath convert maps/swamp.txt swamp.json", "gridpath convert maps/rooms.map - --start 1,1 --goal 30,46"},
          {{"Output (- is standard output)", {map_format_flag("from the extension of OUT")}}, point_flags(), reading},
          convert};
}

}  // namespace gridpath
