#pragma once

#include "core/compiler/linker.hpp"

namespace cardtree::compiler {

/// Simplifies a fully linked program, now that it is known what the battle can never hold. This
/// never changes what happens or what is recorded.
void optimise(Program& program, bool has_levels);

}  // namespace cardtree::compiler
