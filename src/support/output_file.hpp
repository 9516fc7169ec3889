#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace gridpath {

/// Writes all of `bytes` at once, or throws an error that names the file.
void write_all(std::FILE* file, std::string_view bytes, std::string_view name);

/// A file that appears whole or not at all. It is opened at once, so that a bad path fails before the work.
/// Devices, pipes and open descriptors cannot be replaced and are written in place; "-" is standard output.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes) const { write_all(file_, bytes, path_); }
  void commit();

 private:
  void open_draft();

  std::string path_;
  std::string target_;  // The path with its links followed.
  std::string draft_;
  std::FILE* file_ = nullptr;
};

void write_file(const std::string& path, std::string_view bytes);

/// Calls `visit` with the name of each unfinished file. A signal handler may do so.
void for_each_draft(void (*visit)(const char* path));

}  // namespace gridpath
