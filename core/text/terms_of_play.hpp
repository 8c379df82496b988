#pragma once

#include "core/text/expressions.hpp"
#include "core/text/scope.hpp"

/// The words for what a card asks of its player beside its `cost`.
namespace cardtree::text {

/// Binds the names of the card's `targets`, and returns the clause that asks for them, if any.
std::optional<Phrase> targets_clause(const StringTable& strings, const Json& card, Scope& scope);
/// The clauses for its `costs` and its `limit`.
std::vector<Phrase> cost_clauses(const StringTable& strings, const Json& card, const Scope& scope);
/// Amounts by variable, as in "2 Gold and 3 HP".
Phrase amounts_phrase(const StringTable& strings, const Json& amounts, const Scope& scope);

}  // namespace cardtree::text
