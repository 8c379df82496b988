#include "view/animation/effect_times.hpp"

#include <algorithm>

#include "view/effects/effect_type.hpp"

namespace cardtree::view {

std::vector<EffectSpan> spans_of(const PartEffect& effect, const AnimationTree::Step& step,
                                 const Timeline::Part& times) {
  std::vector<EffectSpan> spans;
  const auto add = [&](Millis start) {
    const auto next_cue = std::ranges::upper_bound(times.cues, start);
    const bool lands = effect.type->options().ends_at_cue && next_cue != times.cues.end();
    spans.push_back({start, effect.ms.value_or((lands ? *next_cue : times.end) - start)});
  };
  if (effect.start == PartEffect::Start::cue && !times.cues.empty()) {
    std::ranges::for_each(times.cues, add);
  } else {
    const Millis within =
        effect.start == PartEffect::Start::time ? effect.at : step.show.value_or(0);
    add(times.start + std::min(within, step.ms));
  }
  return spans;
}

}  // namespace cardtree::view
