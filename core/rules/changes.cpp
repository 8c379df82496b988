#include "core/rules/changes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/rules/departures.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::rules {
namespace {

[[gnu::always_inline]] inline Change& card_change(Interpreter& interpreter, Change::Kind kind,
                                                  Card card, Value from, Value to) {
  Change& change =
      interpreter.recorder->change(kind, interpreter.state.cards[card].owner, from, to);
  change.card = public_id(card);
  return change;
}

[[gnu::always_inline]] inline void lay_card_at(Interpreter& interpreter, Card card,
                                               const Destination& to, Value from_zone) {
  State& state = interpreter.state;
  const Value pile = state.pile(to.owner, to.zone);
  const Value depth = std::min(to.depth, state.piles.size(pile));
  state.cards[card].owner = to.owner;
  state.cards[card].zone = static_cast<std::uint8_t>(to.zone);
  state.piles.push(pile, card);
  if (depth > 0) {
    state.piles.sink_top(pile, depth);
  }
  if (interpreter.recorder != nullptr) [[unlikely]] {
    record_move(interpreter, card, from_zone, depth);
  }
}

}  // namespace

void take_on_definition(Interpreter& interpreter, Card card, const CardDef& def) {
  if (def.rule_set.presence != 0) {
    bear_rules(interpreter.state, def.rule_set, card, true);
  }
  for (const Value keyword : def.keywords) {
    set_keyword(interpreter, card, keyword, true);
  }
}

[[gnu::noinline]] void record_value(Interpreter& interpreter, const Variable& variable, Value which,
                                    Value from, Value to) {
  if (from == to || variable.shown_as.empty() ||
      (variable.on == On::card && !shows_on_card(interpreter.state, variable, as_card(which)))) {
    return;
  }
  const auto kind = variable.on == On::unit ? Change::Kind::unit_value : Change::Kind::battle_value;
  Change& change =
      variable.on == On::card
          ? card_change(interpreter, Change::Kind::card_value, as_card(which), from, to)
          : interpreter.recorder->change(kind, variable.on == On::unit ? as_unit(which) : kNoUnit,
                                         from, to);
  change.field = variable.shown_as;
  change.subject = variable.definition;
}

[[gnu::noinline]] void record_intent(Interpreter& interpreter, Unit unit, Value move, Unit aim) {
  const State& state = interpreter.state;
  const Value old_move = state.unit(unit, kIntent);
  const Unit old_aim = as_unit(state.unit(unit, kAim));
  if (old_move == move && old_aim == aim) {
    return;
  }
  const auto shown = [&](Unit target) -> Value {
    return has_bit(state.enemies_of(unit).members, target) ? state.public_id(target).index : -1;
  };
  Change& change =
      interpreter.recorder->change(Change::Kind::intent, unit, shown(old_aim), shown(aim));
  change.field = "intent";
  change.from_name = interpreter.program->move_names[old_move].text;
  change.to_name = interpreter.program->move_names[move].text;
}

[[gnu::noinline]] void record_stacks(Interpreter& interpreter, Unit unit, const Status& status,
                                     Value from, Value to) {
  if (from != to) {
    Change& change = interpreter.recorder->change(Change::Kind::status, unit, from, to);
    change.field = status.definition->id;
    change.subject = status.definition;
  }
}

void record_defaults(Interpreter& interpreter, On on, Value which) {
  for (const Variable& variable : interpreter.program->variables) {
    if (variable.on == on && variable.initial != 0) {
      record_value(interpreter, variable, which, 0, variable.initial);
    }
  }
}

bool shows_on_card(const State& state, const Variable& variable, Card card) {
  return variable.card_def == 0 || variable.card_def == state.cards[card].def;
}

[[gnu::noinline]] void record_unit_value(Interpreter& interpreter, Unit unit,
                                         const Variable& variable, Value to) {
  interpreter.recorder->set_on_unit(variable, unit, to);
}

[[gnu::noinline]] void record_move(Interpreter& interpreter, Card card, Value from_zone,
                                   Value depth) {
  const State& state = interpreter.state;
  const CardPlace now = state.cards[card];
  interpreter.recorder->move(
      card, from_zone, {now.owner, now.zone, state.piles.size(state.pile_of(card)) - 1 - depth});
}

void hold_rules(State& state, const RuleSet& rule_set, Unit unit, bool holds) {
  Mask& holders = state.holders[rule_set.index];
  holders = holds ? holders | bit(unit) : holders & ~bit(unit);

  if (holders != 0) {
    state.present |= rule_set.presence;
  } else if (rule_set.presence != kSharedPresence) {
    state.present &= ~rule_set.presence;
  }
}

