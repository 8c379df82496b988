#pragma once

#include "view/ui/battle/layout.hpp"

namespace cardtree::gui {

/// Where the HUD puts what belongs to one unit.
struct UnitFrame {
  /// Below 1 when its side stands in tiers.
  float scale = 1;
  Rect health{};
  /// The centre of its intent.
  Vec2 intent{};
  /// From its intent down to its health.
  Rect area{};
};

UnitFrame frame_of(const view::DrawList& stage, const view::Placement& placement);

/// Adds a region for each standing unit, and for each of its statuses.
void place_units(BattleLayout& layout, const Moment& moment);

}  // namespace cardtree::gui
