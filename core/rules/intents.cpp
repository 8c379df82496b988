#include "core/rules/intents.hpp"

#include "core/rules/boards.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

class Planner {
 public:
  Planner(Interpreter& interpreter, Unit unit)
      : interpreter_(interpreter),
        state_(interpreter.state),
        unit_(unit),
        def_(interpreter.program->units[state_.unit(unit, kUnitDef)]) {
    interpreter.prepare(frame_, 0);
    set_context(frame_, unit, kNoCard);
  }

  const Move* next_move() {
    const Value last = state_.unit(unit_, kLastMove);
    const Move* previous = last != 0 ? def_.find_move(last) : nullptr;
    const Expr* scripted = previous != nullptr ? previous->next : def_.first;
    if (scripted != nullptr) {
      if (const Move* move = named(evaluate(*scripted, frame_))) {
        return move;
      }
    }
    const Behaviour& behaviour = current_behaviour();
    return behaviour.cycle.empty() ? by_weight(behaviour) : by_cycle(behaviour);
  }

  [[nodiscard]] const Move* named(Value name) const { return def_.find_move(name); }

  void intend(const Move* move) {
    if (move == nullptr) {
      set_intent(interpreter_, unit_, 0, kNoUnit);
      return;
    }
    set_intent(
        interpreter_, unit_, move->name,
        move->target != nullptr ? as_unit(evaluate(*move->target, frame_)) : random_opponent());
  }

 private:
  /// A targetable one, unless there is none.
  Unit random_opponent() {
    Mask opponents = state_.enemies_of(unit_).members & ~state_.fallen;
    if ((interpreter_.program->target_rules & state_.present) != 0) [[unlikely]] {
      const Mask open = targetable_among(interpreter_, opponents, unit_, kNoCard);
      opponents = open != 0 ? open : opponents;
    }
    return random_unit(state_, opponents, interpreter_.generator_for(unit_));
  }

  bool is_allowed(const Move& move) {
    const MoveName& name = interpreter_.program->move_names[move.name];
    const bool repeats = state_.unit(unit_, kLastMove) == move.name;
    return (move.max_streak == 0 || !repeats || state_.unit(unit_, kStreak) < move.max_streak) &&
           (move.limit == 0 || state_.unit(unit_, name.uses) < move.limit) &&
           (move.cooldown == 0 || state_.turn >= state_.unit(unit_, name.ready_turn)) &&
           (move.condition == nullptr || evaluate(*move.condition, frame_) != 0);
  }

  const Behaviour& current_behaviour() {
    Value phase = def_.behaviours.count() - 1;
    while (phase > 0 && evaluate(*def_.behaviours[phase].condition, frame_) == 0) {
      --phase;
    }
    if (phase != state_.unit(unit_, kPhase)) {
      state_.unit(unit_, kPhase) = static_cast<std::int32_t>(phase);
      state_.unit(unit_, kCursor) = 0;
    }
    return def_.behaviours[phase];
  }

  const Move* by_cycle(const Behaviour& behaviour) {
    std::int32_t& cursor = state_.unit(unit_, kCursor);
    const std::size_t length = behaviour.cycle.size();
    for (std::size_t tried = 0; tried < length; ++tried) {
      const std::size_t place = static_cast<std::size_t>(cursor) % length;
      cursor = static_cast<std::int32_t>(place + 1 == length ? 0 : place + 1);
      if (const Move& move = def_.moves[behaviour.cycle[place]]; is_allowed(move)) {
        return &move;
      }
    }
    return nullptr;
  }

  const Move* by_weight(const Behaviour& behaviour) {
    const InitialValue* weights = behaviour.weights.data();
    const Value picked = pick_by_weight(
        interpreter_, interpreter_.generator_for(unit_), std::ssize(behaviour.weights),
        [&](Value place) {
          const InitialValue& each = weights[place];
          return is_allowed(def_.moves[each.index]) ? evaluate(*each.value, frame_) : 0;
        });
    return picked < 0 ? nullptr : &def_.moves[weights[picked].index];
  }

  Interpreter& interpreter_;
  State& state_;
  Unit unit_;
  const UnitDef& def_;
  Frame frame_;
};

}  // namespace

void plan_move(Interpreter& interpreter, Unit unit) {
  Planner planner{interpreter, unit};
  planner.intend(planner.next_move());
}

void intend_move(Interpreter& interpreter, Unit unit, Value name) {
  Planner planner{interpreter, unit};
  if (const Move* move = planner.named(name)) {
    planner.intend(move);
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

void spend_intent(Interpreter& interpreter, Unit unit) {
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
  set_intent(interpreter, unit, 0, kNoUnit);
}

}  // namespace cardtree::rules
