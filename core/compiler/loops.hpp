#pragma once

#include "core/compiler/linker.hpp"

namespace cardtree::compiler {

/// Warns of triggers that set themselves or each other off with nothing to stop them.
void warn_of_loops(Linker& linker);

}  // namespace cardtree::compiler
