#include "view/animation/left_behind.hpp"

#include <algorithm>

#include "view/animation/playback.hpp"

namespace cardtree::view {
namespace {

bool leaves_something(const Animation* animation) {
  const auto lasts = [](const PartEffect& effect) {
    return effect.takes<BackgroundContext>() || effect.takes<SoundtrackContext>();
  };
  return std::ranges::any_of(animation->variants, [&](const Variant& variant) {
    return std::ranges::any_of(variant.parts, [&](const Part& part) {
      return std::ranges::any_of(part.look.effects, lasts);
    });
  });
}

}  // namespace

LeftBehind left_behind_by(const Recording& recording, const Looks& looks) {
  if (std::ranges::none_of(looks.catalog().animations(), leaves_something)) {
    return {};
  }
  Battle battle = recording.opening().battle;
  Playback playback{looks, battle.encounter(), recording.opening().before};
  playback.push(recording.opening().tree);
  for (const Replay::Step& step : recording.steps()) {
    if (step.command) {
      playback.push(*battle.apply(*step.command));
    }
  }
  const QueuedTree& last = playback.trees().back();
  return {last.background_after(), last.soundtrack_at(kForever)};
}

}  // namespace cardtree::view
