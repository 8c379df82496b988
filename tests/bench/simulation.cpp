#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <system_error>
#include <vector>

#include "core/sim/simulate.hpp"
#include "tests/support/loading.hpp"

// Two threads against one, and memory against the number of battles.
namespace cardtree::sim {
namespace {

Tally play_all(const Plan& plan, unsigned threads) {
  Monitor monitor;
  return simulate(plan, {.first = 0, .end = plan.battles}, threads, monitor);
}

/// Each plays as many battles as one of two threads would, and they share nothing.
void play_in_two_processes(Plan plan) {
  plan.battles /= 2;
  const pid_t child = fork();
  if (child < 0) {
    throw std::system_error{errno, std::generic_category(), "fork"};
  }
  play_all(plan, 1);
  if (child == 0) {
    _exit(0);
  }
  waitpid(child, nullptr, 0);
}

double seconds_for(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

void print_spread(std::string_view what, std::vector<double> ratios) {
  std::ranges::sort(ratios);
  fmt::print("{}: {:.2f} (median of {}; quartiles {:.2f} and {:.2f})\n", what,
             ratios[ratios.size() / 2], ratios.size(), ratios[ratios.size() / 4],
             ratios[ratios.size() * 3 / 4]);
}

void measure_memory(const Encounter& encounter) {
  for (const std::uint64_t battles : {10'000U, 100'000U, 1'000'000U}) {
    play_all({.trial = {.encounter = encounter}, .battles = battles}, 2);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("peak memory after {:>7} battles: {} KiB\n", battles, usage.ru_maxrss);
  }
}

/// The runs are short and alternate, so that a change in the machine's load meets all three. The
/// processes show what a second core gives on this machine.
void measure_threads(const Encounter& encounter) {
  const Plan plan{.trial = {.encounter = encounter}, .battles = 40'000};
  std::vector<double> threads;
  std::vector<double> processes;
  for (int round = 0; round < 61; ++round) {
    const double alone = seconds_for([&] { play_all(plan, 1); });
    threads.push_back(alone / seconds_for([&] { play_all(plan, 2); }));
    processes.push_back(alone / seconds_for([&] { play_in_two_processes(plan); }));
  }
  print_spread("two threads over one", threads);
  print_spread("two processes over one", processes);
}

}  // namespace
}  // namespace cardtree::sim

int main() {
  using namespace cardtree;
  const std::filesystem::path pack{CARDTREE_SOURCE_DIR "/tests/reference"};
  const Content content = test::load_folder(pack);
  const Encounter first = test::must(Encounter::link(content, "battle_01"));
  sim::measure_memory(first);
  sim::measure_threads(first);
}
