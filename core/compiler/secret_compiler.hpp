#pragma once

#include "core/compiler/linker.hpp"

namespace cardtree::compiler {

/// The audience that a `visible_to` word names; none for anything else.
std::optional<Audience> parse_audience(const Json& word);

/// Reads the `visible_to` and `sees` of all that is linked, and of the encounter's own `setups`.
/// Call it once nothing is pending. It compiles whatever those keys name.
void compile_secrets(Linker& linker, std::span<const Json* const> setups);

/// Makes each verb that moves a card end that card's reveal. Call it once the hooks are sorted.
void hook_reveals(Program& program);

}  // namespace cardtree::compiler
