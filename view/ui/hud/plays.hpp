#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/battle/play_terms.hpp"
#include "view/ui/hud/faces.hpp"

// Plays as the HUD builds them, one target at a time, and why one is refused, in the player's
// words.
namespace cardtree::gui {

/// The command that plays this copy, by its owner's commander, at these targets.
Command play_command(const Battle& battle, const Snapshot& snapshot, CardId card,
                     std::span<const Target> targets = {});
/// The play, with the first option for each target that it lacks.
Command with_any_targets(const Battle& battle, Command play);

/// "Rat 2", "Slash", or a tile's name or place.
std::string target_name(const Writer& writer, const Battle& battle, const Snapshot& shown,
                        const Target& target);
/// The name of the variable that pays one of a card's `costs`.
std::string cost_name(const Writer& writer, const rules::PlayTerms::Cost& cost);

/// What keeps the card from being played, whatever its targets; "" if nothing does. The rules' own
/// reasons are in English and name ids.
std::string obstacle_text(const FaceMaker& faces, const Battle& battle, const Snapshot& shown,
                          CardId card);
/// Why `play` cannot take this as its next target.
std::string wrong_target_text(const Writer& writer, const Battle& battle, const Snapshot& shown,
                              const Command& play, const Target& target);

/// The sizes of the standing units on a tile, added up.
int room_taken(const Snapshot& shown, TileId tile);

}  // namespace cardtree::gui
