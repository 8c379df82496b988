#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cardtree/battle.hpp"

namespace cardtree {

/// The result of animating one tree: its times, and the shown state at its end. The app supplies it
/// through a TreePlayer, so that core can check it without depending on view.
struct PlayedTree {
  struct TimeSpan {
    std::string name{};
    std::int64_t start_ms = 0;
    std::int64_t end_ms = 0;
  };
  struct Action {
    TimeSpan whole{};
    std::vector<TimeSpan> parts{};
  };

  /// One for each node.
  std::vector<Action> actions{};
  /// On the screen once all has played.
  Snapshot shown{};
};

using TreePlayer =
    std::function<PlayedTree(const Encounter&, const Snapshot& before, const ActionTree& tree)>;

/// A tree with the state that it starts from.
struct CommandTree {
  Snapshot before{};
  ActionTree tree{};
};

}  // namespace cardtree
