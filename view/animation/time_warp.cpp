#include "view/animation/time_warp.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace cardtree::view {

TimeWarp::TimeWarp(std::span<const Slowdown> slowdowns, Millis length) {
  struct Moment {
    std::vector<float> begun{};
    std::vector<float> ended{};
    Millis stop = 0;
  };
  std::map<Millis, Moment> moments;
  for (const auto& [start, ms, speed] : slowdowns) {
    if (start >= length || ms <= 0) {
      continue;
    }
    if (speed == 0) {
      moments[start].stop = std::max(moments[start].stop, ms);
    } else {
      moments[start].begun.push_back(speed);
      moments[std::min(start + ms, length)].ended.push_back(speed);
    }
  }
  std::multiset<float> speeds{1};
  Point last;
  for (const auto& [time, moment] : moments) {
    last = {time,
            last.clock + std::llround(static_cast<double>(time - last.walk) / *speeds.begin())};
    points_.push_back(last);
    if (moment.stop > 0) {
      last.clock += moment.stop;
      points_.push_back(last);
    }
    speeds.insert(moment.begun.begin(), moment.begun.end());
    for (const float speed : moment.ended) {
      speeds.erase(speeds.find(speed));
    }
  }
}

Millis TimeWarp::walk_time(Millis clock) const {
  const auto next = std::ranges::upper_bound(points_, clock, {}, &Point::clock);
  if (next == points_.begin()) {
    return clock;
  }
  const Point& from = *std::prev(next);
  const Millis since = clock - from.clock;
  if (next == points_.end() || next->walk - from.walk == next->clock - from.clock) {
    return from.walk + since;
  }
  return from.walk + since * (next->walk - from.walk) / (next->clock - from.clock);
}

Millis TimeWarp::clock_time(Millis walk) const {
  const auto next = std::ranges::lower_bound(points_, walk, {}, &Point::walk);
  if (next == points_.begin()) {
    return walk;
  }
  const Point& from = *std::prev(next);
  const Millis since = walk - from.walk;
  if (next == points_.end() || next->walk - from.walk == next->clock - from.clock) {
    return from.clock + since;
  }
  // Rounded up, since `walk_time` rounds down.
  const Millis span = next->walk - from.walk;
  return from.clock + (since * (next->clock - from.clock) + span - 1) / span;
}

Timeline TimeWarp::on_clock(Timeline timeline) const {
  const auto convert = [this](Millis& time) { time = clock_time(time); };
  for (Timeline::Node& node : timeline.nodes) {
    convert(node.start);
    convert(node.end);
  }
  for (Timeline::Part& part : timeline.parts) {
    convert(part.start);
    convert(part.end);
    std::ranges::for_each(part.cues, convert);
  }
  std::ranges::for_each(timeline.shown_at, convert);
  return timeline;
}

}  // namespace cardtree::view
