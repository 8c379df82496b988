#include "core/base/interrupt.hpp"

#ifndef _WIN32

#include <array>
#include <atomic>
#include <csignal>
#include <utility>

namespace cardtree {

namespace {

using CleanUps = std::list<std::function<void()> >;

constexpr std::array kEndingSignals{SIGINT, SIGTERM, SIGHUP};

CleanUps clean_ups;
/// A spin lock, since a signal handler may take no mutex.
std::atomic_flag clean_ups_busy;

void lock_clean_ups() {
  while (clean_ups_busy.test_and_set(std::memory_order_acquire)) {
  }
}

sigset_t ending_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kEndingSignals) {
    sigaddset(&signals, signal);
  }
  return signals;
}

/// Never unlocks, so that no other thread starts a file that would be left behind.
void clean_up_and_end(int signal) {
  lock_clean_ups();
  for (const auto& clean_up : clean_ups) {
    clean_up();
  }
  for (const int each : kEndingSignals) {
    std::signal(each, SIG_DFL);
  }
  std::raise(signal);
}

void swap_handlers(void (*from)(int), void (*to)(int)) {
  for (const int signal : kEndingSignals) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == from) {
      action.sa_handler = to;
      action.sa_mask = ending_signals();
      action.sa_flags = 0;
      sigaction(signal, &action, nullptr);
    }
  }
}

/// Changes the list with the signals held back, or the handler could wait for its own thread.
/// `change` must not allocate: the thread that is interrupted may hold the allocator's lock.
template <typename Change>
void change_clean_ups(const Change& change) {
  const sigset_t held = ending_signals();
  sigset_t earlier;
  pthread_sigmask(SIG_BLOCK, &held, &earlier);
  lock_clean_ups();
  change();
  if (clean_ups.empty()) {
    swap_handlers(clean_up_and_end, SIG_DFL);
  } else {
    swap_handlers(SIG_DFL, clean_up_and_end);
  }
  clean_ups_busy.clear(std::memory_order_release);
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
}

}  // namespace

OnInterrupt::OnInterrupt(std::function<void()> clean_up) {
  CleanUps added;
  added.push_back(std::move(clean_up));
  entry_ = added.begin();
  change_clean_ups([&] { clean_ups.splice(clean_ups.begin(), added); });
}

OnInterrupt::~OnInterrupt() {
  CleanUps removed;
  change_clean_ups([&] { removed.splice(removed.begin(), clean_ups, entry_); });
}

void without_interrupt(const std::function<void()>& work) { change_clean_ups(work); }

}  // namespace cardtree

#endif
