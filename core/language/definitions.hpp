#pragma once

#include "core/language/rule_compiler.hpp"

namespace cardtree::rules {

/// Links what the engine itself refers to. False if `std` lacks any of it.
bool link_landmarks(Linker& linker);

/// Compiles each definition that has been asked for, and all that those ask for in turn.
void compile_pending(Linker& linker);

/// A hero or enemy: its definition's keys, or a battle's entry, or the entry's over the
/// definition's.
UnitDef compile_unit(Linker& linker, const Definition* definition, const Json* entry,
                     std::string key);

/// Compiles a battle's keys, those of `overrides` first, into the program's set-up.
void compile_battle(Linker& linker, const Definition* battle, const Json& overrides);

}  // namespace cardtree::rules
