#pragma once

#include <algorithm>

#include "core/rules/machine.hpp"

namespace cardtree::rules {

/// The units whose rules hear an event, by `Rule::Owner`: the standing, its target even if fallen,
/// and the battle itself.
inline std::array<Mask, 3> hearers_of(const State& state, const Event& event) {
  const Mask target = bit(event[kTarget]);
  const Mask anyone = ~state.fallen | target | 1U;
  return {anyone, anyone & bit(event[kSource]), target};
}

/// Whether a card that bears the rule lies where the rule is active.
inline bool is_active(const Rule& rule, const State& state, const Event& event, Card card) {
  return has_bit(rule.zones, state.cards[card].zone) ||
         (rule.follows_card && event[event.action->card_slot] == card);
}

/// Calls `visit(rule)` for each holder of each of the hook's rules whose condition holds, with the
/// frame filled in for that holder. The frame's `state` and `event` must be set.
template <typename Visit>
inline void for_each_listener(const Hook& hook, Frame& frame, Visit visit) {
  const State& state = *frame.state;
  const Event& event = *frame.event;
  const std::array<Mask, 3> hearers = hearers_of(state, event);
  const auto offer = [&](const Rule& rule, Unit owner, Card card) {
    speak_as(frame, owner, card);
    frame[kAmount] = state.unit(owner, rule.stacks);
    if (rule.condition == nullptr || evaluate(*rule.condition, frame) != 0) {
      visit(rule);
    }
  };
  for (const Rule& rule : hook.rules) {
    if ((rule.presence & state.present) == 0) {
      continue;
    }
    const Mask owners = hearers[static_cast<std::size_t>(rule.owner)];
    if (rule.held != Rule::Held::card) {
      for (Mask left = state.holders[rule.holder] & owners; left != 0; left &= left - 1) {
        offer(rule, lowest_bit(left), 0);
      }
      continue;
    }
    for (const Card card : state.piles[rule.holder]) {
      const Unit owner = state.cards[card].owner;
      if ((!rule.only_own_card || card == event[event.action->card_slot]) &&
          has_bit(owners, owner) && is_active(rule, state, event, card)) {
        offer(rule, owner, card);
      }
    }
  }
}

}  // namespace cardtree::rules
