#include "view/stage/tweens.hpp"

#include <algorithm>

namespace cardtree::view {

UnitTransform apply_tweens(UnitTransform transform, const UnitTimeline& timeline,
                           const Placement& own, std::span<const Placement> everyone, Millis time) {
  for (const TweenGroup& group : timeline.tween_groups) {
    if (time >= group.release + kSettleMs) {
      continue;
    }
    const UnitTransform base = transform;
    for (const EffectInstance& tween : group.tweens) {
      if (time >= tween.start) {
        const auto target = std::ranges::find_if(
            everyone, [&](const Placement& other) { return other.unit == tween.target; });
        TweenContext context{.time = tween.time_at(time),
                             .own = own,
                             .target = target == everyone.end() ? nullptr : &*target,
                             .base = base,
                             .transform = transform};
        tween.effect->apply(context);
      }
    }
    transform.ease_back(base, ease(Ease::in_out, progress_of(time - group.release, kSettleMs)));
  }
  return transform;
}

}  // namespace cardtree::view
