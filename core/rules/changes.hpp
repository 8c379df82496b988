#pragma once

#include "core/rules/recorder.hpp"

/// The only ways in which the rules change what the players see. Each records itself, and keeps
/// the state's indexes right.
namespace cardtree::rules {

/// A snapshot's new unit, card or battle starts with zeros, so defaults are changes to it.
void record_defaults(Interpreter& interpreter, On on, Value which);
void record_stacks(Interpreter& interpreter, Unit unit, const Status& status, Value from, Value to);
void record_value(Interpreter& interpreter, const Variable& variable, Value which, Value from,
                  Value to);
void record_intent(Interpreter& interpreter, Unit unit, Value move, Unit aim);
void record_move(Interpreter& interpreter, Card card, Value from_zone, Value depth);
void record_unit_value(Interpreter& interpreter, Unit unit, const Variable& variable, Value to);

// The templates below take the Mode of a fast path. Any other caller leaves it out.

template <Mode InMode = Mode::full>
[[gnu::always_inline]] inline void record_on_unit(Interpreter& interpreter, Unit unit,
                                                  const Variable& variable, Value to) {
  InMode == Mode::recorded ? interpreter.recorder->set_on_unit(variable, unit, to)
                           : record_unit_value(interpreter, unit, variable, to);
}

/// One of the engine's own slots, such as `kBlock`.
template <Mode InMode = Mode::full>
[[gnu::always_inline]] inline void set_unit_slot(Interpreter& interpreter, Unit unit, UnitSlot slot,
                                                 Value value) {
  assert(unit != kNoUnit && value >= 0 && value <= kMaxNumber);
  if (records<InMode>(interpreter)) {
    record_on_unit<InMode>(interpreter, unit, interpreter.program->variables[slot], value);
  }
  interpreter.state.unit(unit, slot) = static_cast<std::int32_t>(value);
}

template <Mode InMode = Mode::full>
[[gnu::always_inline]] inline void set_unit_variable(Interpreter& interpreter,
                                                     const Variable& variable, Unit unit,
                                                     Value value) {
  value = std::min(std::max(value, variable.min), variable.max);
  if (records<InMode>(interpreter)) {
    record_on_unit<InMode>(interpreter, unit, variable, value);
  }
  interpreter.state.unit(unit, variable.slot) = static_cast<std::int32_t>(value);
}

template <Mode InMode = Mode::full>
[[gnu::always_inline]] inline void set_intent(Interpreter& interpreter, Unit unit, Value move,
                                              Unit aim) {
  if (records<InMode>(interpreter)) {
    record_intent(interpreter, unit, move, aim);
  }
  std::int32_t* values = &interpreter.state.unit(unit, kAlwaysZero);
  values[kIntent] = static_cast<std::int32_t>(move);
  values[kAim] = aim;
}

/// Sets a variable of the unit or card `which`, or of the battle, within its bounds.
inline void set_variable(Interpreter& interpreter, const Variable& variable, Value which,
                         Value value) {
  std::int32_t& cell = interpreter.state.cell(variable, which);
  value = std::min(std::max(value, variable.min), variable.max);
  if (records(interpreter)) {
    record_value(interpreter, variable, which, cell, value);
  }
  cell = static_cast<std::int32_t>(value);
}

/// Gives a unit a status's rules or takes them away, and resets the status's variables.
void hold_status(Interpreter& interpreter, Unit unit, const Status& status, bool holds);

template <Mode InMode = Mode::full>
[[gnu::always_inline]] inline void set_stacks(Interpreter& interpreter, Unit unit,
                                              const Status& status, Value stacks) {
  assert(unit != kNoUnit && status.slot >= kFixedUnitSlots);
  const Value before =
      std::exchange(interpreter.state.unit(unit, status.slot), static_cast<int>(stacks));
  if ((before == 0) != (stacks == 0) && status.rule_set.presence != 0) {
    hold_status(interpreter, unit, status, stacks != 0);
  }
  if (records<InMode>(interpreter)) {
    record_stacks(interpreter, unit, status, before, stacks);
  }
}

/// At 0 the unit falls, and will die unless it is saved.
void set_hp(Interpreter& interpreter, Unit unit, Value hp, Unit cause);
void set_keyword(Interpreter& interpreter, Card card, Value keyword, bool has);
void set_battle_field(Interpreter& interpreter, std::string_view field, Value from, Value to);

/// Records a `Change::Kind::scene`.
void set_scene(Interpreter& interpreter, std::string_view field, const Definition* subject);

/// How many more cards one of a unit's zones can take.
Value room_in(Interpreter& interpreter, Unit owner, Value zone);
/// The zone, or the first along its overflows that has room; else 0.
Value zone_with_room(Interpreter& interpreter, Unit owner, Value zone);

/// Puts a card that is in no pile on top of one, whatever that zone's limit.
template <Mode InMode = Mode::full>
[[gnu::always_inline]] inline void lay_card(Interpreter& interpreter, Card card, Unit owner,
                                            Value zone, Value from_zone) {
  State& state = interpreter.state;
  assert(card != kNoCard && owner != kNoUnit && (zone != 0 || owner == kFirstUnit));
  const Value onto = state.pile(owner, zone);
  state.piles.push(onto, card);
  state.cards[card].owner = owner;
  state.cards[card].zone = static_cast<std::uint8_t>(zone);
  if constexpr (InMode == Mode::recorded) {
    interpreter.recorder->move(card, from_zone, {owner, zone, state.piles.size(onto) - 1});
  } else if (records<InMode>(interpreter)) {
    record_move(interpreter, card, from_zone, 0);
  }
}

/// Moves a card to the top of a pile, whatever that zone's limit.
template <Mode InMode = Mode::full>
[[gnu::always_inline]] inline void move_card(Interpreter& interpreter, Card card, Unit owner,
                                             Value zone) {
  State& state = interpreter.state;
  const CardPlace from = state.cards[card];
  state.piles.remove(state.pile(from.owner, from.zone), card);
  lay_card<InMode>(interpreter, card, owner, zone, from.zone);
}

/// All of a `move_card` call that no rule hears beforehand, to the top of a zone with no limit.
/// `follow_up()` is called before its node is closed.
template <Mode InMode, typename FollowUp>
[[gnu::always_inline]] inline void move_quietly(Interpreter& interpreter, const Call& call,
                                                Unit source, Card card, FollowUp follow_up) {
  interpreter.spend_action(call.site);
  if constexpr (InMode == Mode::recorded) {
    interpreter.recorder->open_move(call, source, std::span<const Card>{&card, 1});
  }
  move_card<InMode>(interpreter, card, interpreter.state.cards[card].owner,
                    call.prototype[slot_of("move_card.zone")]);
  follow_up();
  if constexpr (InMode == Mode::recorded) {
    interpreter.recorder->close();
  }
}

/// Moves all of one of a unit's zones onto another, in order.
template <Mode InMode = Mode::full>
[[gnu::always_inline]] inline void pour_zone(Interpreter& interpreter, Unit owner, Value from,
                                             Value onto) {
  State& state = interpreter.state;
  const Value source = state.pile(owner, from);
  const Value target = state.pile(owner, onto);
  if (records<InMode>(interpreter)) {
    interpreter.recorder->move_all(state.piles[source], from,
                                   {owner, onto, state.piles.size(target)});
  }
  CardPlace* places = state.cards.data();
  state.piles.pour(source, target,
                   [&](Card card) { places[card].zone = static_cast<std::uint8_t>(onto); });
}

/// Where a card is to go. `depth` cards will lie above it, or all if there are fewer.
struct Destination {
  Unit owner = kNoUnit;
  Value zone = 0;
  Value depth = 0;
};

void move_card(Interpreter& interpreter, Card card, const Destination& to);
/// Makes a card with its definition's keywords and first values.
Card make_card(Interpreter& interpreter, Value def, const Destination& to, const Location& where);
/// Gives a card a definition's rules and keywords.
void take_on_definition(Interpreter& interpreter, Card card, const CardDef& def);
/// Gives a card another definition's effects and rules.
void join_card(Interpreter& interpreter, Card card, Value def);
/// Adds a unit at a place in its side's row, with no HP yet.
Unit add_unit(Interpreter& interpreter, Value def, Value side, Value place, const Location& where);

/// Gives a unit that is in no row a new UnitId, and a place in that side's row.
void join_side(Interpreter& interpreter, Unit unit, Value side, Value place, const Location& where);
/// Puts a unit under the commander of `other`, if that is on its side.
void take_orders_from(Interpreter& interpreter, Unit unit, Unit other);

/// Moves a unit to a place in its row, which counts the fallen too.
void move_unit(Interpreter& interpreter, Unit unit, Value place);

/// Makes the state's indexes know that a unit holds, or a card bears, some rules.
void hold_rules(State& state, const RuleSet& rule_set, Unit unit, bool holds);
void bear_rules(State& state, const RuleSet& rule_set, Card card, bool bears);
/// Makes a card bear no rules at all.
void drop_rules(State& state, Card card);
/// Whether snapshots show this variable on this card.
bool shows_on_card(const State& state, const Variable& variable, Card card);

}  // namespace cardtree::rules
