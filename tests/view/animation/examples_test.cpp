#include <gmock/gmock.h>

#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;

TEST(FirstCast, SlashHasItsStatedTimes) {
  Viewer viewer{load_folder(example_pack("first_cast")), "first_cast"};
  viewer.play("play slash 0");
  EXPECT_THAT(viewer.spans("cast"), ElementsAre("0-1270"));
  EXPECT_THAT(viewer.parts("cast"),
              ElementsAre("approach 0-300", "strike 300-500", "return 970-1270"));
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("420-970"));
  EXPECT_THAT(viewer.parts("attack"), ElementsAre("hit 420-670"));
  EXPECT_THAT(viewer.spans("trigger"), ElementsAre("570-970"));
  EXPECT_THAT(viewer.spans("damage"), ElementsAre("570-820"));
}

TEST(FirstCast, ShownHpChangesAtEachImpact) {
  Viewer viewer{load_folder(example_pack("first_cast")), "first_cast"};
  viewer.play("play slash 0");
  for (const auto& [step, hp] : {std::pair{419, 30}, {1, 22}, {149, 22}, {1, 19}}) {
    viewer.animator.advance(step);
    EXPECT_EQ(viewer.animator.shown().enemies[0].hp, hp);
  }
}

TEST(FirstCast, DoubleCutHasItsStatedTimes) {
  Viewer viewer{load_folder(example_pack("first_cast")), "two_cues"};
  viewer.play("play double_cut 0");
  EXPECT_THAT(viewer.parts("cast"), ElementsAre("swing 0-1500", "recover 2100-2500"));
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("800-1350", "1350-1900"));
  EXPECT_THAT(viewer.spans("apply"), ElementsAre("1900-2100"));
}

TEST(NewAction, PlaysWithStdsAnimationsAlone) {
  Viewer viewer{load_folder(example_pack("new_action")), "new_action"};
  viewer.play("play crave; play leech 0; play flurry 0");
  EXPECT_EQ(viewer.parts("cast").size(), 6U) << "an approach, four strikes and a return";
  viewer.play("play probe 0; end");
  viewer.animator.advance(1'000'000);
  EXPECT_EQ(viewer.animator.shown().heroes[0].hp, 14);
  EXPECT_EQ(viewer.animator.shown().enemies[0].hp, 5);
}

}  // namespace
}  // namespace cardtree::test
