#pragma once

#include "core/rules/interpreter.hpp"

/// The picks of a card that has `targets`. Each is a unit, a card or a tile, and the card keeps
/// them in variables of its own.
namespace cardtree::rules {

/// In the order of `CardDef::targets`; 0 where nothing is picked.
using Picks = std::array<std::uint16_t, kMaxTargets>;

/// What can be picked at `place` after the earlier picks, such that the later ones can be made too.
List options_for(Interpreter& interpreter, Card card, Picks picks, std::size_t place);
/// Keeps each of `wanted` that is still an option, and picks the others evenly. All 0 if the card
/// has no complete set.
Picks complete_at_random(Interpreter& interpreter, Card card, const Picks& wanted, Generator& dice);

/// Puts the picks in the card's variables, and returns its target.
Unit aim_card(Interpreter& interpreter, Card card, const Picks& picks);
/// The same for an effect that plays or casts the card. It keeps `wanted` as the first unit if it
/// may, and with `again` the card's earlier picks too.
Unit aim_card_for_effect(Interpreter& interpreter, Card card, Unit wanted, bool again);

/// The place of the first pick that is a unit, which is the card's `target`; else `kMaxTargets`.
std::size_t place_of_target(const CardDef& def);

}  // namespace cardtree::rules
