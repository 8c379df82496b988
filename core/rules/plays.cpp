#include "core/rules/plays.hpp"

#include "core/rules/casts.hpp"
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

/// What the steps of a play need of its event.
struct Play {
  Unit source = kNoUnit;
  Unit target = kNoUnit;
  Card card = kNoCard;
  std::int32_t x = 0;
};

Play play_of(const Event& event) {
  return {event.source(), event.target(), event.card(slot_of("play_card.card")),
          static_cast<std::int32_t>(event[slot_of("play_card.x")])};
}

/// The `cast` or `finish_card` of a play.
Event step_of_play(const Interpreter& interpreter, const Action& action, const Play& play) {
  const bool is_cast = &action == interpreter.program->built_ins.cast;
  Event event{action, play.source, is_cast ? play.target : kNoUnit};
  event[kFirstParam] = play.card;
  event[slot_of("cast.x")] = is_cast ? play.x : 0;
  return event;
}

[[gnu::noinline]] void perform_for_play(Interpreter& interpreter, const Action& action, Play play) {
  Frame engine;
  interpreter.prepare(engine, 0);
  Event event = step_of_play(interpreter, action, play);
  perform(interpreter, event, engine);
}

/// Moves the card into play, and takes as much of the cost as there is. Returns how much that was.
template <Mode InMode>
[[gnu::always_inline]] inline Value pay(Interpreter& interpreter, Card card, const CardDef& def,
                                        Value cost) {
  const Unit owner = interpreter.state.cards[card].owner;
  move_card<InMode>(interpreter, card, owner, interpreter.program->built_ins.in_play);
  const Value funds = interpreter.state.unit(owner, def.fast.resource->slot);
  const Value paid = std::min(cost, std::max<Value>(funds, 0));
  set_unit_variable<InMode>(interpreter, *def.fast.resource, owner, funds - paid);
  return paid;
}

/// Lets the history and the `after` triggers hear of a play. Returns how much has been deferred by
/// then: that much runs before the card is put away, and the rest after.
[[gnu::always_inline]] inline Value announce(Interpreter& interpreter, const Event& play) {
  if (play.action->has_history) {
    add_to_history(interpreter, play);
  }
  react(interpreter, play);
  return interpreter.deferred.count();
}

[[gnu::noinline]] Value announce_own(Interpreter& interpreter, Unit seat, Unit target, Card card,
                                     Value paid) {
  Event play{*interpreter.program->built_ins.play_card, seat, target};
  play.node = records(interpreter) ? interpreter.recorder->current() : kNoNode;
  play[slot_of("play_card.card")] = card;
  play[slot_of("play_card.paid")] = paid;
  return announce(interpreter, play);
}

template <Mode InMode>
[[gnu::noinline]] void finish_by_effects(Interpreter& interpreter, Unit source, Card card) {
  const Action& finish = *interpreter.program->built_ins.finish_card;
  if (InMode != Mode::full && can_run_unheard(interpreter, finish)) {
    run_unheard<InMode>(interpreter, finish, nullptr, 0, {.source = source, .card = card});
  } else {
    perform_for_play(interpreter, finish, {.source = source, .card = card});
  }
}

/// Puts a played card away: by `finish_card`, or by the one move that it is known to come to.
template <Mode InMode>
[[gnu::always_inline]] inline void finish_play(Interpreter& interpreter, Unit source, Card card,
                                               const CardDef& def) {
  const Program& program = *interpreter.program;
  // Near a limit it takes the long way, so that a fault names the same rules.
  if (InMode == Mode::full || def.fast.finish == nullptr ||
      !is_quiet(interpreter, program.finish_rules) ||
      (def.fast.finish_mark.bits != 0 && has_mark(interpreter.state, card, def.fast.finish_mark)) ||
      interpreter.actions_left < 2 || interpreter.depth >= interpreter.checked_depth) [[unlikely]] {
    finish_by_effects<InMode>(interpreter, source, card);
    return;
  }
  --interpreter.actions_left;
  within_node<InMode>(
      interpreter,
      [&](Recorder& recorder) __attribute__((always_inline)) {
        recorder.open(*program.built_ins.finish_card, nullptr, source, kNoUnit, card);
      },
      [&]() __attribute__((always_inline)) {
        move_quietly<InMode>(interpreter, *def.fast.finish, source, card, [] {});
      });
}

/// The rest of a play once it has been announced. `queue` is how much had been deferred before the
/// play, and `announced` how much before its cast.
template <Mode InMode>
[[gnu::always_inline]] inline void cast_and_finish(Interpreter& interpreter, const CardDef& def,
                                                   const Play& play, Value queue, Value announced) {
  const Action& cast = *interpreter.program->built_ins.cast;
  if (InMode == Mode::full || !is_quiet(interpreter, cast.heard_before) ||
      (InMode == Mode::recorded && play.x != 0)) [[unlikely]] {
    perform_for_play(interpreter, cast, play);
  } else {
    cast_quietly<InMode>(
        interpreter, [&] { return step_of_play(interpreter, cast, play); },
        [&](Recorder& recorder) __attribute__((always_inline)) {
          recorder.open(cast, nullptr, play.source, play.target, play.card);
        },
        [&]() __attribute__((always_inline)) {
          cast_card<InMode>(interpreter, def, play.source, play.target, play.card, play.x);
        });
  }
  if (queue < announced) [[unlikely]] {
    run_deferred(interpreter, queue, announced);
  }
  // Whatever has happened, a card still in play reaches a pile.
  if (interpreter.state.cards[play.card].zone == interpreter.program->built_ins.in_play)
      [[likely]] {
    finish_play<InMode>(interpreter, play.source, play.card, def);
  }
  if (!interpreter.deferred.empty()) [[unlikely]] {
    drain_deferred(interpreter, announced, queue);
  }
}

