#pragma once

#include <chrono>

namespace gridpath {

class Stopwatch {
 public:
  [[nodiscard]] double microseconds() const {
    return static_cast<double>(std::chrono::duration_cast<std::chrono::nanoseconds>(Clock::now() - began_).count()) /
           1e3;
  }
  [[nodiscard]] double seconds() const { return microseconds() / 1e6; }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point began_ = Clock::now();
};

}  // namespace gridpath
