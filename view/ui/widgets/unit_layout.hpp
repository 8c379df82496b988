#pragma once

#include "view/ui/hud/layout.hpp"

namespace cardtree::gui {

/// Where the HUD puts what belongs to one unit.
struct UnitLayout {
  /// Below 1 when its side is so crowded that it stands in several rows.
  float scale = 1;
  Rect health{};
  /// The centre of its intent.
  Vec2 intent{};
  /// From its intent down to its health.
  Rect area{};
};

UnitLayout layout_of(const view::DrawList& stage, const view::Placement& placement);

}  // namespace cardtree::gui
