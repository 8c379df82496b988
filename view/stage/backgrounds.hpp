#pragma once

#include <span>

#include "cardtree/replay.hpp"
#include "view/stage/stage_units.hpp"

namespace cardtree::view {

/// The camera never shakes further than this, and a background reaches that far past the stage.
inline constexpr float kShakeMargin = 14;

/// Draws the background, and over it any that are fading in. `first` is the one that stands until
/// a part changes it.
void draw_backgrounds(std::span<const ActiveScene> scenes, const SpriteFrame& first,
                      DrawList& list);

/// The background that a recording's animations have left, for a stage that starts after them.
/// Null if they have not changed it.
const SpriteFrame* background_after(const Recording& recording, const Looks& looks);

}  // namespace cardtree::view
