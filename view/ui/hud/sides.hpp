#pragma once

#include <optional>
#include <vector>

#include "view/ui/hud/scene.hpp"

// Who is who, as the seat that is shown sees it.
namespace cardtree::gui {

/// None if the unit has no seat.
std::optional<int> seat_of(const Encounter& encounter, UnitId unit);
int seats_on(const Encounter& encounter, Side side);
/// The seat of the other side that has the turn, or else its first. None if that side has none.
std::optional<UnitId> opponent_of(const Scene& scene);
/// The units that a seat stands for: a party's heroes, the fallen too, or else its own.
std::vector<UnitId> bodies_of(const Snapshot& shown, UnitId seat);
/// The unit must have arrived.
const std::vector<CardId>& abilities_of(const Scene& scene, UnitId unit);
inline bool is_ability(const Snapshot::Card& card) {
  return card.definition->section == Section::abilities;
}
/// The outcome on show, as the side that is shown sees it. The heroes' flight is their opponent's
/// win.
Outcome own_outcome(const Scene& scene);

}  // namespace cardtree::gui
