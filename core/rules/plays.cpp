#include "core/rules/plays.hpp"

#include "core/rules/changes.hpp"
#include "core/rules/costs.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/fast_paths.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/seats.hpp"
#include "core/rules/set_costs.hpp"
#include "core/rules/targets.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

const CardDef& def_of(const Interpreter& interpreter, Card card) {
  return interpreter.program->cards[interpreter.state.cards[card].def];
}

/// The target, if the card takes one and may be aimed there; else a random one that it may.
/// With `again`, a card that has `targets` keeps those of its last play.
Unit fitting_target(Interpreter& interpreter, Card card, Unit wanted, bool again = false) {
  if (!def_of(interpreter, card).targets.empty()) {
    return aim_card_for_effect(interpreter, card, wanted, again);
  }
  const Mask allowed = targets_of(interpreter, card);
  if (allowed == 0 || has_bit(allowed, wanted)) {
    return allowed == 0 ? kNoUnit : wanted;
  }
  Generator& dice = interpreter.generator_for(interpreter.state.cards[card].owner);
  return nth_unit(interpreter.state, allowed,
                  dice.below(static_cast<unsigned>(std::popcount(allowed))));
}

/// Keeps a copy of the state for the amounts of a `fixed` cast, for as long as it lives.
class Freeze {
 public:
  Freeze(Interpreter& interpreter, Frame& frame) : interpreter_(interpreter) {
    if (interpreter.frozen_used == interpreter.frozen.size()) {
      interpreter.frozen.push_back(std::make_unique<State>());
    }
    frame.frozen = interpreter.frozen[interpreter.frozen_used++].get();
    *frame.frozen = interpreter.state;
    frame.mode = Mode::full;
  }
  Freeze(const Freeze&) = delete;
  Freeze& operator=(const Freeze&) = delete;
  ~Freeze() { --interpreter_.frozen_used; }

 private:
  Interpreter& interpreter_;
};

[[gnu::noinline]] void run_frozen(Interpreter& interpreter, const Body& body, Frame& frame) {
  const Freeze freeze{interpreter, frame};
  run(body, frame);
  frame.frozen = nullptr;
}

[[gnu::always_inline]] inline void run_cast(Interpreter& interpreter, const Body& body, bool fixed,
                                            Frame& frame) {
  if (fixed) [[unlikely]] {
    run_frozen(interpreter, body, frame);
  } else {
    clear_locals(body, frame);
    run_steps(body.effects, frame, frame.mode);
  }
}

[[gnu::noinline]] void cast_parts(Interpreter& interpreter, Card card, Frame& frame) {
  const State& state = interpreter.state;
  for (Value place = 0, end = state.joined_cards.count(); place < end; ++place) {
    if (state.joined_cards[place].card == card) {
      const CardDef& part = interpreter.program->cards[state.joined_cards[place].def];
      interpreter.spend_steps(end, part.definition->where);
      run_cast(interpreter, part.body, part.fixed, frame);
    }
  }
}

[[gnu::always_inline]] inline void begin_cast(Frame& frame, Interpreter& interpreter, Unit source,
                                              Unit target, Card card, Value x) {
  interpreter.prepare(frame, (bit(source) & ~kNobody) | (card == kNoCard ? kEnding : 0));
  frame[kSource] = source;
  frame[kTarget] = target;
  frame[kVia] = card;
  frame[kOwner] = card != kNoCard ? interpreter.state.cards[card].owner : source;
  frame[kSelf] = card;
  frame[kAmount] = x;
}

[[gnu::always_inline]] inline void cast_card(Interpreter& interpreter, Unit source, Unit target,
                                             Card card, Value x) {
  const CardDef& def = def_of(interpreter, card);
  const Nesting nesting{interpreter, &def.definition->body};
  Frame frame;
  begin_cast(frame, interpreter, source, target, card, x);
  run_cast(interpreter, def.body, def.fixed, frame);
  if (!interpreter.state.joined_cards.empty()) [[unlikely]] {
    cast_parts(interpreter, card, frame);
  }
}

/// Performs `cast` or `finish_card` for a play, as an event.
[[gnu::noinline]] void perform_for_play(Interpreter& interpreter, const Action& action,
                                        const Event& play) {
  const bool is_cast = &action == interpreter.program->built_ins.cast;
  Frame engine;
  interpreter.prepare(engine, 0);
  Event event{action, play.source(), is_cast ? play.target() : kNoUnit};
  event[kFirstParam] = play[kFirstParam];
  event[slot_of("cast.x")] = is_cast ? play[slot_of("play_card.x")] : 0;
  perform(interpreter, event, engine);
}

