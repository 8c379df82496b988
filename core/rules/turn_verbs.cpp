#include "core/rules/changes.hpp"
#include "core/rules/intents.hpp"
#include "core/rules/turns.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {

void reset_turn_variables(Interpreter& interpreter) {
  const State& state = interpreter.state;
  for (const Value index : interpreter.program->turn_variables) {
    const Variable& variable = interpreter.program->variables[index];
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
}

void verbs::act(Interpreter& /*interpreter*/, Event& event, const Frame& caller) {
  act_on_intent<Mode::full>(caller, event.target());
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
  begin_turn(interpreter, interpreter.state.seats, place_of(event));
}

void verbs::count_turn(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  begin_turn(interpreter, 0, place_of(event));
}

void verbs::engine_only(Interpreter& /*interpreter*/, Event& /*event*/, const Frame& /*caller*/) {
  assert(false && "the compiler refuses an effect that names one of these");
}

}  // namespace cardtree::rules
