#pragma once

#include <functional>
#include <list>

namespace cardtree {

/// While this lives, Ctrl-C, SIGTERM or SIGHUP calls `clean_up` and then ends the program as it
/// would have. The newest is called first. A signal that the program ignores or handles itself is
/// left alone. On Windows it is Ctrl-C, Ctrl-Break or closing the console, and the status is 130.
class OnInterrupt {
 public:
  /// `clean_up` runs in a signal handler: it may make system calls, but not allocate or lock.
  explicit OnInterrupt(std::function<void()> clean_up);
  OnInterrupt(const OnInterrupt&) = delete;
  OnInterrupt& operator=(const OnInterrupt&) = delete;
  ~OnInterrupt();

 private:
  std::list<std::function<void()>>::iterator entry_;
};

/// An interrupt that comes during `work` waits for its end. `work` must not allocate, or make or
/// end an OnInterrupt.
void without_interrupt(const std::function<void()>& work);

}  // namespace cardtree
