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

void add_step(std::vector<LeftBehind>& steps, const QueuedTree& tree) {
  const LeftBehind before = steps.empty() ? LeftBehind{} : steps.back();
  const SpriteFrame* background = tree.background_after();
  steps.push_back({background != nullptr ? background : before.background,
                   before.soundtrack.with(tree.soundtrack_at(kForever))});
}

std::vector<LeftBehind> left_behind_by(const Recording& recording, const Looks& looks) {
  if (std::ranges::none_of(looks.catalog().animations(), leaves_something)) {
    return std::vector<LeftBehind>(recording.steps().size());
  }
  Battle battle = recording.opening().battle;
  Playback playback{looks, battle.encounter(), recording.opening().before};
  playback.push(recording.opening().tree);
  std::vector<LeftBehind> steps;
  for (const Replay::Step& step : recording.steps()) {
    if (step.command) {
      playback.push(*battle.apply(*step.command));
      playback.keep_only_last_tree();
    }
    add_step(steps, playback.trees().back());
  }
  return steps;
}

}  // namespace cardtree::view
