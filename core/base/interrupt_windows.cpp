#include <windows.h>

#include <csignal>
#include <mutex>
#include <utility>

#include "core/base/interrupt.hpp"

namespace cardtree {
namespace {

std::mutex clean_ups_mutex;
std::list<std::function<void()>> clean_ups;

bool program_handles(int signal) {
  const auto handler = std::signal(signal, SIG_IGN);
  std::signal(signal, handler);
  return handler != SIG_DFL;
}

/// Windows calls it on a thread of its own. It ends the program with the lock held, so that no
/// other thread starts a file that would be left behind.
BOOL WINAPI clean_up_and_end(DWORD event) {
  constexpr UINT kInterrupted = 130;
  const std::scoped_lock lock{clean_ups_mutex};
  if (clean_ups.empty() || (event == CTRL_C_EVENT && program_handles(SIGINT))) {
    return FALSE;
  }
  for (const auto& clean_up : clean_ups) {
    clean_up();
  }
  return TerminateProcess(GetCurrentProcess(), kInterrupted);
}

/// The handler goes before the library that holds it is unloaded.
struct ConsoleHandler {
  ConsoleHandler() { SetConsoleCtrlHandler(clean_up_and_end, TRUE); }
  ConsoleHandler(const ConsoleHandler&) = delete;
  ConsoleHandler& operator=(const ConsoleHandler&) = delete;
  ~ConsoleHandler() { SetConsoleCtrlHandler(clean_up_and_end, FALSE); }
};

}  // namespace

OnInterrupt::OnInterrupt(std::function<void()> clean_up) {
  static const ConsoleHandler handler;
  const std::scoped_lock lock{clean_ups_mutex};
  entry_ = clean_ups.insert(clean_ups.begin(), std::move(clean_up));
}

OnInterrupt::~OnInterrupt() {
  const std::scoped_lock lock{clean_ups_mutex};
  clean_ups.erase(entry_);
}

void without_interrupt(const std::function<void()>& work) {
  const std::scoped_lock lock{clean_ups_mutex};
  work();
}

}  // namespace cardtree
