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
  /// All that it takes, the one that fails included.
  std::vector<Command> commands{};
};

/// Drops commands until none of those left, nor any pair of them, can go without losing the
/// replay's fault or broken invariant. Fails if it has neither.
Result<Shrunk> shrink(const Replay& replay, const Content& content,
                      const Inspector& inspect = &Battle::broken_invariants);

}  // namespace cardtree
