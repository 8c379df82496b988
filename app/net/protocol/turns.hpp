#pragma once

#include <string>

#include "cardtree/battle.hpp"

namespace cardtree::net {

/// Whether the battle waits for this hero, perhaps among others.
inline bool can_act(const Battle& battle, int hero) {
  if (const Choice* choice = battle.choice()) {
    return choice->hero == hero;
  }
  return battle.allows({.kind = Command::Kind::end, .hero = hero}).errors().empty();
}

/// Whether the enemies' side has a seat.
inline bool is_duel(const Encounter& encounter) {
  return encounter.seat(encounter.seats() - 1).side == Side::enemy;
}

/// The result as that seat's side has it. When the heroes have fled, both sides are told so.
inline Outcome outcome_for(const Battle& battle, int seat) {
  const Outcome outcome = battle.outcome();
  if (battle.encounter().seat(seat).side == Side::hero ||
      (outcome != Outcome::win && outcome != Outcome::loss)) {
    return outcome;
  }
  return outcome == Outcome::win ? Outcome::loss : Outcome::win;
}

/// "hero 1" where all seats are heroes', else "seat 1".
inline std::string seat_name(const Encounter& encounter, int seat) {
  return (is_duel(encounter) ? "seat " : "hero ") + std::to_string(seat);
}

}  // namespace cardtree::net
