#pragma once

#include <span>

#include "view/stage/stage_units.hpp"

namespace cardtree::view {

/// The camera as the scenes' `camera` effects have it. It never shows what lies past the stage.
Camera camera_at(std::span<const ActiveScene> scenes, const BattleAppearance& appearances);

/// Moves the sprites, texts and placements to where the camera shows them. The HUD reads the
/// placements, so a unit's bars and its place for the mouse follow it.
void look_through(const Camera& camera, DrawList& list);

/// Swaps left and right. The background and the words stay as they read.
void mirror_stage(DrawList& list);

}  // namespace cardtree::view