[[gnu::always_inline]] inline void pay_and_announce(Interpreter& interpreter, Event& play) {
  const Card card = play.card(slot_of("play_card.card"));
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  const CardDef& def = def_of(interpreter, card);
  const Unit owner = state.cards[card].owner;
  const bool is_plain =
      def.cost == nullptr && !def.spends_all && (program.cost_rules & state.present) == 0;
  const Value cost = is_plain ? def.base_cost : cost_of(interpreter, state, card);
  const Value funds = state.unit(owner, def.resource_slot);
  const Value paid =
      play[slot_of("play_card.free")] != 0 ? 0 : std::min(cost, std::max<Value>(funds, 0));
  play[slot_of("play_card.paid")] = paid;
  play[slot_of("play_card.x")] = def.spends_all ? std::max<Value>(funds, 0) : 0;
  if (!is_plain && program.set_costs) [[unlikely]] {
    end_costs_until_played(interpreter, card);
  }
  move_card(interpreter, card, owner, program.built_ins.in_play);
  set_unit_variable(interpreter, program.variables[def.resource], owner, funds - paid);
  if (def.has_terms) [[unlikely]] {
    meet_terms(interpreter, card, play[slot_of("play_card.free")] != 0);
  }
  if (play.action->has_history) [[unlikely]] {
    add_to_history(interpreter, play);
  }
  react(interpreter, play);
}

template <Mode InMode>
[[gnu::noinline]] void resolve_in(Interpreter& interpreter, Event& play) {
  const Card card = play.card(slot_of("play_card.card"));
  const BuiltIns& built_ins = interpreter.program->built_ins;
  const Value queue = interpreter.deferred.count();
  pay_and_announce(interpreter, play);
  const Value x = play[slot_of("play_card.x")];
  // What was deferred on hearing the play runs before the card is put away, and the rest after.
  const Value ahead_of_finish = interpreter.deferred.count();
  if (InMode == Mode::full || !built_ins.cast->fast.needs_no_event ||
      (InMode == Mode::recorded && x != 0)) {
    perform_for_play(interpreter, *built_ins.cast, play);
  } else {
    perform_unheard<InMode>(
        interpreter, nullptr,
        [&](Recorder& recorder) {
          recorder.open(*built_ins.cast, nullptr, play.source(), play.target(), card);
        },
        [&]() __attribute__((always_inline)) {
          cast_card(interpreter, play.source(), play.target(), card, x);
        });
  }
  if (queue < ahead_of_finish) {
    run_deferred(interpreter, queue, ahead_of_finish);
  }
  // Whatever has happened, a card still in play reaches a pile.
  if (interpreter.state.cards[card].zone == built_ins.in_play) {
    if (InMode == Mode::full || !built_ins.finish_card->fast.needs_no_event) {
      perform_for_play(interpreter, *built_ins.finish_card, play);
    } else {
      run_unheard<InMode>(interpreter, *built_ins.finish_card, nullptr, 0,
                          {.source = play.source(), .card = card});
    }
  }
  if (queue < interpreter.deferred.count()) {
    drain_deferred(interpreter, ahead_of_finish, queue);
  }
}

/// What stands in the way only where plays are not plain.
Obstacle rare_obstacle_to(Interpreter& interpreter, Card card, bool is_free) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  if (is_used_up(program, state, card)) {
    return Obstacle::used_up;
  }
  if (!state.standing(user_of(program, state, card))) {
    return Obstacle::no_user;
  }
  if (!is_free && unpaid_cost(interpreter, card) != nullptr) {
    return Obstacle::unpaid_cost;
  }
  const bool lacks_targets = !def_of(interpreter, card).targets.empty() &&
                             options_for(interpreter, card, {}, 0).count == 0;
  return lacks_targets ? Obstacle::no_target : Obstacle::none;
}

}  // namespace

Mask fitting_targets(Interpreter& interpreter, Card card, Mask units) {
  const Unit owner = interpreter.state.cards[card].owner;
  const Expr* condition = def_of(interpreter, card).target_if;
  units = targetable_among(interpreter, units, owner, card);
  Frame frame;
  interpreter.prepare(frame, 0);
  for (const Unit unit : UnitsIn{condition != nullptr ? units : 0}) {
    set_context(frame, owner, card, unit);
    if (evaluate(*condition, frame) == 0) {
      units &= ~bit(unit);
    }
  }
  return units;
}

Unit nth_unit(const State& state, Mask units, Value place) {
  if (!has_several(units)) {
    return units == 0 ? kNoUnit : first_unit(units);
  }
  for (const Row& row : state.rows) {
    for (const Unit unit : row.all()) {
      if (has_bit(units, unit) && place-- == 0) {
        return unit;
      }
    }
  }
  return kNoUnit;
}

