#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <string>
#include <thread>

#include "core/sim/simulate.hpp"

namespace cardtree::app {

/// "42% (420,000 of 1,000,000), 1:05 left"
std::string progress_line(std::uint64_t played, std::uint64_t total, double seconds);

/// While this exists, Ctrl-C stops the simulation and not the program, and progress is shown if
/// standard error is a terminal. A second Ctrl-C ends the program. Only one may exist at a time.
class Progress {
 public:
  explicit Progress(std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  [[nodiscard]] sim::Monitor& monitor() { return monitor_; }

 private:
  void show_until_done(std::uint64_t total);

  sim::Monitor monitor_;
  std::mutex mutex_;
  std::condition_variable finished_;
  bool done_ = false;
  std::thread display_;
};

}  // namespace cardtree::app
