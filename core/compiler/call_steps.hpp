#pragma once

#include "core/compiler/linker.hpp"

/// Picks the fast path for a call of a verb.
namespace cardtree::compiler {

/// Whether it is a `move_card` to the top of a named zone with no limit, for each card's own owner.
bool is_plain_move(const Program& program, const Call& call);

/// The constant that an argument is sure to be, when the unit in the slot `target` is the call's.
std::optional<Value> known_value(const Call& call, const Expr& argument, Slot target);

/// Fills in the instruction for a call with one target and no list of cards. False if it has no
/// fast path.
bool pick_verb_steps(const Program& program, const Call& call, Instruction& instruction);
/// The same for a call with a list of cards.
bool pick_move_steps(const Program& program, const Call& call, Instruction& instruction);
/// The same for a call of a pack's action that `steps::kReset` can stand for.
bool pick_reset_steps(const Program& program, const Call& call, Instruction& instruction);

}  // namespace cardtree::compiler
