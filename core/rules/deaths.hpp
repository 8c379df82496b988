#pragma once

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// Runs the reactions to `event`, if given, and to all held events; then lets the units that these
/// felled die, and brings max HP in line with its modifiers.
void settle(Interpreter& interpreter, const Event* event);

}  // namespace cardtree::rules
