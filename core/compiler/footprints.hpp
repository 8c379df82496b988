#pragma once

#include "core/compiler/linker.hpp"

/// What expressions and rules may read of the state, and what effects may change. Both are
/// overstated when in doubt, so two footprints that do not meet are sure to be independent.
namespace cardtree::compiler {

/// A set of parts of the state.
using Footprint = Mask;

Footprint footprint_of_slot(Slot unit_slot);
/// Which cards lie in the zones where a relic's rules are active.
inline constexpr Footprint kRelicPlaces = bit(63);
inline Mask relic_zones(const Program& program) {
  return bit(program.built_ins.relics) | bit(program.built_ins.in_play);
}

/// What the modifiers on an action or a value read.
Footprint reads_of_modifiers(const Program& program, const Action& action);

/// Whether it holds only statuses, relics, and which units stand. Drawing a card, gaining block
/// or taking damage changes none of these by itself.
bool is_steady(const Program& program, Footprint footprint);
/// The same for what an expression reads.
bool is_steady(const Program& program, const Expr& expr);

/// Sets `Body::needs_freezing` for each `fixed` card and move.
void find_needless_freezes(Program& program);

}  // namespace cardtree::compiler
