#include "view/stage/backgrounds.hpp"

#include <algorithm>
#include <vector>

namespace cardtree::view {
namespace {

Sprite background_sprite(const SpriteFrame& frame, float opacity) {
  const float scale = std::max((kStageWidth + 2 * kShakeMargin) / frame.size().x,
                               (kStageHeight + 2 * kShakeMargin) / frame.size().y);
  // It is scaled about the ground line, so the ground stays under the units' feet.
  constexpr float kGround = kGroundLine / kStageHeight;
  return {.frame = &frame,
          .position = {kStageWidth / 2, kGroundLine},
          .anchor = {0.5F, kGround},
          .scale = {scale, scale},
          .opacity = opacity,
          .layer = Layer::background};
}

bool changes_background(const Animation* animation) {
  return std::ranges::any_of(animation->variants, [](const Variant& variant) {
    return std::ranges::any_of(variant.parts, [](const Part& part) {
      return std::ranges::any_of(part.look.effects, &PartEffect::takes<BackgroundContext>);
    });
  });
}

}  // namespace

void draw_backgrounds(std::span<const ActiveScene> scenes, const SpriteFrame& first,
                      DrawList& list) {
  const SpriteFrame* before = scenes.front().scene->queued->background_before;
  std::vector<Sprite> shown{background_sprite(before != nullptr ? *before : first, 1)};
  for (const ActiveScene& active : scenes) {
    for (const BackgroundChange& change : active.scene->queued->backgrounds) {
      const Millis elapsed = active.time - change.start;
      if (elapsed >= change.ms) {
        shown = {background_sprite(*change.frame, 1)};
      } else if (elapsed >= 0) {
        shown.push_back(
            background_sprite(*change.frame, ease(change.curve, progress_of(elapsed, change.ms))));
      }
    }
  }
  list.sprites.insert(list.sprites.end(), shown.begin(), shown.end());
}

const SpriteFrame* background_after(const Recording& recording, const Looks& looks) {
  if (std::ranges::none_of(looks.catalog().animations(), changes_background)) {
    return nullptr;
  }
  Battle battle = recording.opening().battle;
  Playback playback{looks, battle.encounter(), recording.opening().before};
  playback.push(recording.opening().tree);
  for (const Replay::Step& step : recording.steps()) {
    if (step.command) {
      playback.push(*battle.apply(*step.command));
    }
  }
  return playback.trees().back().background_after();
}

}  // namespace cardtree::view
