#include "core/rules/changes.hpp"
#include "core/rules/fast_paths.hpp"
#include "core/rules/intents.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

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

/// Counts a turn, in which these seats can act again.
void begin_turn(Interpreter& interpreter, const Event& event, Mask seats) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  set_battle_field(interpreter, "turn", state.turn,
                   checked(Value{state.turn} + 1, place_of(event)));
  ++state.turn;
  for (const Unit unit : UnitsIn{seats}) {
    set_unit_slot(interpreter, unit, kEnded, 0);
  }
  for (const Value index : program.turn_variables) {
    reset_variable(interpreter, program.variables[index]);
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
    const Unit target = aim_of(interpreter, unit);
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

void verbs::end_turn(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  if (has_bit(interpreter.state.seats, event.target()) && interpreter.state.in_battle()) {
    set_unit_slot(interpreter, event.target(), kEnded, 1);
  }
}

void verbs::give_turn(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  if (has_bit(interpreter.state.seats, event.target())) {
    set_unit_slot(interpreter, event.target(), kEnded, 0);
  }
}

void verbs::next_turn(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  begin_turn(interpreter, event, interpreter.state.seats);
}

void verbs::count_turn(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  begin_turn(interpreter, event, 0);
}

void verbs::engine_only(Interpreter& /*interpreter*/, Event& /*event*/, const Frame& /*caller*/) {
  assert(false && "the compiler refuses an effect that names one of these");
}

}  // namespace cardtree::rules
