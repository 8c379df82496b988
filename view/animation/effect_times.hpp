#pragma once

#include <vector>

#include "view/animation/animation_tree.hpp"
#include "view/animation/time_warp.hpp"

namespace cardtree::view {

/// A rushed step may be too short to see. Its look gets at least this long, and repeats no sooner.
inline constexpr Millis kLeastRushedMs = 100;

/// One playing of a part effect, in the walk's time.
struct EffectSpan {
  Millis start = 0;
  Millis ms = 0;
};

/// When a step plays one of its effects: once, or at each of its cues. `times` are the step's.
std::vector<EffectSpan> spans_of(const PartEffect& effect, const AnimationTree::Step& step,
                                 const Timeline::Part& times);

/// The tree's hit-stops and slow motion. A rushed step has none.
std::vector<TimeWarp::Slowdown> slowdowns_of(const AnimationTree& animations,
                                             const Timeline& timeline);

}  // namespace cardtree::view
