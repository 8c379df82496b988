#include <gmock/gmock.h>

#include "tests/view/support/show.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;

TEST(FirstCast, SlashHasItsStatedTimes) {
  Show show{load_folder(example_pack("first_cast")), "first_cast"};
  show.play("play slash 0");
  EXPECT_THAT(show.spans("cast"), ElementsAre("0-1270"));
  EXPECT_THAT(show.parts("cast"),
              ElementsAre("approach 0-300", "strike 300-500", "return 970-1270"));
  EXPECT_THAT(show.spans("attack"), ElementsAre("420-970"));
  EXPECT_THAT(show.parts("attack"), ElementsAre("hit 420-670"));
  EXPECT_THAT(show.spans("trigger"), ElementsAre("570-970"));
  EXPECT_THAT(show.spans("damage"), ElementsAre("570-820"));
}

TEST(FirstCast, ShownHpChangesAtEachImpact) {
  Show show{load_folder(example_pack("first_cast")), "first_cast"};
  show.play("play slash 0");
  for (const auto& [step, hp] : {std::pair{419, 30}, {1, 22}, {149, 22}, {1, 19}}) {
    show.animator.advance(step);
    EXPECT_EQ(show.animator.shown().enemies[0].hp, hp);
  }
}

TEST(FirstCast, DoubleCutHasItsStatedTimes) {
  Show show{load_folder(example_pack("first_cast")), "two_cues"};
  show.play("play double_cut 0");
  EXPECT_THAT(show.parts("cast"), ElementsAre("swing 0-1500", "recover 2100-2500"));
  EXPECT_THAT(show.spans("attack"), ElementsAre("800-1350", "1350-1900"));
  EXPECT_THAT(show.spans("apply"), ElementsAre("1900-2100"));
}

TEST(NewAction, PlaysWithStdsAnimationsAlone) {
  Show show{load_folder(example_pack("new_action")), "new_action"};
  show.play("play crave; play leech 0; play flurry 0");
  EXPECT_EQ(show.parts("cast").size(), 6U) << "an approach, four strikes and a return";
  show.play("play probe 0; end");
  show.animator.advance(1'000'000);
  EXPECT_EQ(show.animator.shown().heroes[0].hp, 14);
  EXPECT_EQ(show.animator.shown().enemies[0].hp, 5);
}

}  // namespace
}  // namespace cardtree::test
