#pragma once

#include "core/compiler/linker.hpp"

/// The optimiser's work on expressions.
namespace cardtree::compiler {

/// Whether leaving it out changes nothing.
bool is_inert(const Expr* expr);

/// Works out an arithmetic operation whose operands are constants. One that faults is left to fault
/// when it runs.
void fold_arithmetic(Expr& expr);

/// Makes an expression as few operations as it can. Its operands must have been folded.
void fold(const Program& program, Expr& expr, bool has_levels);

}  // namespace cardtree::compiler
