#include <gtest/gtest.h>

#include "app/window/frame_pacer.hpp"

namespace cardtree::app {
namespace {

/// The frames drawn in ten seconds that follow ten others, when each costs this much.
int frames_drawn(gui::Activity activity, double cost) {
  FramePacer pacer{1.0 / 60};
  int frames = 0;
  for (int ms = 0; ms < 20'000; ++ms) {
    if (pacer.until_frame(activity, ms / 1000.0) <= 0) {
      pacer.drew(ms / 1000.0, cost);
      frames += ms >= 10'000 ? 1 : 0;
    }
  }
  return frames;
}

TEST(FramePacer, AnimatesAtTheDisplaysRate) {
  EXPECT_GE(frames_drawn(gui::Activity::moving, 0.001), 600);
}

TEST(FramePacer, SpendsAtMostATwentiethOfACoreOnIdleLoops) {
  EXPECT_NEAR(frames_drawn(gui::Activity::ambient, 0.001), 300, 10);
  EXPECT_NEAR(frames_drawn(gui::Activity::ambient, 0.005), 100, 3);
  EXPECT_EQ(frames_drawn(gui::Activity::ambient, 0.03), 0);
  EXPECT_EQ(frames_drawn(gui::Activity::still, 0.001), 0);
}

}  // namespace
}  // namespace cardtree::app
