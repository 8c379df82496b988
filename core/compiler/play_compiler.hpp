#pragma once

#include "core/compiler/scope.hpp"

/// What a card asks of whoever plays it, beside its `cost` and its `target`.
namespace cardtree::compiler {

/// Reads `targets`. Each gets a variable of the card, which the host then knows by its bare name.
void compile_targets(Linker& linker, Host& host, const Json& body, CardDef& card);
/// Reads `costs`, `limit` and `per`, and whether the card is an ability.
void compile_terms(Linker& linker, const Host& host, const Json& body, CardDef& card);

}  // namespace cardtree::compiler
