// Effects on how fast a command's animation plays.
#include "view/effects/effect_table.hpp"

namespace cardtree::view {
namespace {

float read_hit_stop(EffectReader& /*reader*/) { return 0; }
float read_slow(EffectReader& reader) { return reader.number("speed", 0.3F, 0.05F, 1); }

void apply_speed(const float& speed, TimeContext& context) { context.speed = speed; }

}  // namespace

std::vector<EffectType> time_effects() {
  return {
      EffectType("hit_stop", "a hit-stop", "Freezes the whole stage for a moment.", {},
                 read_hit_stop, apply_speed, {.ms = 80, .instances = Instances::one}),
      EffectType("slow", "a slow motion", "Plays a stretch of the whole stage slowly.",
                 {{"speed", Form::real, "A factor from 0.05 to 1."}}, read_slow, apply_speed,
                 {.instances = Instances::one}),
  };
}

}  // namespace cardtree::view
