#pragma once

#include "core/compiler/unit_compiler.hpp"

namespace cardtree::compiler {

/// Compiles a battle that is played on its own: its heroes, its enemies and its rules. `battle` may
/// be null; `overrides` must outlive the program.
void compile_battle(Linker& linker, const Definition* battle, const Json& overrides);
/// The heroes who play a battle that names none: those of its pack's first run. Null if it has
/// none.
const Json* party_for(const Content& content, const Definition& battle);
/// Compiles the `heroes` of a battle or a run, with its `adjust`.
void compile_party(Linker& linker, Layers keys);

/// Compiles a battle that a run can fight, into its place in `Program::battles`.
void compile_battle_of_run(Linker& linker, const Definition& battle);
/// The same for a battle that is no more than a list of enemies, or one. Returns its place.
Value compile_unnamed_battle(Linker& linker, const Json& enemies);

/// Reads what the rest of a battle or run depends on: whether it has a party, and its settings.
void begin_root(Linker& linker, Layers keys);

}  // namespace cardtree::compiler
