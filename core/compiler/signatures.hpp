#pragma once

#include "core/compiler/linker.hpp"

namespace cardtree::compiler {

/// Fills in an action's or value's parameters, results and verb from its definition.
void read_signature(Linker& linker, Action& action);

/// The slot of the parameter or result of this name, or 0.
Slot find_slot(const Action& action, std::string_view name);
/// Whether effects may name it. The engine alone sets the others off.
bool is_callable(const Action& action);
/// Whether rules may name it, though effects may not.
bool is_heard_only(const Action& action);

/// How `type` and `to` spell these in an action's definition.
std::string type_key(const Type& type);
std::string_view aim_key(Aim aim);
/// "a list of cards", for messages.
std::string describe(const Type& type);

}  // namespace cardtree::compiler
