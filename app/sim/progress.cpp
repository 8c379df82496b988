#include "app/sim/progress.hpp"

#include <fmt/core.h>

#include <chrono>
#include <csignal>
#include <cstdio>

#include "app/cli/bot_flags.hpp"
#include "core/sim/formats/wording.hpp"
#include "view/platform/system/terminal.hpp"

namespace cardtree::app {
namespace {

std::atomic<sim::Monitor*> interruptible{nullptr};

extern "C" void stop_simulation(int signal) {
  if (sim::Monitor* monitor = interruptible.load()) {
    monitor->stop.store(true);
  }
  std::signal(signal, SIG_DFL);
}

}  // namespace

std::string progress_line(std::uint64_t played, std::uint64_t total, double seconds) {
  std::string line =
      fmt::format("{}% ({} of {})", static_cast<int>(100 * sim::ratio(played, total)),
                  sim::grouped(played), sim::grouped(total));
  if (played > 0) {
    const auto left = static_cast<std::uint64_t>(seconds * sim::ratio(total - played, played));
    line += left < 3600
                ? fmt::format(", {}:{:02} left", left / 60, left % 60)
                : fmt::format(", {}:{:02}:{:02} left", left / 3600, left / 60 % 60, left % 60);
  }
  return line;
}

Progress::Progress(std::uint64_t total) {
  interruptible = &monitor_;
  std::signal(SIGINT, stop_simulation);
  if (platform::stderr_is_terminal()) {
    display_ = std::thread{[this, total] { show_until_done(total); }};
  }
}

Progress::~Progress() {
  std::signal(SIGINT, SIG_DFL);
  interruptible = nullptr;
  if (display_.joinable()) {
    {
      const std::scoped_lock lock{mutex_};
      done_ = true;
    }
    finished_.notify_one();
    display_.join();
  }
}

void Progress::show_until_done(std::uint64_t total) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kRefresh{250};
  constexpr std::string_view kClearLine = "\r\033[K";
  Clock::time_point start = Clock::now();
  std::unique_lock lock{mutex_};
  while (!finished_.wait_for(lock, kRefresh, [this] { return done_; })) {
    if (const float trained = monitor_.trained; trained >= 0) {
      fmt::print(stderr, "{}{}", kClearLine, training_line(trained));
      start = Clock::now();
      continue;
    }
    const std::chrono::duration<double> spent = Clock::now() - start;
    fmt::print(stderr, "{}{}", kClearLine, progress_line(monitor_.played, total, spent.count()));
  }
  fmt::print(stderr, "{}", kClearLine);
}

}  // namespace cardtree::app
