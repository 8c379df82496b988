#pragma once

#include "core/rules/machine.hpp"

namespace cardtree::rules {

/// Empties the state, and puts the battle's units and their cards in it.
void populate(Machine& machine, std::uint64_t seed);
/// Lays out the cards that the units' `piles` name.
void lay_out_piles(Machine& machine);

/// Adds a unit with its statuses, variables and cards. `hp` is 0 for its definition's own.
Unit spawn_unit(Machine& machine, Value def, Value side, Value place, Value hp,
                const Location& where);
/// Gives a new card its level and its variables' first values.
void start_card(Machine& machine, Card card, Value level);

}  // namespace cardtree::rules
