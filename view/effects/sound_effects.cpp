// Effects that are heard.
#include "view/effects/effect_table.hpp"

namespace cardtree::view {
namespace {

Sound read_sound(EffectReader& reader) {
  Sound sound = reader.sound("name");
  sound.volume *= reader.number("volume", 1, 0, 4);
  sound.pitch *= reader.number("pitch", 1, 0.25F, 4);
  return sound;
}

void apply_sound(const Sound& sound, SoundContext& context) {
  context.sound = sound.file.empty() ? nullptr : &sound;
}

}  // namespace

std::vector<EffectType> sound_effects() {
  return {
      EffectType("sound", "a sound effect", "Plays a sound.",
                 {{"name", Form::string, "A sound's id or file name.", Count::one, true},
                  {"volume", Form::real, "A factor."},
                  {"pitch", Form::real, "A factor."}},
                 read_sound, apply_sound,
                 {.ms = 0, .instances = Instances::one, .in_states = true}),
  };
}

}  // namespace cardtree::view
