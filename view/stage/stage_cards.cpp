#include "view/stage/stage_cards.hpp"

#include <algorithm>

namespace cardtree::view {
namespace {

/// A card that was faded out on its way to a pile must not come back into sight there.
bool rests_in_sight(const Snapshot::Card* card, const Roles& roles) {
  return card != nullptr && (card->zone == roles.hand || card->zone == roles.in_play);
}

void apply_card_tweens(const TweenGroup& group, const ActiveScene& active, bool fades_back,
                       UnitTransform& transform) {
  const std::vector<Placement> everyone = active.scene->placements(active.time);
  const Placement own;
  const UnitTransform base = transform;
  for (const EffectInstance& tween : group.tweens) {
    if (active.time >= tween.start) {
      const auto target = std::ranges::find_if(
          everyone, [&](const Placement& other) { return other.unit == tween.target; });
      TweenContext context{.time = tween.time_at(active.time),
                           .own = own,
                           .target = target == everyone.end() ? nullptr : &*target,
                           .base = base,
                           .transform = transform,
                           .card_centre = tween.card_centre};
      tween.effect->apply(context);
    }
  }
  const float opacity = transform.opacity;
  transform.ease_back(base,
                      ease(Ease::in_out, progress_of(active.time - group.release, kSettleMs)));
  transform.opacity = fades_back ? transform.opacity : opacity;
}

/// The card cuts from one place to the other, so that it can still be read.
UnitTransform without_travel(const UnitTransform& transform) {
  UnitTransform still{.opacity = transform.opacity, .tint = transform.tint};
  if (transform.away > 0.5F) {
    still.position = transform.position * (1 / transform.away);
    still.away = 1;
  }
  return still;
}

}  // namespace

PlacedUnit card_as_unit() {
  return {.placement = {.bounds = Rect::around({}, kCardSize)},
          .transform = {.position = {0, kCardSize.y / 2}},
          .body = kCardSize};
}

CardPose& pose_of(CardId card, DrawList& list) {
  const auto found = std::ranges::find(list.cards, card, &CardPose::card);
  return found != list.cards.end() ? *found : list.cards.emplace_back(CardPose{.card = card});
}

void pose_cards(std::span<const ActiveScene> scenes, const Snapshot& shown, const Roles& roles,
                const StageOptions& options, DrawList& list) {
  std::map<CardId, UnitTransform> transforms;
  for (const ActiveScene& active : scenes) {
    for (const auto& [card, groups] : active.scene->card_groups) {
      for (const TweenGroup& group : groups) {
        const auto has_begun = [&](const EffectInstance& each) {
          return each.start <= active.time;
        };
        if (active.time < group.release + kSettleMs &&
            std::ranges::any_of(group.tweens, has_begun)) {
          apply_card_tweens(group, active, rests_in_sight(shown.card(card), roles),
                            transforms[card]);
        }
      }
    }
  }
  for (const auto& [card, moved] : transforms) {
    const UnitTransform transform = options.reduced_motion ? without_travel(moved) : moved;
    CardPose& pose = pose_of(card, list);
    pose.away = transform.away;
    pose.position = transform.position - Vec2{0, transform.lift};
    pose.scale = transform.scale.x;
    pose.turn = transform.turn;
    pose.opacity = std::clamp(transform.opacity, 0.0F, 1.0F);
    pose.tint = transform.tint;
  }
}

}  // namespace cardtree::view
