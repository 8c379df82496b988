#pragma once

#include "core/rules/interpreter.hpp"

/// `repeat` and `multiplier`: numbers that are written in a definition, and that other definitions'
/// modifiers can change. A program has each only if one of its rules names it.
namespace cardtree::rules {

/// Whether modifiers on `repeat` have a say in the effect's count. Those of `std` are left alone.
bool is_adjustable(const Program& program, const Effect& repeat);
/// What those modifiers see of an effect whose count works out to `times`.
Event repeat_event(const Effect& repeat, const Frame& frame, Value times);
/// How many rounds a `repeat` runs. With `derivations`, adds one if modifiers have a say.
Value rounds_of(const Effect& repeat, Frame& frame, std::vector<Derivation>* derivations = nullptr);

/// What modifiers on `multiplier` see of a `status_multiplier`, in the frame of the status's rule.
Event multiplier_event(const Expr& multiplier, Frame& frame);

}  // namespace cardtree::rules
