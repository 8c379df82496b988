#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "tests/view/support/show.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using view::DrawList;

struct Staged : Show {
  explicit Staged(const std::string& parts, std::string_view effects = "",
                  const std::string& more = "")
      : Show(load_pack(duel_sections(effects, R"({"parts": [)" + parts + "]}") + more)) {
    play("play test 0");
  }
};

std::vector<view::Sprite> sprites_named(const DrawList& list, std::string_view name) {
  std::vector<view::Sprite> found;
  std::ranges::copy_if(list.sprites, std::back_inserter(found),
                       [&](const auto& sprite) { return sprite.frame->name == name; });
  return found;
}

view::Sprite hero_sprite(const DrawList& list) {
  return *std::ranges::find_if(list.sprites, [](const auto& sprite) {
    return sprite.frame->name.starts_with("idle") && !sprite.flip;
  });
}

TEST(Stage, ALungeIsOneMotionThereAndBack) {
  Show show{load_folder(example_pack("first_cast")), "first_cast"};
  show.play("play slash 0");
  const view::Placement start = *show.draw_at(0).placement(kHero);
  float last = start.position.x;
  for (Millis time = 0; time <= 1500; time += 10) {
    const float x = show.draw_at(time).placement(kHero)->position.x;
    EXPECT_LT(std::abs(x - last), 30) << "a jump at " << time;
    last = x;
  }
  EXPECT_FLOAT_EQ(last, start.home.x);
  const DrawList impact = show.draw_at(420);
  EXPECT_NEAR(impact.placement(kHero)->position.x + start.bounds.w / 2,
              impact.placement(kEnemy)->bounds.x, 20);
  EXPECT_EQ(impact.texts.at(0).text, "-8");
  EXPECT_EQ(show.actor_at(150, kHero).state, "run");
  EXPECT_EQ(show.actor_at(420, kHero).frame->name, "attack_3");
  EXPECT_EQ(show.actor_at(420, kEnemy).state, "hurt");
  EXPECT_EQ(show.draw_at(700).highlights.at(0).subject->id, "ember");
  EXPECT_EQ(show.actor_at(1100, kHero).state, "run");
}

TEST(Stage, TweensEaseHoldAndSettle) {
  Staged show{
      R"({"ms": 100, "move": {"by": [40, -20], "ease": "linear"}, "scale": [2, 1], "turn": 30, "fade": 0.5}, {"ms": 100})"};
  const view::Sprite rest = hero_sprite(show.draw_at(0));
  EXPECT_FLOAT_EQ(hero_sprite(show.draw_at(25)).position.x, rest.position.x + 10);
  const view::Sprite held = hero_sprite(show.draw_at(150));
  EXPECT_FLOAT_EQ(held.position.y, rest.position.y - 20);
  EXPECT_FLOAT_EQ(held.scale.x, rest.scale.x * 2);
  EXPECT_FLOAT_EQ(held.turn, 30);
  EXPECT_FLOAT_EQ(held.opacity, 0.5F);
  EXPECT_EQ(hero_sprite(show.draw_at(1000)).position, rest.position);
}

TEST(Stage, AProjectileLandsOnTheCue) {
  Staged show{R"({"ms": 400, "cue": 300, "projectile": "square"})", R"({"attack": 1})"};
  const DrawList list = show.draw_at(299);
  EXPECT_TRUE(
      list.placement(kEnemy)->bounds.contains(sprites_named(list, "square").at(0).position));
  EXPECT_THAT(sprites_named(show.draw_at(300), "square"), IsEmpty());
}

