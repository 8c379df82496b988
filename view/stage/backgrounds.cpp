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

void raise_ground(DrawList& list) {
  // Where a background's ground begins.
  constexpr float kHorizon = kGroundLine - 48;
  constexpr Vec2 kFoot{kStageWidth / 2, kStageHeight};
  float top = kHorizon;
  for (const TilePlacement& tile : list.tiles) {
    top = std::min(top, tile.ground.y);
  }
  const float zoom = (kFoot.y - top) / (kFoot.y - kHorizon);
  for (Sprite& sprite : list.sprites) {
    if (sprite.layer == Layer::background) {
      sprite.position = kFoot + (sprite.position - kFoot) * zoom;
      sprite.scale = sprite.scale * zoom;
    }
  }
}

}  // namespace cardtree::view