/// The verb `play_card`, once its target is settled.
template <Mode InMode>
[[gnu::noinline]] void resolve_play(Interpreter& interpreter, Event& play) {
  const State& state = interpreter.state;
  const Card card = play.card(slot_of("play_card.card"));
  const CardDef& def = def_of(interpreter, card);
  const bool is_free = play[slot_of("play_card.free")] != 0;
  const Value queue = interpreter.deferred.count();
  const Value cost = cost_of(interpreter, state, card);
  if (def.spends_all) {
    play[slot_of("play_card.x")] =
        std::max<Value>(state.unit(state.cards[card].owner, def.resource_slot), 0);
  }
  if (interpreter.program->set_costs) {
    end_costs_until_played(interpreter, card);
  }
  interpreter.unsettled |= play.action->fast.unsettles;
  play[slot_of("play_card.paid")] = pay<InMode>(interpreter, card, def, is_free ? 0 : cost);
  if (def.has_terms) {
    meet_terms(interpreter, card, is_free);
  }
  cast_and_finish<InMode>(interpreter, def, play_of(play), queue, announce(interpreter, play));
}

[[gnu::noinline]] void play_in_full(Interpreter& interpreter, Unit seat, Card card, Unit target) {
  Event play{*interpreter.program->built_ins.play_card, seat, target};
  play[slot_of("play_card.card")] = card;
  if (interpreter.mode == Mode::unrecorded && !interpreter.program->has_auras) {
    interpreter.spend_action(nullptr);
    resolve_play<Mode::unrecorded>(interpreter, play);
    return;
  }
  Frame engine;
  interpreter.prepare(engine, kEnding);
  perform(interpreter, play, engine);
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

template <Mode InMode>
void play_quietly(Interpreter& interpreter, Unit seat, Card card, Unit target) {
  assert(interpreter.deferred.empty());
  const Program& program = *interpreter.program;
  const Action& action = *program.built_ins.play_card;
  const CardDef& def = def_of(interpreter, card);
  const Mask present = interpreter.state.present;
  if (!def.fast.is_plainly_priced || (program.cost_rules & present) != 0) [[unlikely]] {
    if (!def.fast.is_plainly_priced || (def.fast.cost_rules & present) != 0 ||
        !program.has_plain_prices) {
      play_in_full(interpreter, seat, card, target);
      return;
    }
    // The modifiers would have taken a step to find that none of them applies.
    --interpreter.steps_left;
  }
  interpreter.spend_action(nullptr);
  std::uint32_t results = 0;
  const auto open = [&](Recorder& recorder) __attribute__((always_inline)) {
    results =
        recorder.add_results<2>(recorder.open(action, nullptr, seat, target, card), action.record);
  };
  within_node<InMode>(interpreter, open, [&]() __attribute__((always_inline)) {
    const Value paid = pay<InMode>(interpreter, card, def, def.base_cost);
    const Value announced = (program.play_hearers & present) != 0
                                ? announce_own(interpreter, seat, target, card, paid)
                                : 0;
    cast_and_finish<InMode>(interpreter, def, {seat, target, card}, 0, announced);
    if constexpr (InMode == Mode::recorded) {
      interpreter.recorder->set_numbers(results, paid);
    }
  });
}

template void play_quietly<Mode::unrecorded>(Interpreter&, Unit, Card, Unit);
template void play_quietly<Mode::recorded>(Interpreter&, Unit, Card, Unit);

void verbs::play_card(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  if (event.call != nullptr) {
    event[kTarget] =
        fitting_target(interpreter, event.card(slot_of("play_card.card")), event.target());
  }
  if (interpreter.mode == Mode::unrecorded) {
    resolve_play<Mode::unrecorded>(interpreter, event);
  } else {
    interpreter.mode == Mode::recorded ? resolve_play<Mode::recorded>(interpreter, event)
                                       : resolve_play<Mode::full>(interpreter, event);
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
  perform_for_play(interpreter, *program.built_ins.cast, play_of(event));
  drain_deferred(interpreter, queue, queue);
}

void enter_cast(Frame& frame, Interpreter& interpreter, const Event& cast) {
  const Card card = cast.card(slot_of("cast.card"));
  const Value x = cast[slot_of("cast.x")];
  card != kNoCard
      ? begin_cast<Mode::full, true>(frame, interpreter, cast.source(), cast.target(), card, x)
      : begin_cast<Mode::full, false>(frame, interpreter, cast.source(), cast.target(), card, x);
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
  cast_card(interpreter, def_of(interpreter, card), event.source(), event.target(), card,
            event[slot_of("cast.x")]);
}

}  // namespace cardtree::rules
