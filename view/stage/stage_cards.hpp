#pragma once

#include <span>

#include "view/stage/stage_units.hpp"
#include "view/theme/theme.hpp"

// Part effects that are `on` a card. Only the HUD knows where a card's zone is, so the stage gives
// a pose, and the HUD lays that over the card's own place.
namespace cardtree::view {

/// A card as effects see it: a unit whose middle is at (0, 0).
PlacedUnit card_as_unit();

/// The card's pose in the list. It is added if it has none.
CardPose& pose_of(CardId card, DrawList& list);

/// Applies the tweens that are on cards.
void pose_cards(std::span<const ActiveScene> scenes, const Snapshot& shown, const Roles& roles,
                const StageOptions& options, DrawList& list);

}  // namespace cardtree::view
