#pragma once

#include <span>
#include <vector>

#include "cardtree/timeline.hpp"

namespace cardtree::view {

/// How hit-stop and slow motion make one tree's walk fall behind the animator's clock. The walk and
/// the stage keep the walk's time, so all that they play stops or slows together.
class TimeWarp {
 public:
  struct Slowdown {
    /// In the walk's time.
    Millis start = 0;
    /// At a speed of 0, how long the walk stands still. Otherwise, how much of the walk is slowed.
    Millis ms = 0;
    float speed = 1;
  };

  TimeWarp() = default;
  /// Where slowdowns overlap, the strongest counts. They end with the walk, at `length`.
  TimeWarp(std::span<const Slowdown> slowdowns, Millis length);

  /// Whether the two times are always equal.
  [[nodiscard]] bool empty() const { return points_.empty(); }
  /// Both times count from the tree's start.
  [[nodiscard]] Millis walk_time(Millis clock) const;
  /// The first moment at which the walk has reached a time.
  [[nodiscard]] Millis clock_time(Millis walk) const;
  /// The walk's timeline, with each time as the clock has it.
  [[nodiscard]] Timeline on_clock(Timeline timeline) const;

 private:
  struct Point {
    Millis walk = 0;
    Millis clock = 0;
  };

  /// Rising in both times. Time passes evenly between two points, and at full speed outside them.
  std::vector<Point> points_;
};

}  // namespace cardtree::view
