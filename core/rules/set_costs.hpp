#pragma once

#include <optional>

#include "core/rules/interpreter.hpp"

/// The costs that `set_cost` gives to cards. `Program::set_costs` says how they are kept.
namespace cardtree::rules {

/// The latest cost that was set on the card and still holds.
std::optional<Value> set_cost_of(const Program& program, const State& state, Card card);

/// Ends the costs that were set until the card is played.
void end_costs_until_played(Interpreter& interpreter, Card card);

}  // namespace cardtree::rules
