#pragma once

#include "core/rules/interpreter.hpp"

/// How a UnitId leaves a battle for good: its unit is forgotten, or changes sides.
namespace cardtree::rules {

/// Forgets a dead or gone unit, with its cards, and returns its number for a newcomer. None if
/// every unit is still in play.
Unit forget_a_unit(Interpreter& interpreter);

}  // namespace cardtree::rules
