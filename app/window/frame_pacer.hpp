#pragma once

#include <algorithm>

#include "view/ui/screen.hpp"

namespace cardtree::app {

/// Decides when to draw. Times are in seconds.
class FramePacer {
 public:
  /// The longest that a screen goes without an update.
  static constexpr double kLongestWait = 0.05;

  /// `frame` is the display's refresh period.
  explicit FramePacer(double frame) : frame_(frame) {}

  /// Call when something has happened. It asks for a few frames, which ImGui needs to come to rest.
  void wake() { frames_owed_ = 3; }
  /// `cost` is the processor time that the frame took.
  void drew(double started, double cost) {
    last_frame_ = started;
    cost_ += (cost - cost_) / 4;
    frames_owed_ = std::max(0, frames_owed_ - 1);
  }
  [[nodiscard]] bool owes_frames() const { return frames_owed_ > 0; }

  /// How long until the next frame; not above 0 if it is due.
  [[nodiscard]] double until_frame(gui::Activity activity, double now) const {
    // Idle loops may use a twentieth of a core. Where that makes them jerky, they stand still.
    const double ambient = std::max(1.0 / 30, 20 * cost_);
    if (activity == gui::Activity::moving || owes_frames()) {
      return last_frame_ + 0.9 * frame_ - now;
    }
    return activity == gui::Activity::ambient && ambient < 0.15 ? last_frame_ + ambient - now
                                                                : kLongestWait;
  }

 private:
  double frame_;
  double last_frame_ = 0;
  double cost_ = 0;
  int frames_owed_ = 1;
};

}  // namespace cardtree::app
