#include "experiment/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#include "formats/input_file.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every system's headers have it.

namespace gridpath {

/// The ends are moved above the numbers that the child is to know them by, and no other child inherits them.
ChildProcess::Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category());
  reading = fcntl(ends[0], F_DUPFD_CLOEXEC, 10);
  writing = fcntl(ends[1], F_DUPFD_CLOEXEC, 10);
  std::ranges::for_each(ends, close);
}

ChildProcess::Pipe::~Pipe() {
  close(reading);
  close_writing();
}

void ChildProcess::Pipe::close_writing() {
  if (writing >= 0) close(std::exchange(writing, -1));
}

ChildProcess::ChildProcess(const std::string& command, int file) {
  // It gets a process group of its own, which a observer ends once our end of the lifeline closes, however we die.
  std::array<std::string, 3> words{"sh", "-c", "(read _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec 3<&-; " + command};
  std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  for (const auto& [ours, theirs] :
       {std::pair(file, 4), {input_.reading, 0}, {output_.writing, 1}, {lifeline_.reading, 3}})
    posix_spawn_file_actions_adddup2(&actions, ours, theirs);
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawn(&child_, "/bin/sh", &actions, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category());
  output_.close_writing();
  fcntl(input_.writing, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
  // One that behaves gets a moment to see the end of its input, and tidy up.
  constexpr int kGraceMs = 200;
  input_.close_writing();
  pollfd ended{output_.reading, POLLIN, 0};
  poll(&ended, 1, kGraceMs);
  kill(-child_, SIGKILL);
  waitpid(child_, nullptr, 0);
}

std::string ChildProcess::ask(std::string_view line, double seconds) {
  const Stopwatch clock;
  for (size_t searched = 0;;) {
    if (const size_t end = unread_.find('\n', searched); end != std::string::npos) {
      std::string answer(trim(std::string_view(unread_).substr(0, end)));
      unread_.erase(0, end + 1);
      searched = 0;
      if (!answer.empty()) return answer;
      continue;
    }
    searched = unread_.size();
    if (searched > kMaxLineBytes) throw Failure{"printed a line over the limit of 16 MB"};
    const double left = seconds - clock.seconds();
    if (left <= 0) throw Failure{fmt::format("gave no answer within {} s", seconds), true};
    std::array<pollfd, 2> ends{{{output_.reading, POLLIN, 0}, {line.empty() ? -1 : input_.writing, POLLOUT, 0}}};
    poll(ends.data(), ends.size(), static_cast<int>(std::min(left, 1.0) * 1e3) + 1);
    if (ends[1].revents != 0) line.remove_prefix(std::max<ssize_t>(write(input_.writing, line.data(), line.size()), 0));
    if (ends[0].revents == 0) continue;
    std::array<char, 4096> piece;  // NOLINT(*-member-init): it is read into.
    const ssize_t count = read(output_.reading, piece.data(), piece.size());
    if (count == 0 && trim(unread_).empty()) report_end();
    count == 0 ? unread_.append(1, '\n') : unread_.append(piece.data(), std::max<ssize_t>(count, 0));
  }
}

void ChildProcess::report_end() const {
  siginfo_t info{};
  for (int tries = 0; tries < 200 && info.si_pid == 0; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    waitid(P_PID, child_, &info, WEXITED | WNOHANG | WNOWAIT);
  }
  if (info.si_pid == 0) throw Failure{"closed its output without an answer"};
  throw Failure{fmt::format("ended with {} {} and no answer", info.si_code == CLD_EXITED ? "exit status" : "signal",
                            info.si_status)};
}

}  // namespace gridpath