TEST(Stage, ReducedMotionDropsShakeParticlesFlashesAndTravel) {
  Staged show{
      R"({"ms": 400, "move": "target", "shake": 9, "flash": "#f00", "particles": {"picture": "square", "count": 7}})"};
  const DrawList full = show.draw_at(100);
  EXPECT_EQ(sprites_named(full, "square").size(), 7U);
  EXPECT_NE(full.camera, view::Vec2{});
  EXPECT_GT(hero_sprite(full).flash.a, 0);

  const DrawList calm = show.draw_at(100, {.reduced_motion = true});
  EXPECT_THAT(sprites_named(calm, "square"), IsEmpty());
  EXPECT_EQ(calm.camera, view::Vec2{});
  EXPECT_EQ(hero_sprite(calm).flash.a, 0);
  EXPECT_EQ(calm.placement(kHero)->position, calm.placement(kHero)->home);
}

TEST(Stage, FloatsWordsInThePlayersLanguage) {
  Staged show{R"({"ms": 10, "float": {"text": {"en": "Ha!", "ko": "얍!"}}})"};
  EXPECT_EQ(show.draw_at(5, {.language = "ko"}).texts.at(0).text, "얍!");
  EXPECT_EQ(show.draw_at(5, {.language = "fr"}).texts.at(0).text, "Ha!");
}

TEST(Stage, NumbersThatLandTogetherDoNotOverlap) {
  Staged show{R"({"stagger": 0})", R"({"attack": 1}, {"attack": 2})"};
  const auto texts = show.draw_at(300).texts;
  ASSERT_EQ(texts.size(), 2U);
  EXPECT_GE(texts[1].position.y - texts[0].position.y, texts[0].size - 0.01F);
}

TEST(Stage, WhatIsFadingGoesOnWhileTheClockStands) {
  Staged show{"", R"({"attack": 1})"};
  show.animator.advance(200);
  ASSERT_FALSE(show.animator.busy());
  const DrawList waiting = show.stage.draw();
  EXPECT_TRUE(waiting.moving);
  show.play("end");
  show.animator.advance(0);
  EXPECT_EQ(show.stage.draw().texts, waiting.texts);
}

TEST(Stage, SoundsFallDueOnceAndNotAfterASkip) {
  Staged show{R"({"ms": 900, "sound": [{"name": "heal", "at": 100}, {"name": "die", "at": 800}]})"};
  const auto heard = [&](Millis step) {
    show.animator.advance(step);
    std::vector<std::string> names;
    for (const view::SoundEvent& sound : show.stage.take_sounds()) {
      names.push_back(sound.file.stem().string());
    }
    return names;
  };
  EXPECT_THAT(heard(0), ElementsAre("play"));
  EXPECT_THAT(heard(99), IsEmpty());
  EXPECT_THAT(heard(1), ElementsAre("heal"));
  EXPECT_THAT(heard(1), IsEmpty());
  show.animator.skip();
  EXPECT_THAT(heard(0), IsEmpty());
}

TEST(Stage, APlayedCardFliesFromTheHand) {
  Staged show{R"({"ms": 900})"};
  const auto flights = show.draw_at(100).flights;
  ASSERT_EQ(flights.size(), 1U);
  EXPECT_EQ(flights[0].from, "hand");
  EXPECT_EQ(flights[0].to, "in_play");
  EXPECT_THAT(flights[0].progress, testing::AllOf(testing::Gt(0), testing::Lt(1)));
}

TEST(Stage, AStatusIsALayerBesideTheState) {
  Staged show{"", R"({"apply": "frost", "to": "source"})",
              R"("statuses": {"frost": {"look": {"tint": "#00f", "aura": "#0f0"}}})"};
  const DrawList list = show.draw_at(2000);
  EXPECT_EQ(hero_sprite(list).tint.r, 0);
  EXPECT_EQ(std::ranges::count(list.sprites, view::Color{0, 1, 0}, &view::Sprite::tint), 1);
  EXPECT_EQ(show.actor_at(2000, kHero).state, "idle");
}

TEST(Stage, AStateHasEnterUpdateAndExitAndCrossFades) {
  Staged show{R"({"ms": 250, "state": "run"}, {"ms": 500})", "", R"(
    "actors": {"knight": {"machine": "m"}},
    "state_machines": {"m": {"transitions": {"*": "*"}, "states": {
      "idle": {"when": "always", "loop": true},
      "run": {"loop": true, "fade_ms": 40, "enter": {"sprite": {"picture": "plus", "ms": 10}},
              "update": {"every": 100, "sprite": {"picture": "square", "ms": 500}},
              "exit": {"sprite": {"picture": "star", "ms": 10}}}}}})"};
  EXPECT_EQ(sprites_named(show.draw_at(5), "plus").size(), 1U);
  EXPECT_EQ(sprites_named(show.draw_at(400), "square").size(), 2U);
  EXPECT_EQ(sprites_named(show.draw_at(255), "star").size(), 1U);
  const DrawList fading = show.draw_at(20);
  EXPECT_LT(sprites_named(fading, "run_0").at(0).opacity, 1);
  EXPECT_LT(hero_sprite(fading).opacity, 1);
}

TEST(Stage, IdleLoopsAndTheirUpdatesRunOffTheClock) {
  Staged show{"", "", R"(
    "actors": {"knight": {"machine": "m"}},
    "state_machines": {"m": {"transitions": {}, "states": {"idle": {"when": "always", "loop": true,
      "update": {"every": 1000, "sprite": {"picture": "square", "ms": 100}}}}}})"};
  show.animator.skip();
  const DrawList early = show.stage.draw({.ambient = 5050});
  const DrawList late = show.stage.draw({.ambient = 5300});
  EXPECT_EQ(sprites_named(early, "square").size(), 1U);
  EXPECT_THAT(sprites_named(late, "square"), IsEmpty());
  EXPECT_NE(hero_sprite(early).frame, hero_sprite(late).frame);
  EXPECT_FALSE(early.moving);
}

TEST(Layout, RowsOfAnyLengthStayOnTheStageAndNeverOverlap) {
  for (const int dummies : {1, 2, 3, 5, 8, 13, 21, 31}) {
    Show show{load_pack(duel_sections("", R"({"parts": []})", dummies))};
    const auto units = show.stage.draw().units;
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

TEST(Layout, ALongRowClosesOverItsDeadOnlyWhenTheTreeHasEnded) {
  Show show{load_pack(duel_sections(R"({"attack": 99})", R"({"parts": [{"ms": 2000}]})", 6))};
  show.play("play test 0");
  const UnitId second{Side::enemy, 1};
  const view::Vec2 home = show.draw_at(0).placement(second)->home;
  EXPECT_EQ(show.draw_at(2000).placement(second)->home, home);
  EXPECT_LT(show.draw_at(3000).placement(second)->home.x, home.x);
}

TEST(Layout, ASummonFadesInAndTheDeadFadeOut) {
  Staged show{"", R"({"summon": "dummy"}, {"attack": 99})"};
  const UnitId summoned{Side::hero, 1};
  EXPECT_LT(show.draw_at(50).placement(summoned)->opacity, 1);
  EXPECT_NE(show.draw_at(500).placement(kEnemy), nullptr);
  show.animator.skip();
  EXPECT_EQ(show.stage.draw().placement(summoned)->opacity, 1);
  EXPECT_EQ(show.stage.draw().placement(kEnemy), nullptr);
}

}  // namespace
}  // namespace cardtree::test
