#include "view/stage/pose.hpp"

#include <algorithm>

namespace cardtree::view {
namespace {

Vec2 goal_of(const Showing& tween, Effect::Move::Goal goal, const Placement& own,
             std::span<const Placement> everyone) {
  /// Bodies overlap a little, so that a blow looks as if it lands.
  constexpr float kReach = 0.9F;
  if (goal == Effect::Move::Goal::centre) {
    return {kStageWidth / 2, kGroundLine};
  }
  const auto target = std::ranges::find_if(
      everyone, [&](const Placement& other) { return other.unit == tween.target; });
  if (goal == Effect::Move::Goal::home || target == everyone.end()) {
    return own.home;
  }
  return target->home - Vec2{facing(own.unit) * kReach * (target->bounds.w + own.bounds.w) / 2, 0};
}

void apply_tween(Pose& pose, const Pose& base, const Showing& tween, const Placement& own,
                 std::span<const Placement> everyone, Millis time) {
  const Effect& effect = *tween.effect;
  const float share = share_of(time - tween.start, tween.ms);
  const float eased = ease(effect.curve, share);
  if (const auto* move = effect.as<Effect::Move>()) {
    const Vec2 goal = move->to ? goal_of(tween, *move->to, own, everyone) : pose.position;
    const Vec2 by = Vec2{move->by.x * facing(own.unit), move->by.y} * own.scale;
    pose.position = mix(pose.position, goal + by, eased);
    pose.lift += move->arc * 4 * share * (1 - share);
  } else if (const auto* scale = effect.as<Effect::Scale>()) {
    pose.scale = mix(pose.scale, {base.scale.x * scale->to.x, base.scale.y * scale->to.y}, eased);
  } else if (const auto* turn = effect.as<Effect::Turn>()) {
    pose.turn = mix(pose.turn, base.turn + turn->to, eased);
  } else if (const auto* fade = effect.as<Effect::Fade>()) {
    pose.opacity = mix(pose.opacity, base.opacity * fade->to, eased);
  }
}

}  // namespace

Pose posed(Pose pose, const Script& script, const Placement& own,
           std::span<const Placement> everyone, Millis time) {
  for (const Gesture& gesture : script.gestures) {
    if (time >= gesture.release + kSettleMs) {
      continue;
    }
    const Pose base = pose;
    for (const Showing& tween : gesture.tweens) {
      if (time >= tween.start) {
        apply_tween(pose, base, tween, own, everyone, time);
      }
    }
    const float back = ease(Ease::in_out, share_of(time - gesture.release, kSettleMs));
    pose.position = mix(pose.position, base.position, back);
    pose.scale = mix(pose.scale, base.scale, back);
    pose.turn = mix(pose.turn, base.turn, back);
    pose.opacity = mix(pose.opacity, base.opacity, back);
  }
  return pose;
}

}  // namespace cardtree::view
