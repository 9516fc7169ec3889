#pragma once

#include <string>
#include <string_view>

namespace gridpath {

/// Writes all of `bytes`, or throws an error that names the file.
void write_all(int descriptor, std::string_view bytes, std::string_view name);

/// A file that appears whole or not at all. It is opened at once, so that a bad path fails before the work.
/// Devices and pipes cannot be replaced and are written in place; "-" is standard output.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes) const { write_all(descriptor_, bytes, path_); }
  void commit();

 private:
  std::string path_;
  std::string target_;  // The path with its links followed.
  std::string draft_;
  int descriptor_ = -1;
};

void write_file(const std::string& path, std::string_view bytes);

/// Makes Ctrl-C and termination remove the drafts of unfinished files, and a file-size limit an ordinary error.
void remove_drafts_on_signal();

}  // namespace gridpath
