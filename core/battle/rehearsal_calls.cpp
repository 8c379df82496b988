#include <algorithm>

#include "core/battle/rehearsal.hpp"
#include "core/rules/calls.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/seats.hpp"
#include "core/rules/verb_table.hpp"

// How a rehearsal does an effect that names an action, and what it makes of each event.
namespace cardtree::rules {
namespace {

Mask result_slots(const Action& action) {
  return bit(action.slots_end()) - bit(action.params_end());
}

std::vector<Unit> units_in(Interpreter& interpreter, Value packed) {
  const List list = List::unpack(packed);
  std::vector<Unit> units;
  units.reserve(static_cast<std::size_t>(list.count));
  for (Value place = 0; place < list.count; ++place) {
    units.push_back(as_unit(interpreter.item(list, place)));
  }
  return units;
}

bool is_one_of(const Action& action, std::initializer_list<const Verb*> verbs) {
  return std::ranges::find(verbs, action.verb) != verbs.end();
}

}  // namespace

void Rehearsal::call(const Effect& effect, Frame& frame) {
  const Call& call = effect.call;
  const Mask unknown = unknowns_.slots_of(call, frame);
  if (unknown != 0) {
    is_sure_ = false;
    sketch(call, frame, unknown);
  } else {
    unknowns_.set_event_slots(call, 0);
    call_known(effect, frame);
  }
  if (!running_.back().was_reached && is_untried(&effect, Likelihood::never)) {
    aside(Likelihood::never, frame.frozen, [&] { sketch(call, frame, unknown); });
  }
  const Mask unknown_now = call.bound != 0 ? unknowns_.event_slots(&call) : 0;
  for (Slot slot = kFirstParam; unknown_now != 0 && slot < call.action().slots_end(); ++slot) {
    // With several targets, `as` adds their arguments up.
    if (has_bit(unknown_now, slot) || has_bit(unknown_now, kTarget)) {
      frame[call.bound + slot - kFirstParam] = kUnknown;
    }
  }
}

/// Does the call for real, and then sees whether its verb rolled.
void Rehearsal::call_known(const Effect& effect, Frame& frame) {
  const Action& action = effect.call.action();
  State& state = interpreter_.state;
  const Generators dice = state.generators;
  const Value units = state.unit_count;
  const Value cards = state.cards.count();
  if (action.run == run_game_action) {
    // A game's own action can only be tried, to see whether it rolls.
    bool rolls = false;
    const std::size_t noted = uses_.size();
    aside(Likelihood::never, frame.frozen, [&] {
      Frame copy = frame;
      run_plainly(effect, copy);
      rolls = !(state.generators == dice);
    });
    uses_.resize(noted);
    if (rolls) {
      is_sure_ = false;
      sketch(effect.call, frame, 0);
      return;
    }
  }
  run_plainly(effect, frame);
  const bool rolled =
      !(state.generators.heroes == dice.heroes) || !(state.generators.enemies == dice.enemies);
  for (const Unit unit : UnitsIn{running_.back().planners}) {
    rolled ? unknowns_.forget_cell(On::unit, unit, kIntent)
           : unknowns_.learn_cell(On::unit, unit, kIntent);
  }
  if (rolled && is_one_of(action, {verb_row("summon"), verb_row("create")})) {
    hide_newcomers(units, cards);
  }
}

/// Forgets the values that were rolled for the units and cards from these on.
void Rehearsal::hide_newcomers(Value first_unit, Value first_card) {
  const Program& program = *interpreter_.program;
  const State& state = interpreter_.state;
  const auto hide = [&](On on, Value which, Slot slot, const Expr* value) {
    if (value != nullptr && value->traits.rolls) {
      is_sure_ = false;
      unknowns_.forget_cell(on, which, slot);
    }
  };
  for (Value unit = first_unit; unit < state.unit_count; ++unit) {
    const UnitDef& def = program.units[state.unit(as_unit(unit), kUnitDef)];
    hide(On::unit, unit, kHp, def.hp);
    hide(On::unit, unit, kMaxHp, def.max_hp != nullptr ? def.max_hp : def.hp);
    hide(On::unit, unit, kBlock, def.block);
    for (const InitialValue& each : def.statuses) {
      hide(On::unit, unit, program.statuses[each.index].slot, each.value);
    }
    for (const InitialValue& each : def.initial_values) {
      hide(On::unit, unit, program.variables[each.index].slot, each.value);
    }
  }
  for (Value card = first_card; card < state.cards.count(); ++card) {
    for (const InitialValue& each : program.cards[state.cards[card].def].initial_values) {
      hide(On::card, card, program.variables[each.index].slot, each.value);
    }
  }
}

/// The units among which a roll picks the call's target, if that much is known.
std::vector<Unit> Rehearsal::candidates_for(const Call& call, Frame& frame) const {
  const bool picks = call.to != nullptr && (call.to->operation == Opcode::random_item ||
                                            call.to->operation == Opcode::sample);
  return picks && unknowns_.knows(call.to->first, frame)
             ? units_in(*frame.interpreter, evaluate(*call.to->first, frame))
             : std::vector<Unit>{};
}

/// Does what can be done of a call whose event has these unknown slots, or that reaches nobody.
void Rehearsal::sketch(const Call& call, Frame& frame, Mask unknown) {
  const Action& action = call.action();
  const bool is_quoted = likelihood_ == Likelihood::never;
  unknowns_.set_event_slots(call, unknown | result_slots(action));
  Event event = call.prototype;
  event[kVia] = frame[kVia];
  for (const Call::Argument& argument : call.arguments) {
    const Value stand_in = argument.value->type == Type{Kind::integer} ? 1 : 0;
    event[argument.slot] =
        has_bit(unknown, argument.slot) ? stand_in : evaluate_amount(*argument.value, frame);
  }
  if (call.cards != nullptr && !has_bit(unknown, kFirstParam)) {
    const List cards = List::unpack(evaluate(*call.cards, frame));
    event[kFirstParam] = cards.count > 0 ? interpreter_.item(cards, 0) : 0;
  }
  const bool lacks_argument = std::ranges::any_of(
      call.needed, [&](Slot slot) { return event[slot] == 0 && !has_bit(unknown, slot); });
  Unit source = call.from == nullptr ? frame.source() : kNoUnit;
  if (call.from != nullptr && !has_bit(unknown, kSource)) {
    source = as_unit(evaluate(*call.from, frame));
  }
  if (lacks_argument && !is_quoted) {
    return;
  }
  if (has_bit(unknown, kTarget)) {
    aim(event, source, kNoUnit);
    sketch_on(event, frame, unknown, candidates_for(call, frame));
    return;
  }
  std::vector<Unit> targets;
  if (call.to == nullptr) {
    targets = {call.aims_at_source ? source : default_target(call, frame)};
  } else {
    const Value to = evaluate(*call.to, frame);
    targets = call.to->type.is_list ? units_in(interpreter_, to) : std::vector{as_unit(to)};
  }
  if (targets.empty() && is_quoted) {
    targets = {kNoUnit};
  }
  for (const Unit target : targets) {
    if (is_quoted || can_reach(call, interpreter_.state, target)) {
      aim(event, source, target);
      sketch_on(event, frame, unknown, {});
    }
  }
}

/// The event's verb does not run. Its numbers are noted, the effects of a pack's action run as far
/// as they can, and `after` triggers hear of it.
void Rehearsal::sketch_on(Event event, Frame& frame, Mask unknown,
                          std::span<const Unit> candidates) {
  const Action& action = *event.action;
  const Call& call = *event.call;
  if (frame.frozen != nullptr) {
    frame.frozen->adopt_newcomers(interpreter_.state);
  }
  const auto modified = [&](Unit target) {
    std::pair<Event, std::vector<Derivation>> quote{event, {}};
    quote.first[kTarget] = target;
    modify(interpreter_, frame.frozen != nullptr ? *frame.frozen : interpreter_.state, quote.first,
           &quote.second);
    return quote;
  };
  // If every unit that a roll may pick would take the same numbers, those are the ones.
  auto quote = modified(candidates.empty() ? event.target() : candidates.front());
  const bool agree = std::ranges::all_of(candidates, [&](Unit other) {
    return std::ranges::equal(modified(other).second, quote.second, {}, &Derivation::result,
                              &Derivation::result);
  });
  if (!agree) {
    quote = modified(kNoUnit);
  }
  quote.first[kTarget] = event.target();
  event = quote.first;
  note_event(event, quote.second, unknown);
  unknowns_.forget_work_of(interpreter_, event, unknown);

  // A list that is not known may be empty.
  const bool is_optional = (has_bit(unknown, kFirstParam) && call.cards != nullptr) ||
                           (has_bit(unknown, kTarget) && call.to != nullptr &&
                            call.to->type.is_list && candidates.empty()) ||
                           (call.tests_playable && has_bit(unknown, kFirstParam));
  interpreter_.spend_action(event);
  const Nesting nesting{interpreter_, &action.definition->body};
  Frame inner;
  enter_action(inner, event, frame);
  for (Slot slot = kTarget; slot < action.params_end(); ++slot) {
    inner[slot] = has_bit(unknown, slot) ? kUnknown : inner[slot];
  }
  clear_locals(action.body.locals_end, inner);
  if (is_optional) {
    try_aside(action.body.effects, inner, Likelihood::by_chance);
    if (call.cards != nullptr) {
      unknowns_.forget_zones(*interpreter_.program);
    }
    return;
  }
  run(action.body.effects, inner);
  if (likelihood_ != Likelihood::never) {
    follow_up(interpreter_, event);
  }
}

void Rehearsal::note_event(const Event& event, std::vector<Derivation>& numbers, Mask unknown) {
  const Action& action = *event.action;
  if (!running_.empty() && event.call == &running_.back().effect->call) {
    running_.back().was_reached = true;
  }
  for (Derivation& number : numbers) {
    const auto param = std::ranges::find(action.slots, number.name, &Action::Parameter::name);
    const bool is_known = !has_bit(unknown, kFirstParam + (param - action.slots.begin()));
    note(&event, std::move(number), is_known);
  }
}

/// A hit's number leaves out what the rules on `hp_loss` take off it.
void Rehearsal::cap_last_hit(const Event& loss, const Derivation& number) {
  const auto hit = std::ranges::find_if(uses_.rbegin(), uses_.rend(), [&](const Use& use) {
    return use.is_hit && use.target == loss.target() && use.trial == trial_ &&
           (use.effect != nullptr ? &use.effect->call : nullptr) == loss.call;
  });
  if (hit != uses_.rend()) {
    hit->number.result = static_cast<int>(std::clamp<Value>(
        Value{hit->number.result} + number.result - number.steps[0].numerator, 0, kMaxNumber));
    hit->number.steps.insert(hit->number.steps.end(), number.steps.begin() + 1, number.steps.end());
  }
}

/// False if it is not known what the `cast` or `play_card` would do, or to whom.
bool Rehearsal::admit_cast(const Event& event) {
  const Card card = event.card(kFirstParam);
  if (card != kNoCard) {
    const Mask targets = event.call != nullptr ? targets_of(interpreter_, card) : 0;
    return event.call == nullptr ||
           (unknowns_.knows_card(card) &&
            interpreter_.program->cards[interpreter_.state.cards[card].def].targets.empty() &&
            (!has_several(targets) || has_bit(targets, event.target())));
  }
  const Unit unit = event.source();
  if (event.call == nullptr && !unknowns_.knows_cell(On::unit, unit, kIntent)) {
    doubted_ |= moves_.contains(unit) ? 0 : bit(unit);
    return false;
  }
  moves_.try_emplace(unit, event[slot_of("cast.move")]);
  return true;
}

/// If the event draws from a secret pile, the card may be any of that pile. Its rules are left out.
void Rehearsal::hide_drawn(const Event& event) {
  const Program& program = *interpreter_.program;
  State& state = interpreter_.state;
  if (event.action != program.built_ins.draw_card || event.call != nullptr) {
    return;
  }
  const Card card = event.card(kFirstParam);
  const Value zone = state.cards[card].zone;
  if (zone != program.built_ins.draw_pile ||
      (!program.zones[zone].secret && unknowns_.knows_card(card))) {
    return;
  }
  is_sure_ = false;
  unknowns_.forget_cards(state.piles[state.pile_of(card)]);
  const auto drop = [&](const RuleSet& rules) {
    if (rules.presence != 0) {
      bear_rules(state, rules, card, false);
    }
  };
  drop(program.cards[state.cards[card].def].rule_set);
  for (const Keyword& keyword : program.keywords) {
    if (state.has(card, keyword)) {
      drop(keyword.rule_set);
    }
  }
}

/// Intents show all that is coming even if less would lose the battle, since that is what a player
/// has to block. So the last hero stays up at 1 HP.
bool Rehearsal::spare_last_hero(Unit unit) {
  State& state = interpreter_.state;
  const Mask heroes = vital_heroes(*interpreter_.program, state);
  if (subject_.card != kNoCard || !has_bit(heroes, unit) || (heroes & ~state.fallen) != 0) {
    return false;
  }
  // A rule might have brought it back some other way.
  is_sure_ &= (interpreter_.program->built_ins.die->after.presence & state.present) == 0;
  state.unit(unit, kHp) = 1;
  state.fallen &= ~bit(unit);
  return true;
}

bool Rehearsal::admit(const Event& event, std::vector<Derivation>& numbers) {
  const Action& action = *event.action;
  const Program& program = *interpreter_.program;
  if (&action == program.built_ins.hp_loss) {
    cap_last_hit(event, numbers.front());
    return true;
  }
  if (action.verb == verb_row("die") && spare_last_hero(event.target())) {
    return false;
  }
  if (is_one_of(action, {verb_row("cast"), verb_row("play_card"), verb_row("activate")}) &&
      !admit_cast(event)) {
    is_sure_ = false;
    return false;
  }
  hide_drawn(event);
  if (is_one_of(action, {verb_row("shuffle"), verb_row("reshuffle")})) {
    const bool refills = action.verb == verb_row("reshuffle");
    const State& state = interpreter_.state;
    // The order of a secret pile is unknown as it is.
    if (!program.zones[refills ? program.built_ins.draw_pile : event[kFirstParam]].secret) {
      is_sure_ = false;
      unknowns_.forget_cards(state.piles[state.pile(
          event.target(), refills ? program.built_ins.discard_pile : event[kFirstParam])]);
    }
  } else if (is_one_of(action, {verb_row("plan"), verb_row("intend"), verb_row("revive")}) &&
             !running_.empty()) {
    const bool is_idle = action.verb != verb_row("intend") && event[kFirstParam] == 0 &&
                         interpreter_.state.unit(event.target(), kIntent) != 0;
    running_.back().planners |= is_idle ? 0 : bit(event.target());
  } else if (action.verb == verb_row("set")) {
    const Variable& variable = program.variables[event[kFirstParam]];
    const Value holder = event[variable.on == On::card ? slot_of("set.card") : kTarget];
    unknowns_.learn_cell(variable.on, variable.on == On::battle ? 0 : holder, variable.slot);
  }

  const bool is_known =
      is_sure_ || unknowns_.knows_modifiers_of(interpreter_, interpreter_.state, event);
  const bool is_hit = action.verb != nullptr && action.verb->hit != Hit::none;
  const bool knows_results =
      is_known && (!is_hit || unknowns_.knows_cell(On::unit, event.target(), kBlock));
  const Mask params = bit(action.params_end()) - bit(kFirstParam);
  if (!knows_results) {
    unknowns_.forget_work_of(interpreter_, event, 0);
    if (event.call != nullptr) {
      unknowns_.set_event_slots(*event.call, result_slots(action) | (is_known ? 0 : params));
    }
  }
  note_event(event, numbers, is_known ? 0 : params);
  return true;
}

void Rehearsal::cancel(const Event& event, std::vector<Derivation>& numbers) {
  for (Derivation& number : numbers) {
    number.result = 0;
    number.steps.push_back({Derivation::Step::Op::set, 0});
  }
  if (event.action == interpreter_.program->built_ins.hp_loss) {
    cap_last_hit(event, numbers.front());
  } else if (event.action->body.effects.empty()) {
    // The effects of a pack's action are tried aside instead.
    note_event(event, numbers, 0);
  }
}

}  // namespace cardtree::rules
