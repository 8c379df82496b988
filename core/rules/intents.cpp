#include "core/rules/intents.hpp"

#include "core/rules/boards.hpp"
#include "core/rules/casts.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

// In these, `frame` is the unit's own.

[[gnu::always_inline]] inline bool is_allowed(const Move& move, Frame& frame) {
  if (move.is_always_allowed) {
    return true;
  }
  const State& state = frame.interpreter->state;
  const Unit unit = frame.source();
  const Array<MoveName>& names = frame.interpreter->program->move_names;
  return (move.max_streak == 0 || state.unit(unit, kLastMove) != move.name ||
          state.unit(unit, kStreak) < move.max_streak) &&
         (move.limit == 0 || state.unit(unit, names[move.name].uses) < move.limit) &&
         (move.cooldown == 0 || state.turn >= state.unit(unit, names[move.name].ready_turn)) &&
         (move.condition == nullptr || evaluate(*move.condition, frame) != 0);
}

[[gnu::always_inline]] inline const Behaviour& current_behaviour(const UnitDef& def, Frame& frame) {
  const Behaviour* first = def.behaviours.data();
  const Behaviour* behaviour = &def.behaviours.back();
  if (behaviour == first) {
    return *first;
  }
  while (behaviour != first && evaluate(*behaviour->condition, frame) == 0) {
    --behaviour;
  }
  std::int32_t* values = &frame.interpreter->state.unit(frame.source(), kAlwaysZero);
  if (const auto phase = static_cast<std::int32_t>(behaviour - first); phase != values[kPhase]) {
    values[kPhase] = phase;
    values[kCursor] = 0;
  }
  return *behaviour;
}

[[gnu::always_inline]] inline const Move* by_cycle(const UnitDef& def, const Behaviour& behaviour,
                                                   Frame& frame) {
  std::int32_t& cursor = frame.interpreter->state.unit(frame.source(), kCursor);
  const std::size_t length = behaviour.cycle.size();
  for (std::size_t tried = 0; tried < length; ++tried) {
    const std::size_t place = static_cast<std::size_t>(cursor) % length;
    cursor = static_cast<std::int32_t>(place + 1 == length ? 0 : place + 1);
    if (const Move& move = def.moves[behaviour.cycle[place]]; is_allowed(move, frame)) {
      return &move;
    }
  }
  return nullptr;
}

[[gnu::always_inline]] inline const Move* by_weight(const UnitDef& def, const Behaviour& behaviour,
                                                    Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const InitialValue* weights = behaviour.weights.data();
  const Move* moves = def.moves.data();
  const auto weigh = [&](Value place) __attribute__((always_inline)) -> Value {
    const Expr& weight = *weights[place].value;
    if (!is_allowed(moves[weights[place].index], frame)) {
      return 0;
    }
    return weight.operation == Opcode::constant ? weight.value : evaluate(weight, frame);
  };
  const Value picked = pick_by_weight(interpreter, interpreter.generator_for(frame.source()),
                                      std::ssize(behaviour.weights), weigh);
  return picked < 0 ? nullptr : &moves[weights[picked].index];
}

/// The move that `scripted` names, if there is one; else the one that the unit's behaviour picks.
[[gnu::noinline]] const Move* pick_move(Interpreter& interpreter, Unit unit, const UnitDef& def,
                                        const Expr* scripted) {
  Frame frame;
  frame.interpreter = &interpreter;
  frame.state = &interpreter.state;
  set_context(frame, unit, kNoCard);
  if (const Move* move =
          scripted != nullptr ? def.find_move(evaluate(*scripted, frame)) : nullptr) {
    return move;
  }
  const Behaviour& behaviour = current_behaviour(def, frame);
  return behaviour.cycle.empty() ? by_weight(def, behaviour, frame)
                                 : by_cycle(def, behaviour, frame);
}

/// The move's own target, or else a random opponent: a targetable one, unless there is none.
[[gnu::noinline]] Unit pick_aim(Interpreter& interpreter, Unit unit, const Move& move) {
  const State& state = interpreter.state;
  if (move.target != nullptr) {
    Frame frame;
    interpreter.prepare(frame, 0);
    set_context(frame, unit, kNoCard);
    return as_unit(evaluate(*move.target, frame));
  }
  Mask opponents = state.enemies_of(unit).members & ~state.fallen;
  if ((interpreter.program->target_rules & state.present) != 0) [[unlikely]] {
    const Mask open = targetable_among(interpreter, opponents, unit, kNoCard);
    opponents = open != 0 ? open : opponents;
  }
  return random_unit(state, opponents, interpreter.generator_for(unit));
}

[[gnu::always_inline]] inline void intend(Interpreter& interpreter, Unit unit, const Move& move) {
  const State& state = interpreter.state;
  const Mask opponents = state.enemies_of(unit).members & ~state.fallen;
  const bool has_no_choice = move.target == nullptr && is_single(opponents) &&
                             (interpreter.program->target_rules & state.present) == 0;
  set_intent(interpreter, unit, move.name,
             has_no_choice ? first_unit(opponents) : pick_aim(interpreter, unit, move));
}

