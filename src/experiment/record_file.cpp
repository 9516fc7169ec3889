#include "experiment/record_file.hpp"

#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "formats/input_file.hpp"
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
      throw placed(error, reader.place());
    }
  }
  return 0;
}

RecordFile::RecordFile(std::string path, bool resume, const std::function<void(const Record&)>& take)
    : path_(std::move(path)) {
  struct stat status {};
  const bool has_records = stat(path_.c_str(), &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
  if (has_records && !resume) {
    throw error_at({path_}, Code::kFile,
                   phrase("this file exists, and was left as it is; pass `resume` to go on from it, or name another"));
  }
  const auto torn = static_cast<off_t>(has_records ? read_records(path_, take) : 0);
  file_.reset(std::fopen(path_.c_str(), "abe"));
  const int descriptor = file_ ? fileno(file_.get()) : -1;
  if (descriptor >= 0 && has_records && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw error_at({path_}, Code::kFile,
                   "another comparison is writing to it; wait for that one, or give each its own file");
  }
  if (descriptor < 0 || (torn > 0 && ftruncate(descriptor, status.st_size - torn) != 0)) {
    throw error_at({path_}, Code::kFile,
                   fmt::format("cannot write it: {}; name a file in a folder that you may write to",
                               std::generic_category().message(errno)));
  }
  flock(descriptor, LOCK_EX | LOCK_NB);
  // Unbuffered, a record is one write however long it is.
  std::setvbuf(file_.get(), nullptr, _IONBF, 0);
}

void RecordFile::append(std::string_view line) const { write_all(file_.get(), line, path_); }

}  // namespace gridpath
