#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

using testing::IsEmpty;
using view::DrawList;

TEST(Stage, ALungeIsOneMotionThereAndBack) {
  Viewer viewer{load_folder(example_pack("first_cast")), "first_cast"};
  viewer.play("play slash 0");
  const view::Placement start = *viewer.draw_at(0).placement(kHero);
  float last = start.position.x;
  for (Millis time = 0; time <= 1500; time += 10) {
    const float x = viewer.draw_at(time).placement(kHero)->position.x;
    EXPECT_LT(std::abs(x - last), 30) << "a jump at " << time;
    last = x;
  }
  EXPECT_FLOAT_EQ(last, start.home.x);
  const DrawList impact = viewer.draw_at(420);
  EXPECT_NEAR(impact.placement(kHero)->position.x + start.bounds.w / 2,
              impact.placement(kEnemy)->bounds.x, 20);
  EXPECT_EQ(impact.texts.at(0).text, "-8");
  EXPECT_EQ(viewer.actor_at(150, kHero).state, "run");
  EXPECT_EQ(viewer.actor_at(420, kHero).frame->name, "attack_3");
  EXPECT_EQ(viewer.actor_at(420, kEnemy).state, "hurt");
  EXPECT_EQ(viewer.draw_at(700).highlights.at(0).subject->id, "ember");
  EXPECT_EQ(viewer.actor_at(1100, kHero).state, "run");
}

TEST(Stage, NumbersThatLandTogetherDoNotOverlap) {
  PartViewer viewer{R"({"stagger": 0})", R"({"attack": 1}, {"attack": 2})"};
  const auto texts = viewer.draw_at(300).texts;
  ASSERT_EQ(texts.size(), 2U);
  EXPECT_GE(texts[1].position.y - texts[0].position.y, texts[0].size - 0.01F);
}

TEST(Stage, WhatIsFadingGoesOnWhileTheClockStands) {
  PartViewer viewer{"", R"({"attack": 1})"};
  viewer.animator.advance(200);
  ASSERT_FALSE(viewer.animator.busy());
  const DrawList waiting = viewer.stage.draw();
  EXPECT_TRUE(waiting.moving);
  viewer.play("end");
  viewer.animator.advance(0);
  EXPECT_EQ(viewer.stage.draw().texts, waiting.texts);
}

TEST(Stage, APlayedCardFliesFromTheHand) {
  PartViewer viewer{R"({"ms": 900})"};
  const auto flights = viewer.draw_at(100).flights;
  ASSERT_EQ(flights.size(), 1U);
  EXPECT_EQ(flights[0].from, "hand");
  EXPECT_EQ(flights[0].to, "in_play");
  EXPECT_THAT(flights[0].progress, testing::AllOf(testing::Gt(0), testing::Lt(1)));
}

