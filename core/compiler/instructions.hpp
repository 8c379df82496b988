#pragma once

#include "core/compiler/linker.hpp"

namespace cardtree::compiler {

/// Writes the instructions of a body, once no effect of the program moves any more.
void write_instructions(Program& program, Body& body, bool is_rule);

}  // namespace cardtree::compiler
