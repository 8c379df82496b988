#include "view/animation/step_clock.hpp"

#include <algorithm>
#include <cassert>

namespace cardtree::view {

StepClock::StepClock(const AnimationTree::Step& step, const Timeline::Part& times)
    : points_{{.within = 0, .time = times.start}} {
  assert(step.cues.size() == times.cues.size());
  for (std::size_t index = 0; index < step.cues.size(); ++index) {
    const Point last = points_.back();
    const Point cue{.within = step.cues[index].at, .time = times.cues[index]};
    const auto on_time = [&](Millis within) {
      return last.time + step.paced(within) - step.paced(last.within);
    };
    if (const Millis late = cue.time - on_time(cue.within); late > 0) {
      // The node's own changes have appeared on time, so the hold comes after them.
      const Millis within = std::max((last.within + cue.within) / 2, step.show.value_or(0));
      const Hold hold{.start = on_time(within), .end = on_time(within) + late};
      holds_.push_back(hold);
      points_.push_back({within, hold.start});
      points_.push_back({within, hold.end});
    }
    points_.push_back(cue);
  }
  points_.push_back({step.ms, times.end});
}

Millis StepClock::time_of(Millis within) const {
  const auto next = std::ranges::lower_bound(points_, within, {}, &Point::within);
  if (next == points_.end()) {
    return points_.back().time;
  }
  if (next == points_.begin()) {
    return next->time;
  }
  const Point& last = *std::prev(next);
  return last.time +
         (next->time - last.time) * (within - last.within) / (next->within - last.within);
}

}  // namespace cardtree::view
