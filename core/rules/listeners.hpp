#pragma once

#include <algorithm>

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// The units whose rules hear an event, by `Rule::Owner`: the standing, its target even if fallen,
/// and the battle itself.
inline std::array<Mask, 3> listeners_of(const State& state, Unit source, Unit target) {
  const Mask anyone = ~state.fallen | bit(target) | kNobody;
  return {anyone, anyone & bit(source), bit(target)};
}

inline Mask owners_among(const std::array<Mask, 3>& listeners, const State& state,
                         const Rule& rule) {
  return state.holders[rule.rule_set.index] &
         listeners[static_cast<std::size_t>(rule.filter.owner)];
}

/// False if no holder of any of the hook's rules hears an event between these two, whatever their
/// conditions.
inline bool may_hear(const Hook& hook, const State& state, Unit source, Unit target) {
  const std::array<Mask, 3> listeners = listeners_of(state, source, target);
  for (const Rule& rule : hook.rules) {
    if (owners_among(listeners, state, rule) != 0) {
      return true;
    }
  }
  return false;
}

/// The part of a rule's filter that is the same for every holder.
[[gnu::always_inline]] inline bool passes_event_test(const Rule& rule, const Event& event,
                                                     Value card_type, Frame& frame) {
  using Test = Rule::Fast::Test;
  const Rule::Fast& fast = rule.fast;
  if (fast.test == Test::nothing) {
    return true;
  }
  if (fast.test == Test::has_type) {
    return card_type == fast.wanted;
  }
  if (fast.test == Test::equals) {
    return event[fast.tested] == fast.wanted;
  }
  return (!rule.filter.needs_card || event[event.action->card_slot] != 0) &&
         (fast.test == Test::is_set || evaluate(*rule.filter.event_test, frame) != 0);
}

/// Stands for a total that simple modifiers alone do not give.
inline constexpr Value kNotSimple = INT64_MIN;

/// What the action's modifiers make of its first parameter, if each that applies `is_simple`.
/// `card` is the event's.
[[gnu::always_inline]] inline Value simple_total(const Action& action, const State& state,
                                                 const std::array<Mask, 3>& listeners, Value card,
                                                 Value base) {
  // Both terms stay below this between steps, so no step can overflow.
  constexpr Value kSmall = Value{1} << 30;
  Fraction total{base, 1};
  for (const Rule& rule : action.modifiers.rules) {
    const Mask owners = owners_among(listeners, state, rule);
    if (owners == 0 || (rule.filter.needs_card && card == 0)) {
      continue;
    }
    if (!rule.fast.is_simple) {
      const std::span<const Card> bearers = state.piles[rule.rule_set.index];
      if (rule.filter.only_own_card && std::ranges::find(bearers, card) == bearers.end()) {
        continue;
      }
      return kNotSimple;
    }
    if (rule.fast.adds) {
      total.numerator +=
          (state.unit(first_unit(owners), rule.fast.added) + rule.fast.addend) * total.denominator;
    } else {
      total = {total.numerator * rule.fast.factor.numerator,
               total.denominator * rule.fast.factor.denominator};
    }
    if (static_cast<std::uint64_t>(total.numerator | total.denominator) >= kSmall) {
      return kNotSimple;
    }
  }
  return total.numerator / total.denominator;
}

/// Whether a card that bears the rule lies where the rule is active.
inline bool is_active(const Rule& rule, const State& state, const Event& event, Card card) {
  return has_bit(rule.zones, state.cards[card].zone) ||
         (rule.follows_card && event[event.action->card_slot] == card);
}

/// What holds a rule: a unit, a card and its owner, or with neither the battle.
struct Holder {
  Unit owner = kNoUnit;
  Card card = kNoCard;

  [[nodiscard, gnu::always_inline]] Value stacks(const State& state, const Rule& rule) const {
    return card == kNoCard ? state.unit(owner, rule.stacks) : state.card(card, rule.stacks);
  }
  /// Readies a frame for the rule's expressions.
  [[gnu::always_inline]] void enter(Frame& frame, const Rule& rule) const {
    set_context(frame, owner, card);
    frame[kAmount] = stacks(*frame.state, rule);
  }
};

/// Calls `visit(rule, holder)` for each holder of each of the hook's rules whose condition holds.
/// The frame's `interpreter`, `state` and `event` must be set.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_listener(const Hook& hook, Frame& frame, Visit visit) {
  const State& state = *frame.state;
  const Event& event = *frame.event;
  const std::array<Mask, 3> listeners = listeners_of(state, event.source(), event.target());
  const Value card_type =
      hook.asks_card_type
          ? frame.interpreter->program->cards[state.cards[event[event.action->card_slot]].def].type
          : 0;
  const auto offer = [&](const Rule& rule, Holder holder) __attribute__((always_inline)) {
    if (rule.filter.condition != nullptr) {
      holder.enter(frame, rule);
      if (evaluate(*rule.filter.condition, frame) == 0) {
        return;
      }
    }
    visit(rule, holder);
  };
  for (const Rule& rule : hook.rules) {
    const Mask owners = owners_among(listeners, state, rule);
    if (owners == 0 || !passes_event_test(rule, event, card_type, frame)) {
      continue;
    }
    if (rule.held_by != Rule::HeldBy::card) {
      for (const Unit unit : UnitsIn{owners}) {
        offer(rule, {unit});
      }
      continue;
    }
    for (const Card card : state.piles[rule.rule_set.index]) {
      const Unit owner = state.cards[card].owner;
      if ((!rule.filter.only_own_card || card == event[event.action->card_slot]) &&
          has_bit(owners, owner) && is_active(rule, state, event, card)) {
        offer(rule, {owner, card});
      }
    }
  }
}

}  // namespace cardtree::rules
