// Cause before effect, in packs that declare no pace.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;

/// The hero has just played a card. Its first hit sets off a relic whose damage comes 1,500 ms
/// later. The first enemy has 15 HP.
struct SlowEmber : Viewer {
  SlowEmber(const std::string& effects, const std::string& part, const std::string& hit = "")
      : Viewer(load_pack(R"(
    "cards": {"test": {"target": "enemy", "animation": "test", "effects": [)" +
                         effects + R"(]}},
    "relics": {"ember": {"animation": "slow", "triggers": [{"after": "attack", "limit": 1,
      "effects": [{"damage": 3, "to": "event.target"}]}]}},
    "battles": {"duel": {"heroes": [{"hp": 30, "deck": ["test"], "relics": ["ember"]}],
                         "enemies": [{"hp": 15}, {"hp": 30}]}},
    "action_animations": {"attack": "thud", "damage": "sting"},
    "animations": {"test": {"parts": [)" +
                         part + R"(]}, "slow": {"parts": [{"ms": 1500, "cue": 1500}]},
      "sting": {"parts": [{"ms": 250}]}, "thud": {"parts": [{"ms": 250)" +
                         hit + "}]}}")) {
    play("play test 0");
  }
};

constexpr const char* kOneTwo = R"({"attack": 5}, {"attack": 7})";
constexpr const char* kSwing = R"({"name": "swing", "ms": 900, "cue": [200, 600]})";

std::vector<Millis> times_of_field(const Viewer& viewer, std::string_view field) {
  std::vector<Millis> times;
  for (std::size_t index = 0; index < viewer.tree().changes.size(); ++index) {
    if (viewer.tree().changes[index].field == field) {
      times.push_back(viewer.timeline().shown_at[index]);
    }
  }
  return times;
}

TEST(Order, ACueHoldsUntilAnEarlierReactionHasLanded) {
  const SlowEmber viewer{kOneTwo, kSwing};
  EXPECT_THAT(viewer.timeline().parts_of(viewer.nodes("cast")[0])[0].cues, ElementsAre(200, 1700));
  EXPECT_THAT(viewer.parts("cast"), ElementsAre("swing 0-2000"));
  EXPECT_THAT(times_of_field(viewer, "hp"), ElementsAre(200, 1700, 1700));
  EXPECT_THAT(times_of_field(viewer, "dead"), ElementsAre(1700));
}

TEST(Order, AHitOnAnotherValueDoesNotWait) {
  const SlowEmber viewer{R"({"attack": 5}, {"attack": 7, "to": "enemies.last"})", kSwing};
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("200-1950", "600-850"));
}

TEST(Order, ANodeWaitsNoLongerThanItsShowNeeds) {
  const SlowEmber viewer{kOneTwo, kSwing, R"(, "show": 100, "cue": 100)"};
  EXPECT_THAT(viewer.timeline().parts_of(viewer.nodes("cast")[0])[0].cues, ElementsAre(200, 1700));
  EXPECT_THAT(times_of_field(viewer, "hp"), ElementsAre(300, 1800, 1800));
}

TEST(Order, TheCueHoldsForAHitInsideABatch) {
  const SlowEmber viewer{
      R"({"attack": 5}, {"batch": [{"attack": 1, "to": "enemies.last"}, {"attack": 1}]})", kSwing};
  EXPECT_THAT(viewer.timeline().parts_of(viewer.nodes("cast")[0])[0].cues, ElementsAre(200, 1700));
  EXPECT_THAT(times_of_field(viewer, "hp"), ElementsAre(200, 1700, 1700, 1700));
}

TEST(Order, AStaggeredChildStartsLaterAndSoDoThoseAfterIt) {
  const SlowEmber viewer{R"({"attack": 1}, {"attack": 1}, {"attack": 1})", R"({"stagger": 50})"};
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("0-1750", "1500-1750", "1550-1800"));
}

TEST(Order, TheClipHoldsInItsWindUpAndLandsWithTheNumber) {
  const std::string part = R"({"state": "attack", "ms": 400, "cue": 200})";
  SlowEmber viewer{kOneTwo, R"({"ms": 10, "cue": 0, "hold": false}, )" + part};
  SlowEmber unheld{R"({"attack": 5})", part};
  const view::SpriteFrame* wind_up = viewer.actor_at(200, kHero).frame;
  EXPECT_EQ(wind_up->name, unheld.actor_at(100, kHero).frame->name);
  EXPECT_EQ(viewer.actor_at(1390, kHero).frame, wind_up);
  EXPECT_EQ(viewer.actor_at(1500, kHero).frame->name, unheld.actor_at(200, kHero).frame->name);
  EXPECT_NE(viewer.actor_at(1500, kHero).frame, wind_up);
}

TEST(Order, AProjectileIsThrownAfterTheHold) {
  SlowEmber viewer{kOneTwo, R"({"ms": 10, "cue": 0, "hold": false},
    {"ms": 400, "cue": 200, "projectile": "square"})"};
  EXPECT_TRUE(sprites_named(viewer.draw_at(1290), "square").empty());
  EXPECT_EQ(sprites_named(viewer.draw_at(1310), "square").size(), 1U);
}

TEST(Order, AResultFollowsTheDeathThatDecidesIt) {
  Viewer viewer{load_pack(R"("battles": {"duel": {"heroes": [{"hp": 1}],
    "enemies": [{"hp": 9, "moves": {"bite": {"effects": [{"attack": 4}]}}}]}})")};
  viewer.play("end");
  EXPECT_THAT(times_of_field(viewer, "hp"), ElementsAre(670));
  EXPECT_THAT(viewer.spans("die"), ElementsAre("820-1140"));
  EXPECT_THAT(times_of_field(viewer, "result"), ElementsAre(1140));
  EXPECT_EQ(viewer.timeline().length(), 1440);
}

TEST(Order, AUnitThatDiesInMidAttackFallsWhereItStands) {
  for (const UnitId attacker : {kHero, kEnemy}) {
    Viewer viewer{load_pack(R"(
      "cards": {"test": {"target": "enemy", "effects": [{"attack": 1}]}},
      "battles": {"duel": {"heroes": [{"hp": 5, "deck": ["test"], "statuses": {"thorns": 9}}],
        "enemies": [{"hp": 5, "statuses": {"thorns": 9}, "moves": {"bite": {"effects": [{"attack": 1}]}}}]}})")};
    viewer.play(attacker == kHero ? "play test 0" : "end");
    const Millis death = times_of_field(viewer, "dead").at(0);
    const view::Placement fallen = *viewer.draw_at(death + 150).placement(attacker);
    EXPECT_GT(std::abs(fallen.position.x - fallen.home.x), 200);
    for (const Millis later : {400, 700, attacker == kHero ? 9000 : 1000}) {
      EXPECT_EQ(viewer.draw_at(death + later).placement(attacker)->position, fallen.position);
    }
  }
}

}  // namespace
}  // namespace cardtree::test
