#pragma once

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// These take the command's next answer, or let the interpreter's policy pick, or pause the
/// command.
void choose_items(const Effect& effect, Frame& frame);
/// Null if no branch is on offer.
const Branch* choose_branch(const Effect& effect, Frame& frame);

/// Once a paused command has come to its end, makes the state what it was at the choice.
void return_to_pause(Interpreter& interpreter);

/// The random policy's answer: a size, then that many of the places, all evenly. Fills `places`,
/// which holds one entry for each option, and returns the size.
Value pick_at_random(std::span<std::int32_t> places, Value min, Value max, Generator& policy);

/// Replaces the generators and the order of secret zones, but for the places of `revealed` cards.
void resample_secrets(const Program& program, State& state, std::uint64_t seed,
                      std::span<const Card> revealed);

}  // namespace cardtree::rules
