#pragma once

#include <atomic>
#include <thread>

#include "solvers/path_solver.hpp"

namespace gridpath {

/// A solver that is prepared for a copy of a world, so that the world itself may be searched and edited meanwhile.
class Challenger {
 public:
  Challenger(const World& world, const SolverChoice& choice);
  Challenger(const Challenger&) = delete;
  Challenger& operator=(const Challenger&) = delete;
  ~Challenger();

  /// On this thread. It is given up once it has taken so many microseconds.
  void prepare(Preparation preparation, double most_us = HUGE_VAL);
  /// On a thread of its own.
  void prepare_aside();
  void give_up() { is_given_up_ = true; }
  [[nodiscard]] bool has_ended() const { return has_ended_; }

  [[nodiscard]] const SolverChoice& choice() const { return choice_; }
  /// Once it has ended. Null if it was given up, or if memory ran out.
  [[nodiscard]] const PathSolver* solver() const { return is_given_up_ ? nullptr : solver_.get(); }

 private:
  Grid grid_;
  Links links_;
  World world_;
  LazyComponents components_{world_};
  SolverChoice choice_;
  std::unique_ptr<PathSolver> solver_;
  std::atomic<bool> is_given_up_ = false;
  std::atomic<bool> has_ended_ = false;
  std::thread thread_;
};

}  // namespace gridpath
