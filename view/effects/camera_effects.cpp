// Effects on the whole picture.
#include <cmath>

#include "view/effects/effect_table.hpp"

namespace cardtree::view {
namespace {

float read_shake(EffectReader& reader) { return reader.number("strength", 6, 0, 100); }

void apply_shake(const float& strength, DrawContext& context) {
  const float seconds = context.time.seconds();
  const float reach = strength * (1 - context.time.progress());
  const float phase = context.random(0, 6);
  const Vec2 direction{std::sin(seconds * 85 + phase), 0.6F * std::cos(seconds * 67 + phase)};
  context.list.camera = context.list.camera + direction * reach;
}

}  // namespace

std::vector<EffectType> camera_effects() {
  return {
      EffectType("shake", "a shake", "Shakes the camera.", {{"strength", Form::real, "Pixels."}},
                 read_shake, apply_shake,
                 {.ms = 220, .instances = Instances::one, .in_states = true, .is_motion = true}),
  };
}

}  // namespace cardtree::view
