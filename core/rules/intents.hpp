#pragma once

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// Picks the unit's next move by its behaviour, and makes it the intent.
void plan_move(Interpreter& interpreter, Unit unit);
/// Makes one of the unit's moves its intent, and picks whom it aims at. Any other name does
/// nothing.
void intend_move(Interpreter& interpreter, Unit unit, Value name);
/// Whom the unit's intent would hit now.
Unit aim_of(Interpreter& interpreter, Unit unit);
/// The `cast` that the unit's intent would be now.
Event cast_of_intent(Interpreter& interpreter, Unit unit);
/// The verb `act`: casts the unit's intent, if it has one. With `Mode::full` it takes no fast path.
template <Mode InMode>
void act_on_intent(const Frame& caller, Unit unit);

}  // namespace cardtree::rules
