#pragma once

#include <vector>

#include "cardtree/snapshot.hpp"
#include "view/assets/draw_list.hpp"
#include "view/looks/troupe.hpp"

namespace cardtree::view {

/// Where each unit stands at rest: heroes first, each row from the front. No two slots overlap, and
/// all lie on the stage. The dead keep their places in a short row. A long row shrinks, and then
/// folds into tiers.
std::vector<Placement> lay_out(const Snapshot& snapshot, const Troupe& troupe);

}  // namespace cardtree::view
