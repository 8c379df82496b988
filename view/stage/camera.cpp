#include "view/stage/camera.hpp"

namespace cardtree::view {

Camera camera_at(std::span<const ActiveScene> scenes, const BattleAppearance& appearances) {
  Camera camera;
  for (const ActiveScene& active : scenes) {
    for (const TweenGroup& group : active.scene->camera_groups) {
      if (active.time >= group.release + kSettleMs) {
        continue;
      }
      const Camera base = camera;
      for (const EffectInstance& tween : group.tweens) {
        if (active.time < tween.start) {
          continue;
        }
        // It aims at where the unit will be, and so does not follow each recoil on the way.
        const auto unit = unit_in({active.scene, tween.start + tween.ms}, tween.unit, appearances);
        CameraContext context{
            .time = tween.time_at(active.time), .unit = unit ? &*unit : nullptr, .camera = camera};
        tween.effect->apply(context);
      }
      camera = mix(camera, base,
                   ease(Ease::in_out, progress_of(active.time - group.release, kSettleMs)));
    }
  }
  return camera.within_stage();
}

void look_through(const Camera& camera, DrawList& list) {
  if (camera.zoom == 1) {
    return;
  }
  const auto move_point = [&](Vec2& point) { point = point * camera.zoom + camera.offset; };
  const auto move_rect = [&](Rect& rect) {
    rect = Rect::around(rect.centre() * camera.zoom + camera.offset, rect.size() * camera.zoom);
  };
  for (Sprite& sprite : list.sprites) {
    move_point(sprite.position);
    sprite.scale = sprite.scale * camera.zoom;
  }
  for (FloatingText& text : list.texts) {
    move_point(text.position);
    text.size *= camera.zoom;
  }
  for (Placement& unit : list.units) {
    move_point(unit.home);
    move_point(unit.position);
    move_rect(unit.bounds);
    move_rect(unit.slot);
  }
  for (TilePlacement& tile : list.tiles) {
    move_rect(tile.cell);
    move_rect(tile.ground);
  }
}

void mirror_stage(DrawList& list) {
  const auto flip_point = [](Vec2& point) { point.x = kStageWidth - point.x; };
  const auto flip_rect = [](Rect& rect) { rect.x = kStageWidth - rect.right(); };
  for (Sprite& sprite : list.sprites) {
    if (sprite.layer != Layer::background) {
      flip_point(sprite.position);
      sprite.flip = !sprite.flip;
      sprite.turn = -sprite.turn;
    }
  }
  for (FloatingText& text : list.texts) {
    flip_point(text.position);
  }
  for (Placement& unit : list.units) {
    flip_point(unit.home);
    flip_point(unit.position);
    flip_rect(unit.bounds);
    flip_rect(unit.slot);
  }
  for (TilePlacement& tile : list.tiles) {
    flip_rect(tile.cell);
    flip_rect(tile.ground);
  }
  for (CardPose& pose : list.cards) {
    pose.position.x = kStageWidth * pose.away - pose.position.x;
  }
  list.camera.x = -list.camera.x;
  list.mirrored = true;
}

}  // namespace cardtree::view
