#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string>

#include "experiment/record.hpp"

namespace gridpath {

/// Calls `take` for each record of a file. Returns the size of a torn last line, which is left out; 0 if there is none.
size_t read_records(const std::string& path, const std::function<void(const Record&)>& take);

/// A file that grows a whole record at a time, so that an interruption loses nothing that was finished.
class RecordFile {
 public:
  /// With `resume`, calls `take` for the records that are there and drops a torn last line. Without it, refuses a
  /// file that has any.
  RecordFile(std::string path, bool resume, const std::function<void(const Record&)>& take);

  void append(std::string_view line) const;

 private:
  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace gridpath