void bear_rules(State& state, const RuleSet& rule_set, Card card, bool bears) {
  // Sorted, so that the order does not depend on how the cards came by the rules.
  const std::span<const Card> bearers = state.piles[rule_set.index];
  const bool is_newest = bearers.empty() || bearers.back() < card;
  const auto place = is_newest ? bearers.end() : std::ranges::lower_bound(bearers, card);
  const bool bore = place != bearers.end() && *place == card;
  if (bears && !bore) {
    const Value depth = bearers.end() - place;
    state.piles.push(rule_set.index, card);
    if (depth > 0) {
      state.piles.sink_top(rule_set.index, depth);
    }
    state.present |= rule_set.presence;
    state.holders[rule_set.index] = kEveryone;
  } else if (bore && !bears) {
    state.piles.remove(rule_set.index, card);
  }
}

void drop_rules(State& state, Card card) {
  for (Value index = 1; index < state.first_zone_pile; ++index) {
    bear_rules(state, {index}, card, false);
  }
}

[[gnu::noinline]] void hold_status(Interpreter& interpreter, Unit unit, const Status& status,
                                   bool holds) {
  hold_rules(interpreter.state, status.rule_set, unit, holds);
  for (const Value index : status.variables) {
    const Variable& variable = interpreter.program->variables[index];
    interpreter.state.unit(unit, variable.slot) = static_cast<std::int32_t>(variable.initial);
  }
}

void set_hp(Interpreter& interpreter, Unit unit, Value hp, Unit cause) {
  assert(hp >= 0 && hp <= interpreter.state.unit(unit, kMaxHp));
  set_unit_slot(interpreter, unit, kHp, hp);
  if (hp == 0 && interpreter.state.standing(unit)) {
    interpreter.state.fallen |= bit(unit);
    interpreter.state.unit(unit, kKiller) = cause;
    interpreter.unsettled |= bit(unit);
    interpreter.dying |= bit(unit);
  }
}

void set_keyword(Interpreter& interpreter, Card card, Value keyword, bool has) {
  State& state = interpreter.state;
  const Keyword& linked = interpreter.program->keywords[keyword];
  if (state.has(card, linked) == has) {
    return;
  }
  state.card(card, linked.slot) ^= linked.flag;
  if (linked.rule_set.presence != 0) {
    bear_rules(state, linked.rule_set, card, has);
  }
  if (interpreter.recorder != nullptr) [[unlikely]] {
    Change& change =
        card_change(interpreter, Change::Kind::card_keyword, card, has ? 0 : 1, has ? 1 : 0);
    change.field = linked.definition->id;
    change.subject = linked.definition;
  }
}

void set_battle_field(Interpreter& interpreter, std::string_view field, Value from, Value to) {
  if (interpreter.recorder != nullptr) [[unlikely]] {
    interpreter.recorder->change(Change::Kind::battle_value, kNoUnit, from, to).field = field;
  }
}

void set_scene(Interpreter& interpreter, std::string_view field, const Definition* subject) {
  if (interpreter.recorder != nullptr) {
    Change& change = interpreter.recorder->change(Change::Kind::scene, kNoUnit, 0, 0);
    change.field = field;
    change.subject = subject;
  }
}

Value room_in(Interpreter& interpreter, Unit owner, Value zone) {
  const Zone& linked = interpreter.program->zones[zone];
  const Value held = interpreter.state.piles.size(interpreter.state.pile(owner, zone));
  if (linked.capacity >= 0) {
    return linked.capacity - held;
  }
  Frame frame;
  interpreter.prepare(frame, 0);
  set_context(frame, owner, kNoCard);
  return evaluate(*linked.limit, frame) - held;
}

Value zone_with_room(Interpreter& interpreter, Unit owner, Value zone) {
  for (std::size_t hops = 0; zone != 0 && room_in(interpreter, owner, zone) <= 0; ++hops) {
    zone = hops < kMaxZones ? interpreter.program->zones[zone].overflow : 0;
  }
  return zone;
}

void move_card(Interpreter& interpreter, Card card, const Destination& to) {
  State& state = interpreter.state;
  state.piles.remove(state.pile_of(card), card);
  lay_card_at(interpreter, card, to, state.cards[card].zone);
}

