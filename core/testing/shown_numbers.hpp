#pragma once

#include "cardtree/battle.hpp"

namespace cardtree {

struct ShownNumbers {
  /// How many uses of a number were compared.
  int compared = 0;
  Diagnostics failures{};
};

/// Gives the command to a copy of the battle, and holds the previews to the action tree: the card's
/// for a play, and every intent for the end of a turn. A preview is passed over if a roll, a draw
/// or a choice comes before its last effect.
ShownNumbers check_shown_numbers(const Battle& battle, const Command& command);

}  // namespace cardtree
