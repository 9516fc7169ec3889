#pragma once

#include <set>
#include <string>
#include <string_view>

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/wording.hpp"
#include "render/overlay.hpp"
#include "support/interruption.hpp"
#include "support/stopwatch.hpp"

namespace gridpath {

enum class Stream : uint8_t { kOutput = 1, kError = 2 };

bool is_terminal(Stream stream);

/// A failure to write standard output is an error. One to write standard error has nowhere to be reported.
void print(std::string_view text, Stream stream = Stream::kOutput);

/// Each is one line on standard error, with the user's text made safe.
void report_error(std::string_view message);
void warn(std::string_view message);
void note(std::string_view message);

void warn_of(std::span<const Notice> warnings, const Wording& wording = flag_wording());

/// For runs of many answers: says each warning once, and only the first few.
class SaidOnce {
 public:
  void say(const std::string& message, void (*how)(std::string_view) = warn);

 private:
  std::set<std::string> said_;
};

Flag colour_flag();

/// Colour as `--color` and the environment say, and the terminal's width.
OverlayStyle overlay_style(const Arguments& arguments, Stream stream);

/// A bar with the time left. It shows only on a terminal, and only once the work has lasted a moment.
class ProgressBar {
 public:
  explicit ProgressBar(std::string_view label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  /// Without a share there is no bar, but only the news.
  void show(std::optional<double> share_done, std::string_view news = {});
  void clear();

 private:
  std::string_view label_;
  bool enabled_;
  bool visible_ = false;
  Stopwatch clock_;
  double next_drawing_s_ = 0.25;
};

/// While it lives, long work on this thread shows a bar.
class ShownProgress {
 public:
  explicit ShownProgress(std::string_view label)
      : bar_(label), watch_([this] {
          if (const std::optional<double> share = Interruption::take_share()) share_ = share;
          bar_.show(share_);
        }) {}

 private:
  ProgressBar bar_;
  std::optional<double> share_;
  Interruption watch_;
};

template <class Work>
auto with_progress(std::string_view label, Work work) {
  const ShownProgress progress(label);
  return work();
}

}  // namespace gridpath
