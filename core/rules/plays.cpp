#include "core/rules/plays.hpp"

#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/shortcuts.hpp"
#include "core/rules/verbs.hpp"

namespace cardtree::rules {
namespace {

const CardDef& def_of(const Interpreter& interpreter, Card card) {
  return interpreter.program->cards[interpreter.state.cards[card].def];
}

/// The target, if the card takes one and may be aimed there; else a random one that it may.
Unit fitting_target(Interpreter& interpreter, Card card, Unit wanted) {
  const Mask allowed = targets_of(interpreter, card);
  if (allowed == 0 || has_bit(allowed, wanted)) {
    return allowed == 0 ? 0 : wanted;
  }
  Generator& dice = interpreter.dice(interpreter.state.cards[card].owner);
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
    frame.pace = kWatched;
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
    run_steps(body.effects, frame, frame.pace);
  }
}

[[gnu::noinline]] void cast_parts(Interpreter& interpreter, Card card, Frame& frame) {
  const State& state = interpreter.state;
  for (Value place = 0, end = state.joints.count(); place < end; ++place) {
    if (state.joints[place].card == card) {
      const CardDef& part = interpreter.program->cards[state.joints[place].def];
      interpreter.spend_steps(end, part.definition->where);
      run_cast(interpreter, part.body, part.fixed, frame);
    }
  }
}

[[gnu::always_inline]] inline void begin_cast(Frame& frame, Interpreter& interpreter, Unit source,
                                              Unit target, Card card, Value x) {
  interpreter.prepare(frame, (bit(source) & ~Mask{1}) | (card == 0 ? kEnding : 0));
  frame[kSource] = source;
  frame[kTarget] = target;
  frame[kVia] = card;
  frame[kOwner] = card != 0 ? interpreter.state.cards[card].owner : source;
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
  if (!interpreter.state.joints.empty()) [[unlikely]] {
    cast_parts(interpreter, card, frame);
  }
}

/// Performs `cast` or `finish_card` for a play, as an event.
[[gnu::noinline]] void perform_for_play(Interpreter& interpreter, const Action& action,
                                        const Event& play) {
  const bool is_cast = &action == interpreter.program->built_ins.cast;
  Frame engine;
  interpreter.prepare(engine, 0);
  Event event = event_for(action, play[kSource], is_cast ? play[kTarget] : 0);
  event[kFirstParam] = play[kFirstParam];
  event[kCastX] = is_cast ? play[kPlayX] : 0;
  perform(interpreter, event, engine);
}

[[gnu::always_inline]] inline void pay_and_announce(Interpreter& interpreter, Event& play) {
  auto [card, free, paid, x] = slots_of<4>(play);
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  const CardDef& def = def_of(interpreter, card);
  const Unit owner = state.cards[card].owner;
  const bool is_plain =
      def.cost == nullptr && !def.spends_all && (program.cost_gate & state.present) == 0;
  const Value cost = is_plain ? def.base_cost : cost_of(interpreter, state, card);
  const Value funds = state.unit(owner, def.resource_slot);
  paid = free != 0 ? 0 : std::min(cost, std::max<Value>(funds, 0));
  x = def.spends_all ? cost : 0;
  move_card(interpreter, card, owner, program.built_ins.in_play);
  set_unit_variable(interpreter, program.variables[def.resource], owner, funds - paid);
  if (def.cooldown > 0) [[unlikely]] {
    set_variable(interpreter, program.variables[def.ready_turn], card,
                 Value{state.turn} + def.cooldown);
  }
  if (play.action->remembered) [[unlikely]] {
    remember(interpreter, play);
  }
  react(interpreter, play);
}

template <Pace Speed>
[[gnu::noinline]] void resolve_at(Interpreter& interpreter, Event& play) {
  auto [card, free, paid, x] = slots_of<4>(play);
  const BuiltIns& built_ins = interpreter.program->built_ins;
  const Value queue = interpreter.deferred.count();
  pay_and_announce(interpreter, play);
  const Value ahead_of_finish = interpreter.deferred.count();
  if (Speed == kWatched || !built_ins.cast->can_go_unheard || (Speed == kRecorded && x != 0)) {
    perform_for_play(interpreter, *built_ins.cast, play);
  } else {
    interpreter.spend_action(nullptr);
    if constexpr (Speed == kRecorded) {
      interpreter.recorder->open(*built_ins.cast, nullptr, play[kSource], play[kTarget], card);
    }
    cast_card(interpreter, play[kSource], play[kTarget], card, x);
    if constexpr (Speed == kRecorded) {
      interpreter.recorder->close();
    }
  }
  if (queue < ahead_of_finish) {
    run_deferred(interpreter, queue, ahead_of_finish);
  }
  // Whatever has happened, a card still in play reaches a pile.
  if (interpreter.state.cards[card].zone == built_ins.in_play) {
    if (Speed == kWatched || !built_ins.finish_card->can_go_unheard) {
      perform_for_play(interpreter, *built_ins.finish_card, play);
    } else {
      run_unheard<Speed>(interpreter, *built_ins.finish_card, nullptr, 0, {play[kSource]}, card);
    }
  }
  if (queue < interpreter.deferred.count()) {
    drain_deferred(interpreter, ahead_of_finish, queue);
  }
}

}  // namespace

