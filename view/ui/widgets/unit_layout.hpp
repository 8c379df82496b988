#pragma once

#include <optional>
#include "view/ui/hud/layout.hpp"

namespace cardtree::gui {

/// Where the HUD puts what belongs to one unit.
struct UnitLayout {
  /// Below 1 when its side stands in several rows, or its tile is small.
  float scale = 1;
  Rect health{};
  /// The centre of its intent.
  Vec2 intent{};
  /// From its intent down to its health.
  Rect area{};
  /// The left end of its lowest badge.
  Vec2 badges{};
  /// Its first ability. The others follow downwards.
  Rect ability{};
};

UnitLayout layout_of(const view::DrawList& stage, const view::Placement& placement);
/// Where a unit or a tile is pointed at. None for a card, and for what is not on the stage.
std::optional<Rect> area_of(const view::DrawList& stage, const Target& target);

}  // namespace cardtree::gui
