#include "cli/action_log.hpp"

#include <vector>

#include "cli/terminal.hpp"
#include "support/error.hpp"

namespace gridpath {
namespace {

void require_kept(bool is_kept) {
  if (!is_kept) throw Error(Code::kFile, "the actions cannot be kept in a temporary file; make room in /tmp");
}

}  // namespace

ActionLog::ActionLog(size_t robots) : file_(std::tmpfile(), std::fclose), robots_(robots) {
  require_kept(file_ != nullptr);
}

void ActionLog::add(std::string_view actions) {
  require_kept(std::fwrite(actions.data(), 1, actions.size(), file_.get()) == robots_);
  ++steps_;
}

void ActionLog::print_by_robot() {
  const size_t at_once = 1 + std::max<size_t>(1 << 21, robots_ * 2048) / (steps_ + 1);
  std::string step(robots_, ' ');
  for (size_t first = 0; first < robots_; first += at_once) {
    std::vector<std::string> own(std::min(at_once, robots_ - first));
    require_kept(std::fseek(file_.get(), 0, SEEK_SET) == 0);
    for (size_t time = 0; time < steps_; ++time) {
      require_kept(std::fread(step.data(), 1, robots_, file_.get()) == robots_);
      for (size_t at = 0; at < own.size(); ++at) own[at] += step[first + at];
    }
    for (size_t at = 0; at < own.size(); ++at) print(fmt::format(R"({}"{}")", first + at == 0 ? "" : ",", own[at]));
  }
}

}  // namespace gridpath