Card make_card(Interpreter& interpreter, Value def, const Destination& to, const Location& where) {
  const Program& program = *interpreter.program;
  if (interpreter.state.cards.size() > kMaxCards) {
    fail(where, fmt::format("the battle went past the limit of {} cards", kMaxCards));
  }
  const Card card = interpreter.state.add_card(program, def);
  lay_card_at(interpreter, card, to, 0);
  if (interpreter.recorder != nullptr) [[unlikely]] {
    record_defaults(interpreter, On::card, card);
  }
  const CardDef& linked = program.cards[def];
  if (records(interpreter) || linked.rule_set.presence != 0) {
    take_on_definition(interpreter, card, linked);
    return card;
  }
  for (const Value index : linked.keywords) {
    const Keyword& keyword = program.keywords[index];
    interpreter.state.card(card, keyword.slot) |= keyword.flag;
    if (keyword.rule_set.presence != 0) {
      bear_rules(interpreter.state, keyword.rule_set, card, true);
    }
  }
  return card;
}

void join_card(Interpreter& interpreter, Card card, Value def) {
  const CardDef& part = interpreter.program->cards[def];
  interpreter.state.joined_cards.push_back({card, static_cast<std::uint16_t>(def)});
  if (interpreter.recorder != nullptr) [[unlikely]] {
    Change& change = card_change(interpreter, Change::Kind::card_part, card, 0, 1);
    change.field = "part";
    change.subject = part.definition;
  }
  take_on_definition(interpreter, card, part);
}

Unit add_unit(Interpreter& interpreter, Value def, Value side, Value place, const Location& where) {
  State& state = interpreter.state;
  const Unit unit = state.unit_count <= static_cast<Value>(kMaxUnits)
                        ? state.add_unit(*interpreter.program)
                        : forget_a_unit(interpreter);
  if (unit == kNoUnit) {
    fail(where, fmt::format("the battle went past the limit of {} units in play", kMaxUnits));
  }
  state.unit(unit, kUnitDef) = static_cast<std::int32_t>(def);
  const UnitDef& linked = interpreter.program->units[def];
  join_side(interpreter, unit, side, linked.has_body ? place : -1, where);
  if (linked.rule_set.presence != 0) {
    hold_rules(state, linked.rule_set, unit, true);
  }
  if (interpreter.recorder != nullptr) [[unlikely]] {
    record_defaults(interpreter, On::unit, unit);
  }
  return unit;
}

void join_side(Interpreter& interpreter, Unit unit, Value side, Value place,
               const Location& where) {
  State& state = interpreter.state;
  Row& row = state.rows[side == kHeroSide ? 0 : 1];
  if (row.arrivals == kMaxArrivals) {
    fail(where, fmt::format("one side went past the limit of {} units in all", kMaxArrivals));
  }
  state.unit(unit, kSide) = static_cast<std::int32_t>(side);
  state.ids[unit] = {side == kHeroSide ? Side::hero : Side::enemy, row.arrivals++};
  if (place >= 0) {
    // Forgetting a unit to make room for this one may have shortened the row.
    place = std::min<Value>(place, row.size);
    for (auto at = static_cast<std::size_t>(row.size++); std::cmp_greater(at, place); --at) {
      row.units[at] = row.units[at - 1];
    }
    row.units[static_cast<std::size_t>(place)] = unit;
    row.members |= bit(unit);
  }
  if (interpreter.recorder != nullptr) [[unlikely]] {
    Change& change = interpreter.recorder->change(Change::Kind::arrival, unit, 0, place);
    change.field = "arrival";
    change.subject = interpreter.program->units[state.unit(unit, kUnitDef)].definition;
  }
}

void take_orders_from(Interpreter& interpreter, Unit unit, Unit other) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  if (program.engine.commanded_by != 0) {
    const bool is_ally = state.is_enemy(unit) == state.is_enemy(other);
    set_unit_variable(interpreter, program.variables[program.engine.commanded_by], unit,
                      is_ally ? commander_of(program, state, other) : kNoUnit);
  }
}

void move_unit(Interpreter& interpreter, Unit unit, Value place) {
  Row& row = interpreter.state.rows[interpreter.state.is_enemy(unit) ? 1 : 0];
  assert(has_bit(row.members, unit) && place >= 0 && place < row.size);
  const Value from = std::ranges::find(row.all(), unit) - row.all().begin();
  for (Value at = from; at != place;) {
    const Value next = at < place ? at + 1 : at - 1;
    std::swap(row.units.at(std::exchange(at, next)), row.units.at(next));
  }
  if (interpreter.recorder != nullptr && from != place) {
    interpreter.recorder->change(Change::Kind::unit_move, unit, from, place).field = "place";
  }
}

}  // namespace cardtree::rules
