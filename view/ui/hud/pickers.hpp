#pragma once

#include <span>
#include <string>
#include <vector>

#include "view/ui/hud/hud_cache.hpp"
#include "view/ui/hud/hud_state.hpp"

namespace cardtree::gui {

/// Cards, relics or potions of which the player may take one.
struct Offer {
  /// Not empty.
  std::vector<const Definition*> rewards{};
  /// The deck as it stands, to look through before picking.
  std::vector<Snapshot::Card> deck{};
};

/// A unit's pile. A secret one is sorted by name; any other is shown top card
/// first.
Picker pile_picker(const Scene& scene, HudCache& cache, const Definition& zone, UnitId owner);
/// In a battle a card has its live numbers, and between battles its upgrade.
CardFace option_face(const Scene& scene, HudCache& cache, const Choice& choice,
                     const Choice::Option& option);
Picker choice_picker(const Scene& scene, HudCache& cache, const Choice& choice);
/// The cards among which a play's next target is picked.
Picker target_picker(const Scene& scene, HudCache& cache, const Command& play,
                     const std::string& prompt);

Picker reward_picker(const Scene& scene, HudCache& cache, const Offer& offer);
/// Sorted by name.
Picker deck_picker(const Scene& scene, HudCache& cache, std::span<const Snapshot::Card> deck);

}  // namespace cardtree::gui
