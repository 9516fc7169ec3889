#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace gridpath {

/// A fleet's actions, step by step. They wait in a temporary file, so that a long run takes no more memory.
class ActionLog {
 public:
  explicit ActionLog(size_t robots);
  void add(std::string_view actions);
  /// A JSON string for each robot, with commas between.
  void print_by_robot();

 private:
  std::unique_ptr<FILE, int (*)(FILE*)> file_;
  size_t robots_;
  size_t steps_ = 0;
};

}  // namespace gridpath
