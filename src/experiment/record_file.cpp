#include "experiment/record_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "support/input_file.hpp"
#include "support/output_file.hpp"
#include "support/text.hpp"

namespace gridpath {

size_t read_records(const std::string& path, const std::function<void(const Record&)>& take) {
  constexpr std::string_view kOpening = R"({"schema":)";
  LineReader reader(path);
  while (const auto line = reader.next()) {
    const bool began_as_record = line->starts_with(kOpening) || kOpening.starts_with(*line);
    if (!reader.line_was_whole() && began_as_record) return line->size();
    if (trim(*line).empty()) continue;
    try {
      take(parse_record(*line, reader.place()));
    } catch (const Error& error) {
      throw error.at(reader.place());
    }
  }
  return 0;
}

RecordFile::RecordFile(std::string path, bool resume, const std::function<void(const Record&)>& take)
    : path_(std::move(path)) {
  struct stat status {};
  const bool has_records = stat(path_.c_str(), &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
  if (has_records && !resume) {
    throw Error({path_}, "this file exists, and was left as it is; pass --resume to go on from it, or name another");
  }
  const auto torn = static_cast<off_t>(has_records ? read_records(path_, take) : 0);
  descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (descriptor_ >= 0 && has_records && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Error({path_}, "another comparison is writing to it; wait for that one, or give each its own file");
  }
  if (descriptor_ < 0 || (torn > 0 && ftruncate(descriptor_, status.st_size - torn) != 0)) {
    throw Error({path_}, fmt::format("cannot write it: {}; name a file in a folder that you may write to",
                                     std::generic_category().message(errno)));
  }
  flock(descriptor_, LOCK_EX | LOCK_NB);
}

RecordFile::~RecordFile() { close(descriptor_); }

void RecordFile::append(std::string_view line) const { write_all(descriptor_, line, path_); }

}  // namespace gridpath
