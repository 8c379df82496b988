#pragma once

#include <span>

#include "view/screens/battle/captions.hpp"
#include "view/screens/battle/hud_state.hpp"

namespace cardtree::gui {

/// A pile of the hero who is shown. A secret one is sorted by name; any other lies top card first.
Picker pile_picker(const Moment& moment, Captions& captions, const Definition& zone);
Picker choice_picker(const Moment& moment, Captions& captions, const Choice& choice);
/// One of these cards, relics or potions, or none.
Picker reward_picker(const Moment& moment, Captions& captions,
                     std::span<const Definition* const> offers);

}  // namespace cardtree::gui
