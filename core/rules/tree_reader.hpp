#pragma once

#include <functional>

#include "cardtree/tree.hpp"

namespace cardtree {

/// Is handed the tree of each command in turn. A command's choices do not split its tree.
struct TreeReader {
  std::function<void(const ActionTree&)> read{};
  /// Each is recorded here, over the one before.
  ActionTree tree{};
};

}  // namespace cardtree
