#pragma once

#include "cardtree/battle.hpp"
#include "core/rules/playout.hpp"

namespace cardtree::net {

/// Whether the battle waits for this hero, perhaps among others.
inline bool can_act(const Battle& battle, int hero) {
  if (const Choice* choice = battle.choice()) {
    return choice->hero == hero;
  }
  return battle.allows({.kind = Command::Kind::end, .hero = hero}).errors().empty();
}

/// Bots that play with no person beside them stop here, or a stalemate would never end.
inline bool is_past_bots_patience(const Battle& battle) { return battle.turn() > kTurnCap; }

}  // namespace cardtree::net