Obstacle obstacle_to(Interpreter& interpreter, Card card, bool is_free) {
  const State& state = interpreter.state;
  const CardDef& def = def_of(interpreter, card);
  if (!is_permitted(interpreter, state, card)) {
    return Obstacle::forbidden;
  }
  if (def.cooldown > 0 &&
      state.turn < state.cell(interpreter.program->variables[def.ready_turn], card)) {
    return Obstacle::cooling_down;
  }
  if (!is_free && (!def.spends_all || set_cost_of(*interpreter.program, state, card)) &&
      cost_of(interpreter, state, card) >
          state.unit(payer_of(*interpreter.program, state, card), def.resource_slot)) {
    return Obstacle::too_costly;
  }
  if (!interpreter.program->has_plain_plays) {
    if (const Obstacle rare = rare_obstacle_to(interpreter, card, is_free);
        rare != Obstacle::none) {
      return rare;
    }
  }
  const bool lacks_target =
      target_kind(*interpreter.program, state, card) != CardDef::Target::none &&
      targets_of(interpreter, card) == 0;
  return lacks_target ? Obstacle::no_target : Obstacle::none;
}

bool is_called_off(Interpreter& interpreter, const Event& play) {
  if (play[slot_of("play_card.if_playable")] == 0) {
    return false;
  }
  const Card card = play.card(slot_of("play_card.card"));
  return obstacle_to(interpreter, card, play[slot_of("play_card.free")] != 0) != Obstacle::none;
}

void resolve_unrecorded_play(Interpreter& interpreter, Event& play) {
  assert(interpreter.mode == Mode::unrecorded);
  resolve_in<Mode::unrecorded>(interpreter, play);
}

void verbs::play_card(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  if (event.call != nullptr) {
    event[kTarget] =
        fitting_target(interpreter, event.card(slot_of("play_card.card")), event.target());
  }
  if (interpreter.mode == Mode::unrecorded) {
    resolve_in<Mode::unrecorded>(interpreter, event);
  } else {
    interpreter.mode == Mode::recorded ? resolve_in<Mode::recorded>(interpreter, event)
                                       : resolve_in<Mode::full>(interpreter, event);
  }
}

static_assert(slot_of("activate.card") == slot_of("play_card.card") &&
              slot_of("activate.x") == slot_of("play_card.x"));

void verbs::activate(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const Card card = event.card(slot_of("activate.card"));
  const CardDef& def = def_of(interpreter, card);
  if (event.call != nullptr) {
    event[kTarget] = fitting_target(interpreter, card, event.target());
  }
  const bool is_free = event[slot_of("activate.free")] != 0;
  const Unit payer = payer_of(program, state, card);
  const Value cost = cost_of(interpreter, state, card);
  const Value funds = state.unit(payer, def.resource_slot);
  const Value paid = is_free ? 0 : std::min(cost, std::max<Value>(funds, 0));
  event[slot_of("activate.paid")] = paid;
  event[slot_of("activate.x")] = def.spends_all ? std::max<Value>(funds, 0) : 0;
  if (program.set_costs) {
    end_costs_until_played(interpreter, card);
  }
  set_unit_variable(interpreter, program.variables[def.resource], payer, funds - paid);
  meet_terms(interpreter, card, is_free);
  const Value queue = interpreter.deferred.count();
  perform_for_play(interpreter, *program.built_ins.cast, event);
  drain_deferred(interpreter, queue, queue);
}

void enter_cast(Frame& frame, Interpreter& interpreter, const Event& cast) {
  begin_cast(frame, interpreter, cast.source(), cast.target(), cast.card(slot_of("cast.card")),
             cast[slot_of("cast.x")]);
}

void cast_move(Interpreter& interpreter, Unit unit, Unit target, Value name) {
  const Move* move =
      interpreter.program->units[interpreter.state.unit(unit, kUnitDef)].find_move(name);
  if (move != nullptr) {
    const Nesting nesting{interpreter, nullptr};
    Frame frame;
    begin_cast(frame, interpreter, unit, target, kNoCard, 0);
    run_cast(interpreter, move->body, move->fixed, frame);
  }
}

void verbs::cast(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Card card = event.card(slot_of("cast.card"));
  if (card == kNoCard) {
    cast_move(interpreter, event.source(), event.target(), event[slot_of("cast.move")]);
    return;
  }
  if (event.call != nullptr) {
    event[kTarget] = fitting_target(interpreter, card, event.target(), true);
  }
  cast_card(interpreter, event.source(), event.target(), card, event[slot_of("cast.x")]);
}

}  // namespace cardtree::rules
