#pragma once

#include "core/rules/changes.hpp"

namespace cardtree::rules {

void shuffle_pile(Interpreter& interpreter, Unit owner, Value zone);

/// Reshuffles if it must. False if there is no card to draw.
bool ready_draw_pile(const Frame& caller, Unit source, Unit owner);

/// The fast path of `draw`, for when no rule hears of its cards or of a reshuffle: moves as many
/// cards at a time as it can. Returns how many it drew.
template <Mode InMode>
Value draw_in_bulk(const Frame& caller, const Action& draw, Unit source, Unit owner, Value amount);

}  // namespace cardtree::rules
