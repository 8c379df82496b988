#pragma once

#include "core/compiler/linker.hpp"

namespace cardtree::compiler {

/// Simplifies a fully linked program, now that it is known what the battle can never hold. This
/// never changes what happens or what is recorded.
void optimise(Program& program, bool has_levels);

/// Works out an arithmetic operation whose operands are constants. One that faults is left to fault
/// when it runs.
void fold_arithmetic(Expr& expr);

}  // namespace cardtree::compiler
