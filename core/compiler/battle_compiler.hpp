#pragma once

#include "core/compiler/linker.hpp"

namespace cardtree::compiler {

/// Compiles a battle's keys, those of `overrides` first, into the program's set-up.
void compile_battle(Linker& linker, const Definition* battle, const Json& overrides);

}  // namespace cardtree::compiler
