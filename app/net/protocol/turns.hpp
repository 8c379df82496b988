#pragma once

#include "cardtree/battle.hpp"

namespace cardtree::net {

/// Whether the battle waits for this hero, perhaps among others.
inline bool can_act(const Battle& battle, int hero) {
  if (const Choice* choice = battle.choice()) {
    return choice->hero == hero;
  }
  return battle.allows({.kind = Command::Kind::end, .hero = hero}).errors().empty();
}

}  // namespace cardtree::net
