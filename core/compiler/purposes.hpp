#pragma once

#include "core/rules/program.hpp"

namespace cardtree::compiler {

/// Tells each `choose` among these effects what its pick is for: the first action after it that is
/// given the pick, as in `Choice::purpose`.
void find_purposes(rules::Block& effects);

}  // namespace cardtree::compiler
