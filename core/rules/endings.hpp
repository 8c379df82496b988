#pragma once

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// The result that the sides' losses give, if any. An action such as `win` overrules it.
Outcome outcome_of(const Program& program, const State& state);

}  // namespace cardtree::rules
