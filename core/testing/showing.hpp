#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cardtree/battle.hpp"

namespace cardtree {

/// What a view made of one tree. Tests check it without core knowing how it came about.
struct Showing {
  struct Stretch {
    std::string name{};
    std::int64_t start_ms = 0;
    std::int64_t end_ms = 0;
  };
  struct Action {
    Stretch whole{};
    std::vector<Stretch> parts{};
  };

  /// One for each node.
  std::vector<Action> actions{};
  /// On the screen once all has played.
  Snapshot shown{};
};

using Projector =
    std::function<Showing(const Encounter&, const Snapshot& before, const ActionTree& tree)>;

/// A tree with the state that it starts from.
struct Episode {
  Snapshot before{};
  ActionTree tree{};
};

}  // namespace cardtree
