#pragma once

#include <span>

#include "view/stage/stage_units.hpp"

namespace cardtree::view {

/// The camera never shakes further than this, and a background reaches that far past the stage.
inline constexpr float kShakeMargin = 14;

/// Draws the background, and over it any that are fading in. `first` is the one that stands until
/// a part changes it.
void draw_backgrounds(std::span<const ActiveScene> scenes, const SpriteFrame& first,
                      DrawList& list);

/// Enlarges the backgrounds about their foot, until their ground reaches behind all the tiles.
void raise_ground(DrawList& list);

}  // namespace cardtree::view
