#pragma once

#include "view/stage/stage_units.hpp"

// What the HUD announces: that a side's turn begins, and the card that a duellist plays. They take
// no time in the walk, and may outlast their tree.
namespace cardtree::view {

void add_announcements(Scene& scene, const BattleAppearance& appearances);
/// The latest of each kind takes the place of those before it.
void draw_announcements(const ActiveScene& active, DrawList& list);

}  // namespace cardtree::view
