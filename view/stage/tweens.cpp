#include "view/stage/tweens.hpp"
#include "view/animation/tree_facts.hpp"

#include <algorithm>
#include <cmath>

namespace cardtree::view {
namespace {

/// Drops a fallen unit to the ground. Later it fades out there, and in again at `base`.
UnitTransform lay_down(UnitTransform fallen, const UnitTransform& base, Millis since_fall,
                       Millis since_release) {
  fallen.lift = mix(fallen.lift, base.lift, ease(Ease::in, progress_of(since_fall, kSettleMs)));
  UnitTransform transform = since_release < 0 ? fallen : base;
  transform.opacity *= progress_of(std::abs(since_release), kSettleMs);
  return transform;
}

/// When a dead unit leaves the spot where it fell. Most have vanished by then. One that lies stays
/// there until it is revived or the command is over, and for good if the battle is.
Millis end_of_lying(const UnitTimeline::PresenceChange& death, Millis revival,
                    const QueuedTree& queued) {
  Millis end = death.at + kLyingMs + kVanishMs + kSettleMs;
  if (death.lies) {
    const bool is_over = queued.after.outcome != Outcome::ongoing;
    end = is_over ? kForever : std::max(end, queued.timeline.length());
  }
  return std::min(end, revival + kSettleMs);
}

}  // namespace

UnitTransform apply_tweens(UnitTransform transform, const UnitTimeline& timeline,
                           const Placement& own, std::span<const Placement> everyone, Millis time) {
  for (const TweenGroup& group : timeline.tween_groups) {
    if (time >= group.release + kSettleMs) {
      continue;
    }
    const UnitTransform base = transform;
    const Millis until = std::min(time, group.fell_at.value_or(time));
    for (const EffectInstance& tween : group.tweens) {
      if (until >= tween.start) {
        const auto target = std::ranges::find_if(
            everyone, [&](const Placement& other) { return other.unit == tween.target; });
        TweenContext context{.time = tween.time_at(until),
                             .own = own,
                             .target = target == everyone.end() ? nullptr : &*target,
                             .base = base,
                             .transform = transform};
        tween.effect->apply(context);
      }
    }
    if (group.fell_at && time >= *group.fell_at) {
      // A scene that is long over is drawn at `kForever`, which must not count as the release.
      const Millis since_release = group.release == kForever ? -kForever : time - group.release;
      transform = lay_down(transform, base, time - *group.fell_at, since_release);
      continue;
    }
    transform.ease_back(base, ease(Ease::in_out, progress_of(time - group.release, kSettleMs)));
  }
  return transform;
}

void stop_when_fallen(UnitTimeline& timeline, UnitId unit, const QueuedTree& queued) {
  const auto& presence = timeline.presence;
  for (std::size_t index = 1; index < presence.size(); ++index) {
    if (presence[index].presence != UnitTimeline::Presence::dead) {
      continue;
    }
    const Millis death = presence[index].at;
    const Millis revival = index + 1 < presence.size() ? presence[index + 1].at : kForever;
    for (TweenGroup& group : timeline.tween_groups) {
      const Node& action = queued.tree.nodes[group.node];
      const bool is_acting = holds_effects(action) && action.source == unit &&
                             group.tweens.front().start < death && death < group.release;
      // A unit that is back on its feet before its last move finishes the action as usual.
      if (is_acting && !group.fell_at && revival > group.tweens.back().start) {
        group.fell_at = death;
        group.release = end_of_lying(presence[index], revival, queued);
      }
    }
    std::erase_if(timeline.flips, [&](const UnitTimeline::Interval& flip) {
      return death <= flip.start && flip.start < revival;
    });
  }
}

}  // namespace cardtree::view
