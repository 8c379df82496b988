#pragma once

#include <vector>

#include "cardtree/snapshot.hpp"
#include "view/assets/draw_list.hpp"
#include "view/looks/battle_appearance.hpp"

namespace cardtree::view {

/// Where each unit stands at rest: heroes first, each row from the front. No two slots overlap, and
/// all lie on the stage. In a short row, the dead keep their places. A long row shrinks, and then
/// folds into tiers.
std::vector<Placement> lay_out(const Snapshot& snapshot, const BattleAppearance& appearances);

}  // namespace cardtree::view