/// Counts the intent as used, and clears it.
template <Mode InMode>
[[gnu::always_inline]] inline void spend_intent(Interpreter& interpreter, Unit unit) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  const std::int32_t move = state.unit(unit, kIntent);
  const MoveName& name = program.move_names[move];
  const bool repeats = std::exchange(state.unit(unit, kLastMove), move) == move;
  state.unit(unit, kStreak) = repeats ? state.unit(unit, kStreak) + 1 : 1;
  if (name.uses != kAlwaysZero) {
    ++state.unit(unit, name.uses);
  }
  if (name.ready_turn != kAlwaysZero) {
    // It is planned a turn before it is used, so sitting n turns out means waiting n to plan it.
    const Value wait = program.units[state.unit(unit, kUnitDef)].find_move(move)->cooldown;
    state.unit(unit, name.ready_turn) = static_cast<int>(std::min(kMaxNumber, state.turn + wait));
  }
  set_intent<InMode>(interpreter, unit, 0, kNoUnit);
}

}  // namespace

void plan_move(Interpreter& interpreter, Unit unit) {
  const State& state = interpreter.state;
  const UnitDef& def = interpreter.program->units[state.unit(unit, kUnitDef)];
  const Move* last = def.find_move(state.unit(unit, kLastMove));
  const Move* move = last != nullptr ? last->sure_next : nullptr;
  if (move == nullptr) {
    move = pick_move(interpreter, unit, def, last != nullptr ? last->next : def.first);
  }
  move != nullptr ? intend(interpreter, unit, *move) : set_intent(interpreter, unit, 0, kNoUnit);
}

void intend_move(Interpreter& interpreter, Unit unit, Value name) {
  const UnitDef& def = interpreter.program->units[interpreter.state.unit(unit, kUnitDef)];
  if (const Move* move = def.find_move(name)) {
    intend(interpreter, unit, *move);
  }
}

Unit aim_of(Interpreter& interpreter, Unit unit) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const Unit aim = as_unit(state.unit(unit, kAim));
  if (state.standing(aim) && program.engine.tile == 0) [[likely]] {
    return aim;
  }
  const Move* move = program.units[state.unit(unit, kUnitDef)].find_move(state.unit(unit, kIntent));
  const bool has_own_target = move != nullptr && move->target != nullptr;
  if (has_own_target && !settings_of(program, state).board.tiles.empty() &&
      !(move->target->traits.rolls && state.standing(aim))) {
    // Units move about on a board, so the aim is taken anew.
    Frame frame;
    interpreter.prepare(frame, 0);
    set_context(frame, unit, kNoCard);
    const Unit found = as_unit(evaluate(*move->target, frame));
    return state.standing(found) ? found : kNoUnit;
  }
  if (state.standing(aim) || (aim == kNoUnit && has_own_target && move->may_aim_at_none)) {
    return aim;
  }
  return nth_unit(state, state.enemies_of(unit).members & ~state.fallen, 0);
}

Event cast_of_intent(Interpreter& interpreter, Unit unit) {
  Event event = Event{*interpreter.program->built_ins.cast, unit, aim_of(interpreter, unit)};
  event[slot_of("cast.move")] = interpreter.state.unit(unit, kIntent);
  return event;
}

template <Mode InMode>
void act_on_intent(const Frame& caller, Unit unit) {
  Interpreter& interpreter = *caller.interpreter;
  const State& state = interpreter.state;
  const Value move = state.unit(unit, kIntent);
  if (move == 0) {
    return;
  }
  const Action& cast = *interpreter.program->built_ins.cast;
  const Value queue = interpreter.deferred.count();
  const Unit aim = as_unit(state.unit(unit, kAim));
  const Unit target = state.standing(aim) && interpreter.program->engine.tile == 0
                          ? aim
                          : aim_of(interpreter, unit);
  spend_intent<InMode>(interpreter, unit);
  const auto event = [&] {
    Event made{cast, unit, target};
    made[slot_of("cast.move")] = move;
    return made;
  };
  if (InMode != Mode::full && is_quiet(interpreter, cast.heard_before)) {
    cast_quietly<InMode>(
        interpreter, event,
        [&](Recorder& recorder) { recorder.open_move_cast(unit, target, move); },
        [&]()
            __attribute__((always_inline)) { cast_move<InMode>(interpreter, unit, target, move); });
  } else {
    Event heard = event();
    perform(interpreter, heard, caller);
  }
  if (!interpreter.deferred.empty()) {
    drain_deferred(interpreter, queue, queue);
  }
}

template void act_on_intent<Mode::unrecorded>(const Frame&, Unit);
template void act_on_intent<Mode::recorded>(const Frame&, Unit);
template void act_on_intent<Mode::full>(const Frame&, Unit);

}  // namespace cardtree::rules
