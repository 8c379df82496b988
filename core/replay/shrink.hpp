#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cardtree/replay.hpp"

namespace cardtree {

/// What is wrong with a battle; empty if nothing is.
using Inspector = std::function<std::vector<std::string>(const Battle&)>;

struct Shrunk {
  Replay replay{};
  /// The fault's message, or the broken invariant.
  std::string failure{};
  /// The commands that reproduce the failure, including the one that fails.
  std::vector<Command> commands{};
  /// False if the work ran out while more might have been dropped.
  bool is_shortest = true;
};

/// The commands that one `shrink` may try, summed over all its trials.
inline constexpr std::size_t kMostShrinkWork = 2'000'000;

/// Drops commands while the replay keeps its fault or broken invariant. It stops when no single
/// command and no pair can be dropped, or when `work` has run out. Fails if the replay has neither
/// problem.
Result<Shrunk> shrink(const Replay& replay, const Content& content,
                      const Inspector& inspect = &Battle::broken_invariants,
                      std::size_t work = kMostShrinkWork);

}  // namespace cardtree
