#pragma once

#include "view/ui/battle/layout.hpp"

namespace cardtree::gui {

/// Fills `layout.cards`, and adds a region for each card of the hand. The piles and items must be
/// laid out already, since cards fly to them.
void place_cards(BattleLayout& layout, const Moment& moment, const HudState& hud);

}  // namespace cardtree::gui
