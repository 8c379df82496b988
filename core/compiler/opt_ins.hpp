#pragma once

#include "core/compiler/linker.hpp"

namespace cardtree::compiler {

/// Switches on the parts of the engine that only some programs use, and for which the others do not
/// pay: set costs, instances of statuses, and modifiers on `repeat` and `multiplier`. Everything
/// must have been compiled.
void link_opt_ins(Linker& linker);

}  // namespace cardtree::compiler
