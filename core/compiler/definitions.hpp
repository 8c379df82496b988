#pragma once

#include "core/compiler/rule_compiler.hpp"

namespace cardtree::compiler {

/// Links what the engine itself refers to. False if `std` lacks any of it.
bool link_built_ins(Linker& linker);

/// Compiles each definition that has been asked for, and all that those ask for in turn.
void compile_pending(Linker& linker);

}  // namespace cardtree::compiler
