#include "core/rules/changes.hpp"
#include "core/rules/fast_paths.hpp"
#include "core/rules/intents.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

/// The fallen unit of this row that an action is about, or none. It is the target of the action
/// that a rule heard, else its own source, else the unit that is dying.
Unit fallen_landmark(const Interpreter& interpreter, const Row& row, const Event& event,
                     const Frame& caller) {
  if (!interpreter.program->has_rules_version(2)) {
    return kNoUnit;
  }
  const Mask fallen = row.members & interpreter.state.fallen;
  for (const Unit unit :
       {caller.event != nullptr ? caller.event->target() : kNoUnit, event.source()}) {
    if (has_bit(fallen, unit)) {
      return unit;
    }
  }
  const auto dying = std::ranges::find_if(
      row.all(), [&](Unit unit) { return has_bit(fallen & interpreter.dying, unit); });
  return dying != row.all().end() ? *dying : kNoUnit;
}

/// Turns a place among the standing into a place in the row, which counts the fallen too. Where
/// fallen units lie at that place, it is as near as can be to right behind `landmark`, or else
/// behind them all. `mover` is left out of both counts.
Value place_in_row(const State& state, const Row& row, Value place, Unit landmark,
                   Unit mover = kNoUnit) {
  Value index = 0;
  bool is_past_landmark = false;
  for (const Unit unit : row.all()) {
    if (unit == mover) {
      continue;
    }
    if (place == 0 && (is_past_landmark || state.standing(unit))) {
      break;
    }
    place -= state.standing(unit) ? 1 : 0;
    is_past_landmark = is_past_landmark || unit == landmark;
    ++index;
  }
  return index;
}

void reset_variable(Interpreter& interpreter, const Variable& variable) {
  const State& state = interpreter.state;
  const auto reset = [&](Value which) {
    if (state.cell(variable, which) != variable.initial) {
      set_variable(interpreter, variable, which, variable.initial);
    }
  };
  if (variable.bearers != 0) {
    std::ranges::for_each(state.piles[variable.bearers], reset);
  } else {
    for_each_holder(state, variable, reset);
  }
}

}  // namespace

void verbs::act(Interpreter& interpreter, Event& event, const Frame& caller) {
  const Unit unit = event.target();
  if (interpreter.state.unit(unit, kIntent) == 0) {
    return;
  }
  const Value queue = interpreter.deferred.count();
  if (interpreter.mode == Mode::unrecorded &&
      interpreter.program->built_ins.cast->fast.needs_no_event) {
    const Value move = interpreter.state.unit(unit, kIntent);
    const Unit target = aim_of(interpreter.state, unit);
    spend_intent(interpreter, unit);
    perform_unheard<Mode::unrecorded>(interpreter, nullptr, kNoNodeToOpen,
                                      [&] { cast_move(interpreter, unit, target, move); });
  } else {
    Event move = cast_of_intent(interpreter, unit);
    spend_intent(interpreter, unit);
    perform(interpreter, move, caller);
  }
  if (queue < interpreter.deferred.count()) {
    drain_deferred(interpreter, queue, queue);
  }
}

void verbs::plan(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  if (event[slot_of("plan.again")] != 0 || interpreter.state.unit(event.target(), kIntent) == 0) {
    plan_move(interpreter, event.target());
  }
}

void verbs::intend(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  intend_move(interpreter, event.target(), event[slot_of("intend.move")]);
}

void verbs::summon(Interpreter& interpreter, Event& event, const Frame& caller) {
  Value& side = event[slot_of("summon.side")];
  const State& state = interpreter.state;
  if (side == 0) {
    side = event.source() != kNoUnit ? state.unit(event.source(), kSide) : kEnemySide;
  }
  const Row& row = state.rows[side == kHeroSide ? 0 : 1];
  const Unit unit = spawn_unit(interpreter, event[slot_of("summon.unit_def")], side,
                               place_in_row(state, row, event[slot_of("summon.place")],
                                            fallen_landmark(interpreter, row, event, caller)),
                               event[slot_of("summon.hp")], place_of(event));
  event[slot_of("summon.unit")] = unit;
  Event planning{*interpreter.program->built_ins.plan, unit, unit};
  const Nesting nesting{interpreter, nullptr};
  perform(interpreter, planning, caller);
}

void verbs::move_in_row(Interpreter& interpreter, Event& event, const Frame& caller) {
  const State& state = interpreter.state;
  const Unit unit = event.target();
  const Row& row = state.allies_of(unit);
  move_unit(interpreter, unit,
            place_in_row(state, row, event[slot_of("move_unit.place")],
                         fallen_landmark(interpreter, row, event, caller), unit));
}

void verbs::leave(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Unit unit = event.target();
  set_intent(interpreter, unit, 0, kNoUnit);
  set_unit_slot(interpreter, unit, kGone, 1);
  interpreter.state.fallen |= bit(unit);
  interpreter.unsettled |= bit(unit);
}

void verbs::die(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Unit unit = event.target();
  if (interpreter.state.standing(unit)) {
    set_unit_slot(interpreter, unit, kHp, 0);
    interpreter.state.fallen |= bit(unit);
    interpreter.unsettled |= bit(unit);
  }
  set_intent(interpreter, unit, 0, kNoUnit);
  set_unit_slot(interpreter, unit, kDead, 1);
}

void verbs::revive(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  State& state = interpreter.state;
  const Unit unit = event.target();
  if (state.standing(unit) || state.unit(unit, kGone) != 0) {
    return;
  }
  state.fallen &= ~bit(unit);
  interpreter.dying &= ~bit(unit);
  set_unit_slot(interpreter, unit, kDead, 0);
  set_unit_slot(interpreter, unit, kHp,
                std::min<Value>(event[slot_of("revive.hp")], state.unit(unit, kMaxHp)));
  if (state.unit(unit, kIntent) == 0) {
    plan_move(interpreter, unit);
  }
}

void verbs::end_turn(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  if (has_bit(interpreter.state.seats, event.target()) && interpreter.state.in_battle()) {
    set_unit_slot(interpreter, event.target(), kEnded, 1);
  }
}

void verbs::next_turn(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  set_battle_field(interpreter, "turn", state.turn,
                   checked(Value{state.turn} + 1, place_of(event)));
  ++state.turn;
  for (const Unit unit : UnitsIn{state.seats}) {
    set_unit_slot(interpreter, unit, kEnded, 0);
  }
  for (const Value index : program.turn_variables) {
    reset_variable(interpreter, program.variables[index]);
  }
}

void verbs::engine_only(Interpreter& /*interpreter*/, Event& /*event*/, const Frame& /*caller*/) {
  assert(false && "the compiler refuses an effect that names one of these");
}

}  // namespace cardtree::rules
