#pragma once

#include "core/rules/interpreter.hpp"

/// Statuses with `instances`. Each instance is a card in a zone of its unit, which bears the
/// status's rules and variables. The unit's own slot for the status holds the sum of their stacks.
namespace cardtree::rules {

/// Does nothing unless `stacks` is above 0.
void add_instance(Interpreter& interpreter, Unit unit, const Status& status, Value stacks,
                  const Location& where);

/// These take the place of the verbs `apply` and `remove` in a program that has such a status.
VerbFunction apply_with_instances, remove_with_instances;

}  // namespace cardtree::rules
