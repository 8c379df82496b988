#pragma once

#include <span>

#include "view/stage/scene.hpp"

namespace cardtree::view {

/// Applies a unit's tweens to a transform. The tweens of an action start from what those of the
/// enclosing actions have made, and ease back to that when the action ends.
UnitTransform apply_tweens(UnitTransform transform, const UnitTimeline& timeline,
                           const Placement& own, std::span<const Placement> everyone, Millis time);

/// Makes a unit that dies during its own action fall where it stands, instead of going home.
void stop_when_fallen(UnitTimeline& timeline, UnitId unit, const QueuedTree& queued);

}  // namespace cardtree::view
