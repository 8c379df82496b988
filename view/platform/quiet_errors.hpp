#pragma once

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

namespace cardtree::gui {

/// While it lives, standard error goes nowhere: Linux's sound libraries print there when they find
/// no card. Elsewhere it does nothing.
class [[maybe_unused]] QuietErrors {
#ifdef __linux__
 public:
  QuietErrors() : saved_(dup(STDERR_FILENO)) {
    const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  QuietErrors(const QuietErrors&) = delete;
  QuietErrors& operator=(const QuietErrors&) = delete;
  ~QuietErrors() {
    dup2(saved_, STDERR_FILENO);
    close(saved_);
  }

 private:
  int saved_;
#endif
};

}  // namespace cardtree::gui
