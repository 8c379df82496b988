#pragma once

#include "core/battle/match.hpp"

/// Turns the interpreter's picks into the targets that commands name, and back.
namespace cardtree::rules {

Target target_of(const State& state, Kind kind, Value pick);
/// 0 if the battle has no such.
std::uint16_t pick_of(const State& state, const Target& target);
/// The picks that these targets make, as far as each is of the kind that the card takes there.
Picks picks_of(const Match& match, Card card, std::span<const Target> targets);

/// What the card can take at `place` after the earlier picks. Throws a Fault.
std::vector<Target> target_options(Match& match, Card card, const Picks& picks, std::size_t place);

}  // namespace cardtree::rules
