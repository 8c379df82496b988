#pragma once

#include "core/compiler/expressions.hpp"

/// A party's seat holds the piles and resources, and its heroes have the bodies. These send each
/// read and action to the right one. In a battle with no party they return `unit` as it is.
namespace cardtree::compiler {

/// For piles and resources: the party's seat in place of any of its heroes.
const Expr* at_party_seat(Scope& scope, const Expr* unit);
/// For HP, block and statuses: the front hero in place of the party's seat.
const Expr* at_party_body(Scope& scope, const Expr* unit);
/// Whichever of the two a unit's variable calls for, if either.
const Expr* holder_in_party(Scope& scope, Value variable, const Expr* unit);

/// Adds the seat of a battle or run that has the key `party`, as its first hero.
void compile_party_seat(Linker& linker, const Json& party);

}  // namespace cardtree::compiler
