// Effects that are heard.
#include <cmath>
#include <cstdint>
#include <optional>

#include "view/effects/effect_table.hpp"

namespace cardtree::view {
namespace {

Sound read_sound(EffectReader& reader) {
  Sound sound = reader.sound("name");
  sound.volume *= reader.number("volume", 1, 0, 4);
  sound.pitch *= reader.number("pitch", 1, 0.25F, 4);
  sound.vary = reader.number("vary", sound.vary, 0, kMaxSemitones);
  return sound;
}

void apply_sound(const Sound& sound, SoundContext& context) {
  if (sound.file.empty()) {
    return;
  }
  constexpr std::uint32_t kSteps = 1000;
  const std::uint32_t variant =
      context.generator.below(static_cast<std::uint32_t>(sound.other_files.size()) + 1);
  const float swing = static_cast<float>(context.generator.below(2 * kSteps + 1)) / kSteps - 1;
  context.sound = {.file = variant == 0 ? &sound.file : &sound.other_files[variant - 1],
                   .volume = sound.volume,
                   .pitch = sound.pitch * std::exp2(swing * sound.vary / 12)};
}

template <std::optional<Loop> Soundtrack::* Which>
Soundtrack read_loop(EffectReader& reader) {
  Soundtrack chosen;
  if (std::optional<Loop>& loop = chosen.*Which = reader.loop("name")) {
    loop->volume *= reader.number("volume", 1, 0, 4);
  }
  return chosen;
}

void apply_loop(const Soundtrack& chosen, SoundtrackContext& context) {
  context.chosen = chosen;
  for (std::optional<Loop>* loop : {&context.chosen.music, &context.chosen.ambience}) {
    if (*loop) {
      (*loop)->fade = context.ms;
    }
  }
}

std::vector<Key> loop_keys() {
  return {{"name", Form::string, R"(A sound's id or file name, or "none".)", Count::one, true},
          {"volume", Form::real, "A factor."}};
}

}  // namespace

std::vector<EffectType> sound_effects() {
  const EffectOptions fades{.ms = kCrossFadeMs, .instances = Instances::one};
  return {
      EffectType(
          "sound", "a sound effect", "Plays a sound.",
          {{"name", Form::string, "A sound's id or file name.", Count::one, true},
           {"volume", Form::real, "A factor."},
           {"pitch", Form::real, "A factor."},
           {"vary", Form::real, "The most semitones that its pitch is up or down by chance."}},
          read_sound, apply_sound, {.ms = 0, .instances = Instances::one, .in_states = true}),
      EffectType("music", "a change of music", "Cross-fades to other music, which stays.",
                 loop_keys(), read_loop<&Soundtrack::music>, apply_loop, fades),
      EffectType("ambience", "a change of ambience",
                 "Cross-fades to another ambience, which stays.", loop_keys(),
                 read_loop<&Soundtrack::ambience>, apply_loop, fades),
  };
}

}  // namespace cardtree::view
