#pragma once

#include <optional>

#include "core/text/term.hpp"

namespace cardtree::text {

/// The term as a player would think of it, if that is not how it was written. It finds what no
/// pattern can, since it takes arithmetic:
///
///     random(1, 4) == 1      chance(25)
///     random(1, 6) >= 5      odds(1, 3)
///     max_hp * 3 / 10        percent(30, max_hp)
///     max_hp * 2 / 3         part(2/3, max_hp)
///     4 * hp < max_hp        hp_percent(you) < 25
///     5 + 5 * (hp < 10)      hp < 10 ? 10 : 5
///     allies.sort(A).first   allies.lowest(A)
std::optional<Term> idiom_of(const Term& term);

/// The number as a percentage, if that needs no more than one decimal.
std::optional<Term> as_percent(Fraction share);

/// A term that is a constant times something else.
struct Multiple {
  Fraction factor{1};
  Term of{};
};

/// 3/10 and `max_hp` for `3 * max_hp / 10`. The factor is 1 if the term has none.
Multiple multiple_of(const Term& term);

}  // namespace cardtree::text