Mask fitting_targets(Interpreter& interpreter, Card card, Mask units) {
  const Unit owner = interpreter.state.cards[card].owner;
  const Expr* condition = def_of(interpreter, card).target_if;
  units = targetable_among(interpreter, units, owner, card);
  Frame frame;
  interpreter.prepare(frame, 0);
  for (Mask left = condition != nullptr ? units : 0; left != 0; left &= left - 1) {
    speak_as(frame, owner, card, lowest_bit(left));
    if (evaluate(*condition, frame) == 0) {
      units &= ~bit(lowest_bit(left));
    }
  }
  return units;
}

Unit nth_unit(const State& state, Mask units, Value place) {
  if ((units & (units - 1)) == 0) {
    return units == 0 ? 0 : lowest_bit(units);
  }
  for (const Row& row : state.rows) {
    for (const Unit unit : row.all()) {
      if (has_bit(units, unit) && place-- == 0) {
        return unit;
      }
    }
  }
  return 0;
}

Obstacle obstacle_to(Interpreter& interpreter, Card card) {
  const State& state = interpreter.state;
  const CardDef& def = def_of(interpreter, card);
  if (!is_permitted(interpreter, state, card)) {
    return Obstacle::forbidden;
  }
  if (def.cooldown > 0 &&
      state.turn < state.cell(interpreter.program->variables[def.ready_turn], card)) {
    return Obstacle::cooling_down;
  }
  if (!def.spends_all &&
      cost_of(interpreter, state, card) > state.unit(state.cards[card].owner, def.resource_slot)) {
    return Obstacle::too_costly;
  }
  const bool lacks_target =
      def.target != CardDef::Target::none && targets_of(interpreter, card) == 0;
  return lacks_target ? Obstacle::no_target : Obstacle::none;
}

void announce_play(Interpreter& interpreter, Event& play) { pay_and_announce(interpreter, play); }

void resolve_play(Interpreter& interpreter, Event& play) {
  if (interpreter.pace == kUnwatched) {
    resolve_at<kUnwatched>(interpreter, play);
  } else {
    interpreter.pace == kRecorded ? resolve_at<kRecorded>(interpreter, play)
                                  : resolve_at<kWatched>(interpreter, play);
  }
}

void play_card(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  if (event.call != nullptr) {
    event[kTarget] = fitting_target(interpreter, event[kFirstParam], event[kTarget]);
  }
  resolve_play(interpreter, event);
}

void enter_cast(Frame& frame, Interpreter& interpreter, const Event& cast) {
  begin_cast(frame, interpreter, cast[kSource], cast[kTarget], cast[kFirstParam], cast[kCastX]);
}

void cast_move(Interpreter& interpreter, Unit unit, Unit target, Value name) {
  const Move* move =
      interpreter.program->units[interpreter.state.unit(unit, kUnitDef)].find_move(name);
  if (move != nullptr) {
    const Nesting nesting{interpreter, nullptr};
    Frame frame;
    begin_cast(frame, interpreter, unit, target, 0, 0);
    run_cast(interpreter, move->body, move->fixed, frame);
  }
}

void cast(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  auto [card, x, move] = slots_of<3>(event);
  if (card == 0) {
    cast_move(interpreter, event[kSource], event[kTarget], move);
    return;
  }
  if (event.call != nullptr) {
    event[kTarget] = fitting_target(interpreter, card, event[kTarget]);
  }
  cast_card(interpreter, event[kSource], event[kTarget], card, x);
}

}  // namespace cardtree::rules
