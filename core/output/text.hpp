#pragma once

#include <string>

#include "cardtree/battle.hpp"

namespace cardtree {

// Text for a terminal or a transcript. It uses ids, as commands do. `after` supplies the ids of
// cards, and may be any snapshot taken once the tree has ended.

/// "cast slash", "attack 8", "apply weak 2".
std::string node_label(const ActionTree& tree, NodeIndex node);
/// "enemy 0 hp 30 → 22", "slash#3 hand → in_play".
std::string change_text(const Change& change, const Snapshot& after);
/// A line for each node, indented by its depth, with its units and its changes.
std::string tree_text(const ActionTree& tree, const Snapshot& after);

/// Each unit with its values and hand, the pending choice with its options, and the result.
std::string battle_text(const Battle& battle);

}  // namespace cardtree
