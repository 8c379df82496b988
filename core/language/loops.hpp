#pragma once

#include "core/language/linker.hpp"

namespace cardtree::rules {

/// Warns of triggers that set themselves or each other off with nothing to stop them.
void warn_of_loops(Linker& linker);

}  // namespace cardtree::rules
