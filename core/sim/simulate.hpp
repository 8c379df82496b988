#pragma once

#include <atomic>
#include <cstdint>

#include "core/sim/plan.hpp"
#include "core/sim/tally.hpp"

namespace cardtree::sim {

/// Lets another thread, or a signal handler, follow a simulation and stop it.
struct Monitor {
  /// Each thread stops after the command in hand. A battle that is cut short is not counted.
  alignas(64) std::atomic<bool> stop{false};
  alignas(64) std::atomic<std::uint64_t> played{0};
  /// From 0 to 1 while a bot is being trained, and else -1.
  std::atomic<float> trained{-1};
};

/// Gives a policy to each trial that needs one and has none. The comparisons of content share one,
/// which goes on from the trial's and practises on all of their encounters. Both sides of each pair
/// are played by it, so that no difference comes from the luck of training.
Plan train(Plan plan, Monitor& monitor);

/// Trains, and plays the range on up to `threads` threads. Unless it is stopped, the tally is the
/// same for any number.
Tally simulate(const Plan& plan, Range range, unsigned threads, Monitor& monitor);

}  // namespace cardtree::sim
