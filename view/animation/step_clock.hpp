#pragma once

#include <vector>

#include "view/actors/state_timeline.hpp"
#include "view/animation/animation_tree.hpp"

namespace cardtree::view {

/// Relates the times that an author wrote in a part to those that the walk gave one step of it.
/// They differ where the pace shortened the step, and where a cue held.
///
/// A step holds halfway to the cue that waits, which is in the wind-up. The rest of the swing then
/// plays at its own speed, and lands together with its number.
class StepClock {
 public:
  StepClock(const AnimationTree::Step& step, const Timeline::Part& times);

  /// When the step reaches a time within its part. If it holds there, this is the hold's start.
  [[nodiscard]] Millis time_of(Millis within) const;
  /// When it stands still, in order.
  [[nodiscard]] const std::vector<Hold>& holds() const { return holds_; }

 private:
  /// The step runs at an even speed from each to the next.
  struct Point {
    Millis within = 0;
    Millis time = 0;
  };

  std::vector<Point> points_;
  std::vector<Hold> holds_;
};

}  // namespace cardtree::view
