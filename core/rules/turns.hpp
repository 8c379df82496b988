#pragma once

#include "core/rules/changes.hpp"

namespace cardtree::rules {

/// Puts the variables that last a turn back to their defaults.
void reset_turn_variables(Interpreter& interpreter);

/// Counts a turn, in which these seats can act again.
template <Mode InMode = Mode::full>
[[gnu::always_inline]] inline void begin_turn(Interpreter& interpreter, Mask seats,
                                              const Location& where) {
  State& state = interpreter.state;
  const Value turn = checked(Value{state.turn} + 1, where);
  if (records<InMode>(interpreter)) {
    set_battle_field(interpreter, "turn", state.turn, turn);
  }
  ++state.turn;
  for (const Unit unit : UnitsIn{seats}) {
    set_unit_slot<InMode>(interpreter, unit, kEnded, 0);
  }
  if (!interpreter.program->turn_variables.empty()) {
    reset_turn_variables(interpreter);
  }
}

}  // namespace cardtree::rules
