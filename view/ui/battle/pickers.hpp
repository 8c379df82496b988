#pragma once

#include <vector>

#include "view/ui/battle/captions.hpp"
#include "view/ui/battle/hud_state.hpp"

namespace cardtree::gui {

/// Cards, relics or potions of which the player may take one.
struct Offer {
  /// Not empty.
  std::vector<const Definition*> rewards{};
  /// The deck as it stands, to look through before picking.
  std::vector<Snapshot::Card> deck{};
};

/// A pile of the hero who is shown. A secret one is sorted by name; any other lies top card first.
Picker pile_picker(const Moment& moment, Captions& captions, const Definition& zone);
Picker choice_picker(const Moment& moment, Captions& captions, const Choice& choice);
Picker reward_picker(const Moment& moment, Captions& captions, const Offer& offer);
/// The offer's deck, sorted by name.
Picker deck_picker(const Moment& moment, Captions& captions, const Offer& offer);

}  // namespace cardtree::gui
