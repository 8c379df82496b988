#include "view/assets/draw_list.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>

namespace cardtree::view {

Sprite sized_sprite(const SpriteFrame* frame, Vec2 position, float size, Color tint) {
  assert(frame != nullptr);
  const float scale = size / std::max(frame->size().x, frame->size().y);
  return {.frame = frame,
          .position = position,
          .anchor = frame->pivot.value_or(Vec2{0.5F, 0.5F}),
          .scale = {scale, scale},
          .tint = tint};
}

std::array<Corner, 4> corners(const Sprite& sprite) {
  const SpriteFrame& frame = *sprite.frame;
  const float radians = sprite.turn * std::numbers::pi_v<float> / 180;
  const float sine = std::sin(radians);
  const float cosine = std::cos(radians);
  const Vec2 scale =
      Vec2{sprite.flip ? -sprite.scale.x : sprite.scale.x, sprite.scale.y} * frame.unit;
  const Vec2 anchor{sprite.anchor.x * static_cast<float>(frame.width),
                    sprite.anchor.y * static_cast<float>(frame.height)};
  const PixelRect& area = frame.area;

  const auto corner = [&](int u, int v) {
    const float x = (static_cast<float>(frame.trim_x + u) - anchor.x) * scale.x;
    const float y = (static_cast<float>(frame.trim_y + v) - anchor.y) * scale.y;
    return Corner{.position = sprite.position + Vec2{x * cosine - y * sine, x * sine + y * cosine},
                  .texel = {static_cast<float>(area.x + (frame.rotated ? area.h - v : u)),
                            static_cast<float>(area.y + (frame.rotated ? u : v))}};
  };
  return {corner(0, 0), corner(area.w, 0), corner(area.w, area.h), corner(0, area.h)};
}

const Placement* DrawList::placement(UnitId unit) const {
  const auto found = std::ranges::find(units, unit, &Placement::unit);
  return found == units.end() ? nullptr : &*found;
}

const TilePlacement* DrawList::placement(TileId tile) const {
  const auto found =
      std::ranges::find(tiles, tile, [](const TilePlacement& each) { return each.tile->id; });
  return found == tiles.end() ? nullptr : &*found;
}

}  // namespace cardtree::view
