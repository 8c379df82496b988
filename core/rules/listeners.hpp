#pragma once

#include <algorithm>

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// The units whose rules hear an event, by `Rule::Owner`: the standing, its target even if fallen,
/// and the battle itself.
inline std::array<Mask, 3> listeners_of(const State& state, const Event& event) {
  const Mask target = bit(event.target());
  const Mask anyone = ~state.fallen | target | kNobody;
  return {anyone, anyone & bit(event.source()), target};
}

/// False if no holder of any of the hook's rules hears the event, whatever their conditions.
inline bool may_hear(const Hook& hook, const State& state, const Event& event) {
  const std::array<Mask, 3> listeners = listeners_of(state, event);
  for (const Rule& rule : hook.rules) {
    if ((state.holders[rule.rule_set.index] &
         listeners[static_cast<std::size_t>(rule.filter.owner)]) != 0) {
      return true;
    }
  }
  return false;
}

/// Whether a card that bears the rule lies where the rule is active.
inline bool is_active(const Rule& rule, const State& state, const Event& event, Card card) {
  return has_bit(rule.zones, state.cards[card].zone) ||
         (rule.follows_card && event[event.action->card_slot] == card);
}

/// Calls `visit(rule)` for each holder of each of the hook's rules whose condition holds, with the
/// frame filled in for that holder. The frame's `state` and `event` must be set.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_listener(const Hook& hook, Frame& frame, Visit visit) {
  const State& state = *frame.state;
  const Event& event = *frame.event;
  const std::array<Mask, 3> listeners = listeners_of(state, event);
  set_context(frame, kNoUnit, kNoCard);
  const auto offer = [&](const Rule& rule, Unit owner, Card card) __attribute__((always_inline)) {
    frame[kSource] = frame[kOwner] = owner;
    frame[kSelf] = card;
    frame[kAmount] =
        card == kNoCard ? state.unit(owner, rule.stacks) : state.card(card, rule.stacks);
    if (rule.filter.condition == nullptr || evaluate(*rule.filter.condition, frame) != 0) {
      visit(rule);
    }
  };
  for (const Rule& rule : hook.rules) {
    const Mask owners =
        state.holders[rule.rule_set.index] & listeners[static_cast<std::size_t>(rule.filter.owner)];
    if (owners == 0 || (rule.filter.needs_card && event[event.action->card_slot] == 0) ||
        (rule.filter.event_test != nullptr && evaluate(*rule.filter.event_test, frame) == 0)) {
      continue;
    }
    if (rule.held_by != Rule::HeldBy::card) {
      for (const Unit unit : UnitsIn{owners}) {
        offer(rule, unit, kNoCard);
      }
      continue;
    }
    for (const Card card : state.piles[rule.rule_set.index]) {
      const Unit owner = state.cards[card].owner;
      if ((!rule.filter.only_own_card || card == event[event.action->card_slot]) &&
          has_bit(owners, owner) && is_active(rule, state, event, card)) {
        offer(rule, owner, card);
      }
    }
  }
}

}  // namespace cardtree::rules
