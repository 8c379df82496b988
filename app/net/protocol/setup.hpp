#pragma once

#include "cardtree/battle.hpp"

namespace cardtree::net {

/// A tree whose changes turn an empty Snapshot into `opening.before`, so that it can travel as any
/// other tree does. Its views point into `opening`.
ActionTree setup_tree(const Opening& opening);

/// Makes each of the tree's changes.
void apply_changes(Snapshot& snapshot, const ActionTree& tree);

}  // namespace cardtree::net