TEST(Stage, AStatusIsALayerBesideTheState) {
  PartViewer viewer{"", R"({"apply": "frost", "to": "source"})",
                    R"("statuses": {"frost": {"look": {"tint": "#00f", "aura": "#0f0"}}})"};
  const DrawList list = viewer.draw_at(2000);
  EXPECT_EQ(hero_sprite(list).tint.r, 0);
  EXPECT_EQ(std::ranges::count(list.sprites, view::Color{0, 1, 0}, &view::Sprite::tint), 1);
  EXPECT_EQ(viewer.actor_at(2000, kHero).state, "idle");
}

TEST(Stage, AStateHasEnterUpdateAndExitAndCrossFades) {
  PartViewer viewer{R"({"ms": 250, "state": "run"}, {"ms": 500})", "", R"(
    "actors": {"knight": {"machine": "m"}},
    "state_machines": {"m": {"transitions": {"*": "*"}, "states": {
      "idle": {"when": "always", "loop": true},
      "run": {"loop": true, "fade_ms": 40, "enter": {"sprite": {"picture": "plus", "ms": 10}},
              "update": {"every": 100, "sprite": {"picture": "square", "ms": 500}},
              "exit": {"sprite": {"picture": "star", "ms": 10}}}}}})"};
  EXPECT_EQ(sprites_named(viewer.draw_at(5), "plus").size(), 1U);
  EXPECT_EQ(sprites_named(viewer.draw_at(400), "square").size(), 2U);
  EXPECT_EQ(sprites_named(viewer.draw_at(255), "star").size(), 1U);
  const DrawList fading = viewer.draw_at(20);
  EXPECT_LT(sprites_named(fading, "run_0").at(0).opacity, 1);
  EXPECT_LT(hero_sprite(fading).opacity, 1);
}

TEST(Stage, IdleLoopsAndTheirUpdatesFollowTheAmbientClock) {
  PartViewer viewer{"", "", R"(
    "actors": {"knight": {"machine": "m"}},
    "state_machines": {"m": {"transitions": {}, "states": {"idle": {"when": "always", "loop": true,
      "update": {"every": 1000, "sprite": {"picture": "square", "ms": 100}}}}}})"};
  viewer.animator.skip();
  const DrawList early = viewer.stage.draw({.ambient = 5050});
  const DrawList late = viewer.stage.draw({.ambient = 5300});
  EXPECT_EQ(sprites_named(early, "square").size(), 1U);
  EXPECT_THAT(sprites_named(late, "square"), IsEmpty());
  EXPECT_NE(hero_sprite(early).frame, hero_sprite(late).frame);
  EXPECT_FALSE(early.moving);
}

TEST(Layout, RowsOfAnyLengthStayOnTheStageAndNeverOverlap) {
  for (const int dummies : {1, 2, 3, 5, 8, 13, 21, 31}) {
    Viewer viewer{load_pack(duel_sections("", R"({"parts": []})", dummies))};
    const auto units = viewer.stage.draw().units;
    ASSERT_EQ(std::ssize(units), dummies + 1);
    for (const view::Placement& one : units) {
      const view::Rect& a = one.slot;
      EXPECT_TRUE(a.x >= 0 && a.x + a.w <= view::kStageWidth && a.y >= 48 && a.y + a.h <= 530)
          << dummies;
      for (const view::Placement& other : units) {
        const view::Rect& b = other.slot;
        const float across = std::min(a.x + a.w, b.x + b.w) - std::max(a.x, b.x);
        const float down = std::min(a.y + a.h, b.y + b.h) - std::max(a.y, b.y);
        EXPECT_TRUE(&one == &other || across < 0.01F || down < 0.01F) << dummies;
      }
    }
  }
}

TEST(Layout, ALongRowClosesTheGapsOfItsDeadOnlyWhenTheTreeHasEnded) {
  Viewer viewer{load_pack(duel_sections(R"({"attack": 99})", R"({"parts": [{"ms": 2000}]})", 6))};
  viewer.play("play test 0");
  const UnitId second{Side::enemy, 1};
  const view::Vec2 home = viewer.draw_at(0).placement(second)->home;
  EXPECT_EQ(viewer.draw_at(2000).placement(second)->home, home);
  EXPECT_LT(viewer.draw_at(3000).placement(second)->home.x, home.x);
}

TEST(Layout, ASummonFadesInAndTheDeadFadeOut) {
  PartViewer viewer{"", R"({"summon": "dummy"}, {"attack": 99})"};
  const UnitId summoned{Side::hero, 1};
  EXPECT_LT(viewer.draw_at(50).placement(summoned)->opacity, 1);
  EXPECT_NE(viewer.draw_at(500).placement(kEnemy), nullptr);
  viewer.animator.skip();
  EXPECT_EQ(viewer.stage.draw().placement(summoned)->opacity, 1);
  EXPECT_EQ(viewer.stage.draw().placement(kEnemy), nullptr);
}

}  // namespace
}  // namespace cardtree::test
