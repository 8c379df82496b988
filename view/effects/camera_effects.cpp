// Effects on the whole picture.
#include <algorithm>
#include <cmath>
#include <optional>

#include "view/assets/placeholders.hpp"
#include "view/effects/effect_table.hpp"

namespace cardtree::view {
namespace {

float read_shake(EffectReader& reader) { return reader.number("strength", 6, 0, 100); }

void apply_shake(const float& strength, DrawContext& context) {
  // The picture goes on trembling through a hit-stop.
  const float seconds = static_cast<float>(context.time.elapsed + context.lag) / 1000;
  const float reach = strength * (1 - context.time.progress());
  const float phase = context.random(0, 6);
  const Vec2 direction{std::sin(seconds * 85 + phase), 0.6F * std::cos(seconds * 67 + phase)};
  context.list.camera = context.list.camera + direction * reach;
}

struct CameraParams {
  std::optional<float> zoom{};
  AttachPoint point{};
};

CameraParams read_camera(EffectReader& reader) {
  return {.zoom = reader.has("zoom") ? std::optional{reader.number("zoom", 1, 1, 4)} : std::nullopt,
          .point = reader.attach_point()};
}

void apply_camera(const CameraParams& params, CameraContext& context) {
  // A pan needs some zoom, or the stage's edges would leave it no room.
  constexpr float kZoomForPan = 1.25F;
  // The middle of what the hand leaves free.
  constexpr Vec2 kMiddle{kStageWidth / 2, 320};
  const float zoom = params.zoom.value_or(std::max(context.camera.zoom, kZoomForPan));
  const Vec2 focus = context.unit != nullptr ? context.unit->position_of(params.point) : kMiddle;
  const Camera goal = Camera{kMiddle - focus * zoom, zoom}.within_stage();
  context.camera = mix(context.camera, goal, context.time.eased());
}

struct ScreenFlashParams {
  Color color{};
  Millis rise = 0;
};

ScreenFlashParams read_screen_flash(EffectReader& reader) {
  return {.color = reader.color(), .rise = reader.whole("rise", 0, 0, kMaxMs)};
}

void draw_screen_flash(const ScreenFlashParams& flash, DrawContext& context) {
  // Large enough to cover the margins of a window of any shape.
  constexpr float kSize = 8 * kStageWidth;
  const EffectTime& time = context.time;
  Sprite sprite = sized_sprite(painted_shapes().frame("square"),
                               {kStageWidth / 2, kStageHeight / 2}, kSize, flash.color);
  sprite.opacity =
      time.elapsed < flash.rise
          ? progress_of(time.elapsed, flash.rise)
          : 1 - ease(time.curve, progress_of(time.elapsed - flash.rise, time.length - flash.rise));
  context.list.sprites.push_back(sprite);
}

const SpriteFrame* read_background(EffectReader& reader) {
  const auto found =
      reader.assets().require_picture(reader.json("picture"), "backgrounds", reader.values());
  return found ? found->frame : nullptr;
}

void apply_background(const SpriteFrame* const& frame, BackgroundContext& context) {
  context.frame = frame;
}

}  // namespace

std::vector<EffectType> camera_effects() {
  return {
      EffectType("shake", "a shake", "Shakes the camera.", {{"strength", Form::real, "Pixels."}},
                 read_shake, apply_shake,
                 {.ms = 220, .instances = Instances::one, .in_states = true, .is_motion = true}),
      EffectType(
          "camera", "a camera move", "Zooms and pans to the unit until its action ends.",
          {{"zoom", Form::real, "A factor from 1 to 4."}, place_key(), socket_key(), offset_key()},
          read_camera, apply_camera,
          {.curve = Ease::in_out, .instances = Instances::one, .pair_key = "offset"}),
      EffectType("screen_flash", "a screen flash", "Floods the stage with a colour that dies away.",
                 {color_key(),
                  {"rise", Form::integer, "The ms that it takes to reach its full strength."},
                  layer_key(),
                  blend_key()},
                 read_screen_flash, draw_screen_flash,
                 {.ms = 250,
                  .instances = Instances::one,
                  .in_states = true,
                  .is_motion = true,
                  .lies_lowest = true}),
      EffectType(
          "background", "a change of background", "Fades to another background, which stays.",
          {{"picture", Form::string, "A background's name.", Count::one, true}}, read_background,
          apply_background, {.ms = 600, .curve = Ease::in_out, .instances = Instances::one}),
  };
}

}  // namespace cardtree::view
