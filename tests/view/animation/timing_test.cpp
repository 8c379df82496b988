#include <gmock/gmock.h>

#include <set>

#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;

constexpr std::string_view kThreeHits = R"({"attack": 1}, {"attack": 2}, {"attack": 3})";

/// Each hit takes 100 ms, and `block` none.
struct Played : Viewer {
  Played(std::string_view effects, const std::string& parts)
      : Viewer(load_pack(duel_sections(effects, R"({"parts": [)" + parts + "]}"))) {
    play("play test 0");
  }
};

TEST(Cue, DefaultsToTheStartOfTheFirstPart) {
  const Played viewer{kThreeHits, R"({"name": "a", "ms": 50}, {"name": "b", "ms": 10})"};
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("0-100", "100-200", "200-300"));
  EXPECT_THAT(viewer.parts("cast"), ElementsAre("a 0-50", "b 300-310"));
}

TEST(Cue, DoesNotWaitForEarlierChildren) {
  const Played viewer{kThreeHits, R"({"ms": 50, "cue": [10, 20]})"};
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("10-110", "20-120", "120-220"));
}

TEST(Cue, TakesInstantChildrenAlongWithTheNextThatTakesTime) {
  const Played viewer{R"({"block": 1}, {"attack": 1}, {"block": 1}, {"attack": 1})",
                      R"({"ms": 500, "cue": [10, 300]})"};
  EXPECT_THAT(viewer.spans("block"), ElementsAre("10-10", "300-300"));
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("10-110", "300-400"));
}

TEST(Cue, ASpareOneReleasesNothing) {
  const Played viewer{R"({"attack": 1}, {"block": 1})", R"({"ms": 500, "cue": [10, 200, 400]})"};
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("10-110"));
  EXPECT_THAT(viewer.spans("block"), ElementsAre("400-400"));
}

TEST(Cue, MayStandOnSeveralParts) {
  const Played viewer{kThreeHits,
                      R"({"name": "a", "ms": 20, "cue": 10}, {"name": "b", "ms": 20, "cue": 5})"};
  EXPECT_THAT(viewer.parts("cast"), ElementsAre("a 0-20", "b 110-130"));
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("10-110", "115-215", "215-315"));
}

TEST(Stagger, StartsChildrenWithoutWaiting) {
  EXPECT_THAT(Played(kThreeHits, R"({"ms": 10, "cue": 5, "stagger": 30})").spans("attack"),
              ElementsAre("5-105", "35-135", "65-165"));
  EXPECT_THAT(Played(kThreeHits, R"({"stagger": 0})").spans("attack"),
              ElementsAre("0-100", "0-100", "0-100"));
}

TEST(Hold, FalseLetsTheNextPartStartButNotTheNodeEnd) {
  const Played viewer{kThreeHits,
                      R"({"name": "a", "ms": 20, "hold": false}, {"name": "b", "ms": 20})"};
  EXPECT_THAT(viewer.parts("cast"), ElementsAre("a 0-20", "b 20-40"));
  EXPECT_THAT(viewer.spans("cast"), ElementsAre("0-300"));
}

TEST(Repeat, GivesEachHitARoundOfItsOwn) {
  const Played viewer{R"({"heal": 1}, {"repeat": "energy", "effects": [{"attack": 1}]})",
                      R"({"name": "cut", "ms": 1000, "cue": 0, "repeat": "each_hit"})"};
  EXPECT_THAT(viewer.parts("cast"), ElementsAre("cut 0-1000", "cut 1000-2000", "cut 2000-3000"));
  EXPECT_THAT(viewer.spans("attack"), ElementsAre(testing::_, "1000-1100", "2000-2100"));
}

TEST(Repeat, TellsARendererWhichHitEachRoundIsFor) {
  Played viewer{kThreeHits, R"({"ms": 9}, {"ms": 200, "repeat": "each_hit", "data": "spark"})"};
  std::vector<NodeIndex> children;
  for (const Marker& marker : viewer.animator.advance(viewer.animator.end())) {
    if (marker.kind == Marker::Kind::part_start) {
      const Timeline::Part& part = viewer.animator.timeline(marker.tree).parts[marker.index];
      if ((*part.source)["data"].text() == "spark") {
        children.push_back(part.child);
      }
    }
  }
  EXPECT_EQ(children, viewer.nodes("attack"));
}

TEST(Repeat, PlaysOnceWithNoHit) {
  EXPECT_THAT(
      Played(R"({"block": 1})", R"({"name": "cut", "ms": 70, "repeat": "each_hit"})").parts("cast"),
      ElementsAre("cut 0-70"));
}

