#include "view/animation/effect_times.hpp"

#include <algorithm>

#include "view/animation/step_clock.hpp"
#include "view/effects/effect_type.hpp"

namespace cardtree::view {
namespace {

/// Something that flies to the next cue does not hang in the air during a hold: it leaves later. In
/// a rushed step it leaves early enough to be seen.
Millis time_to_throw(Millis start, const AnimationTree::Step& step, const Timeline::Part& times,
                     const StepClock& clock) {
  const auto cue = std::ranges::lower_bound(times.cues, start + (step.rushed ? 0 : 1));
  if (cue == times.cues.end()) {
    return start;
  }
  Millis flight = *cue - start;
  for (const Hold& hold : clock.holds()) {
    flight -= hold.start >= start && hold.end <= *cue ? hold.end - hold.start : 0;
  }
  return *cue - std::max(flight, step.rushed ? kLeastRushedMs : 0);
}

Millis length_of_effect(const PartEffect& effect, Millis start, const AnimationTree::Step& step,
                        const Timeline::Part& times) {
  if (effect.ms) {
    // Whatever must keep in time with the step speeds up with it.
    const bool keeps_time = effect.takes<TweenContext>() || effect.takes<TimeContext>();
    return keeps_time && !step.lingers ? step.paced(*effect.ms) : *effect.ms;
  }
  const auto next_cue = std::ranges::upper_bound(times.cues, start);
  const bool lands = effect.type->options().ends_at_cue && next_cue != times.cues.end();
  return (lands ? *next_cue : times.end) - start;
}

}  // namespace

std::vector<EffectSpan> spans_of(const PartEffect& effect, const AnimationTree::Step& step,
                                 const Timeline::Part& times) {
  std::vector<EffectSpan> spans;
  const auto add = [&](Millis start) {
    spans.push_back({start, length_of_effect(effect, start, step, times)});
  };
  const Millis within = effect.start == PartEffect::Start::time ? effect.at : step.show.value_or(0);
  if (effect.start == PartEffect::Start::cue && !times.cues.empty()) {
    std::ranges::for_each(times.cues, add);
  } else if (!step.cut_short || within <= step.ms) {
    const StepClock clock{step, times};
    const Millis start = clock.time_of(within);
    add(effect.type->options().ends_at_cue ? time_to_throw(start, step, times, clock) : start);
  }
  return spans;
}

std::vector<TimeWarp::Slowdown> slowdowns_of(const AnimationTree& animations,
                                             const Timeline& timeline) {
  std::vector<TimeWarp::Slowdown> slowdowns;
  for (std::size_t index = 0; index < animations.steps.size(); ++index) {
    const AnimationTree::Step& step = animations.steps[index];
    for (const PartEffect& effect : step.look->effects) {
      if (!effect.takes<TimeContext>() || step.rushed) {
        continue;
      }
      TimeContext time;
      effect.apply(time);
      for (const auto [start, ms] : spans_of(effect, step, timeline.parts[index])) {
        slowdowns.push_back({start, ms, time.speed});
      }
    }
  }
  return slowdowns;
}

}  // namespace cardtree::view
