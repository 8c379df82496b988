#pragma once

#include <cstddef>

#include "cardtree/battle.hpp"

// The JSON of `cardtree run --json`, with the numbers of cards that a host needs besides.
namespace cardtree::c_api {

/// For `cardtree_battle_state`.
Json state_json(const Battle& battle, std::string_view hash, std::size_t step);
/// For `cardtree_animator_shown`.
Json shown_json(const Snapshot& shown, const Encounter& encounter);

/// Fails unless this thread has the stack to walk the tree, or its JSON, from top to bottom.
void require_stack_for(const ActionTree& tree);

}  // namespace cardtree::c_api
