#pragma once

#include <vector>

#include "view/animation/animation_tree.hpp"

namespace cardtree::view {

/// One playing of a part effect, in the walk's time.
struct EffectSpan {
  Millis start = 0;
  Millis ms = 0;
};

/// When a step plays one of its effects: once, or at each of its cues. `times` are the step's.
std::vector<EffectSpan> spans_of(const PartEffect& effect, const AnimationTree::Step& step,
                                 const Timeline::Part& times);

}  // namespace cardtree::view