TEST(Overlap, ANodeWaitsForThePreviousChangeToItsValue) {
  Viewer viewer{load_pack(R"(
    "cards": {"test": {"target": "enemy", "effects": [{"attack": 5}, {"damage": 1}], "animation": "both"}},
    "battles": {"duel": {"heroes": [{"hp": 9, "deck": ["test"]}], "enemies": [{"hp": 30}]}},
    "action_animations": {"attack": "slow", "damage": "quick"},
    "animations": {"both": {"parts": [{"stagger": 0}]},
                   "slow": {"parts": [{"ms": 300, "show": 200, "cue": 200}]},
                   "quick": {"parts": [{"ms": 50}]}})")};
  viewer.play("play test 0");
  EXPECT_THAT(viewer.spans("damage"), ElementsAre("200-250"));
  viewer.seek(199);
  EXPECT_EQ(viewer.animator.shown().enemies[0].hp, 30);
  viewer.seek(200);
  EXPECT_EQ(viewer.animator.shown().enemies[0].hp, 24);
}

TEST(Variants, AConditionComesBeforeChance) {
  Viewer viewer{load_pack(duel_sections(R"({"attack": 1, "to": "enemies"})", R"({"variants": [
    {"parts": [{"name": "plain"}]}, {"does": "heal", "parts": [{"name": "kind"}]},
    {"when": "several_targets", "parts": [{"name": "wide"}]}]})",
                                        2))};
  viewer.play("play test 0");
  EXPECT_THAT(viewer.parts("cast"), ElementsAre("wide 0-0"));
}

TEST(Variants, AreAllPickedInTimeAndAlikeInEveryViewing) {
  const Content content = load_pack(duel_sections(R"({"attack": 1})", R"({"variants": [
    {"parts": [{"name": "a"}]}, {"parts": [{"name": "b"}]}, {"weight": 0, "parts": [{"name": "never"}]}]})"));
  Viewer viewer{content};
  Viewer again{content};
  std::set<std::string> picked;
  for (int turn = 0; turn < 12; ++turn) {
    viewer.play("end; play test 0");
    again.play("end; play test 0");
    EXPECT_EQ(viewer.parts("cast"), again.parts("cast"));
    picked.insert(viewer.parts("cast").front());
  }
  EXPECT_THAT(picked, ElementsAre("a 0-0", "b 0-0"));
}

TEST(Defaults, DrawnCardsFanOutAndAreaDamageLandsTogether) {
  Viewer viewer{
      load_pack(duel_sections(R"({"attack": 1, "to": "enemies"})", R"({"parts": []})", 3))};
  EXPECT_THAT(viewer.spans("draw_card"),
              ElementsAre("0-180", "80-260", "160-340", "240-420", "320-500"));
  viewer.play("play test 0");
  viewer.seek(0);
  EXPECT_THAT(viewer.animator.shown().enemies,
              testing::Each(testing::Field(&Snapshot::Unit::hp, 29)));
}

TEST(Animator, ServesABattleWhoseContentItDoesNotKnow) {
  Viewer viewer{load_pack(duel_sections(R"({"attack": 1})", R"({"parts": []})"))};
  Animator stranger{must(Looks::load(load_pack(""))), viewer.battle.encounter(),
                    viewer.battle.snapshot()};
  viewer.play("play test 0");
  stranger.push(viewer.tree());
  EXPECT_EQ(stranger.timeline(0).nodes[viewer.nodes("cast")[0]].animation->full_id, "std:perform");
  stranger.advance(stranger.end());
  EXPECT_EQ(stranger.shown(), viewer.battle.snapshot());
}

TEST(Animator, WalksATreeAsDeepAsTheRulesAllow) {
  Viewer viewer{load_pack(R"(
    "actions": {"dive": {"params": ["left"], "animation": "step",
                         "effects": [{"if": "left > 0", "then": [{"dive": "left - 1"}]}]}},
    "cards": {"test": {"effects": [{"dive": 480}]}},
    "battles": {"duel": {"heroes": [{"hp": 9, "deck": ["test"]}], "enemies": [{"hp": 30}]}},
    "action_animations": {"cast": null},
    "animations": {"step": {"parts": [{"ms": 2, "cue": 1}]}})")};
  viewer.play("play test");
  EXPECT_EQ(viewer.spans("dive").back(), "480-482");
  viewer.seek(480);
  viewer.seek(3);
  EXPECT_TRUE(viewer.animator.busy());
}

}  // namespace
}  // namespace cardtree::test
