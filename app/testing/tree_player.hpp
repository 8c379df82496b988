#pragma once

#include "cardtree/looks.hpp"
#include "core/testing/played_tree.hpp"

namespace cardtree::app {

/// Plays each tree through the real animation walk, with no window.
TreePlayer make_tree_player(const Looks& looks);

}  // namespace cardtree::app
