#pragma once

#include "core/language/rule_compiler.hpp"

namespace cardtree::rules {

/// Links what the engine itself refers to. False if `std` lacks any of it.
bool link_landmarks(Linker& linker);

/// Compiles each definition that has been asked for, and all that those ask for in turn.
void compile_pending(Linker& linker);

}  // namespace cardtree::rules
