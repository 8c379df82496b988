#pragma once

#include "core/compiler/expressions.hpp"

namespace cardtree::compiler {

/// The `vars` of a `summon`, as a list in which each variable's index is followed by its value.
/// `summoned` is the effect's first parameter.
const Expr* compile_summoned_vars(Scope& scope, const Json& vars, const Json& summoned);
/// Gives those lists the indexes of units' own variables, once every unit is compiled.
void resolve_summoned_vars(Linker& linker);

}  // namespace cardtree::compiler
