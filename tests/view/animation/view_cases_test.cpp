#include <gmock/gmock.h>

#include <algorithm>

#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

TEST(ViewCase, ALethalHitPlaysTheVictimsItemAndThenTheDeath) {
  Viewer viewer{load_pack(R"(
    "cards": {"test": {"target": "enemy", "effects": [{"attack": 50}]}},
    "relics": {"barb": {"animation": "glow", "triggers": [{"after": "attack",
      "if": "event.target == owner", "effects": [{"damage": 3, "to": "event.source"}]}]}},
    "battles": {"duel": {"heroes": [{"hp": 9, "deck": ["test"]}],
                         "enemies": [{"hp": 5, "relics": ["barb"]}, {"hp": 5}]}})")};
  viewer.play("play test 0");
  const Timeline::Node& item = viewer.timeline().nodes[viewer.nodes("trigger").at(0)];
  const Timeline::Node& death = viewer.timeline().nodes[viewer.nodes("die").at(0)];
  ASSERT_GT(item.end, item.start);
  EXPECT_GE(death.start, item.end);

  EXPECT_NE(viewer.actor_at(item.end - 1, kEnemy).state, "dead");
  EXPECT_EQ(viewer.animator.shown().heroes[0].hp, 6);
  EXPECT_EQ(viewer.actor_at(death.start, kEnemy).state, "dead");
}

TEST(ViewCase, ATurnEndsWithAnEmptyHandAndTheEnemyActs) {
  Viewer viewer{load_pack(R"("battles": {"duel": {"heroes": [{"hp": 9}],
    "enemies": [{"hp": 5, "moves": {"poke": {"effects": [{"attack": 2}]}}}]}})")};
  viewer.play("end");
  for (int frame = 0; frame < 1000 && viewer.animator.busy(); ++frame) {
    viewer.animator.advance(16);
  }
  EXPECT_FALSE(viewer.animator.busy());
  EXPECT_EQ(viewer.animator.shown().heroes[0].hp, 7);
  EXPECT_EQ(viewer.animator.shown().turn, 2);
}

TEST(ViewCase, OneHugeStepFiresEveryMarkerOnceAndInOrder) {
  const Content content = load_folder(example_pack("first_cast"));
  Viewer leaping{content, "two_cues"};
  Viewer creeping{content, "two_cues"};
  leaping.play("play double_cut 0");
  creeping.play("play double_cut 0");

  const std::vector<Marker> at_once = leaping.animator.advance(std::numeric_limits<Millis>::max());
  std::vector<Marker> one_by_one;
  while (creeping.animator.busy()) {
    std::ranges::copy(creeping.animator.advance(1), std::back_inserter(one_by_one));
  }
  EXPECT_EQ(at_once, one_by_one);
  EXPECT_TRUE(std::ranges::is_sorted(at_once, {}, &Marker::at));
  const auto count = [&](Marker::Kind kind) {
    return static_cast<std::size_t>(std::ranges::count(at_once, kind, &Marker::kind));
  };
  EXPECT_EQ(count(Marker::Kind::node_start), leaping.tree().nodes.size());
  EXPECT_EQ(count(Marker::Kind::node_end), leaping.tree().nodes.size());
  EXPECT_EQ(count(Marker::Kind::change), leaping.tree().changes.size());
  EXPECT_EQ(count(Marker::Kind::part_start), leaping.timeline().parts.size());
  EXPECT_THAT(leaping.animator.advance(1000), testing::IsEmpty());
}

}  // namespace
}  // namespace cardtree::test
