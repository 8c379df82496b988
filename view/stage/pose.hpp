#pragma once

#include <span>

#include "view/stage/scene.hpp"

namespace cardtree::view {

/// What tweens have made of a unit.
struct Pose {
  /// Its feet, on the stage.
  Vec2 position{};
  /// How far a hop has lifted it off the ground.
  float lift = 0;
  Vec2 scale{1, 1};
  float turn = 0;
  float opacity = 1;
};

/// 1 for those who face right, and -1 for those who face left.
constexpr float facing(UnitId unit) { return unit.side == Side::hero ? 1 : -1; }

/// Plays the unit's gestures over a pose. Each starts from what those of the enclosing actions have
/// made, and goes back to that.
Pose posed(Pose pose, const Script& script, const Placement& own,
           std::span<const Placement> everyone, Millis time);

}  // namespace cardtree::view
