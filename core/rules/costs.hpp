#pragma once

#include "core/rules/interpreter.hpp"

/// What a play takes beside its `cost`: its further `costs`, a use of its `limit`, its `cooldown`.
namespace cardtree::rules {

/// One of a card's `costs`, as it stands now.
struct Bill {
  const Variable* variable = nullptr;
  /// The unit or card that has the variable.
  Value holder = 0;
  Value amount = 0;
  /// What can be spent. The last point of HP cannot.
  Value funds = 0;
};

Bill bill_for(Interpreter& interpreter, Card card, const FurtherCost& cost);
/// The first of the card's `costs` that cannot be paid, or null.
const FurtherCost* unpaid_cost(Interpreter& interpreter, Card card);
bool is_used_up(const Program& program, const State& state, Card card);

/// Starts the cooldown and counts the use. Unless the play is free, takes as much of each further
/// cost as there is.
void meet_terms(Interpreter& interpreter, Card card, bool is_free);

}  // namespace cardtree::rules
