#pragma once

#include "core/compiler/rule_compiler.hpp"

namespace cardtree::compiler {

/// For a status with `instances`: makes the host and holder those of the card that keeps one
/// instance. Call it before the status's variables and rules are compiled.
void begin_instances(Linker& linker, Host& host, RuleHolder& holder);

/// Adds that card to the program, and leaves the holder with nothing for the status itself.
void finish_instances(Linker& linker, const Host& host, RuleHolder& holder);

}  // namespace cardtree::compiler
