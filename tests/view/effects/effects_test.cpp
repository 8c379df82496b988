#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "cardtree/text.hpp"
#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using view::DrawList;

TEST(PartEffects, TweensEaseHoldAndSettle) {
  PartViewer viewer{
      R"({"ms": 100, "move": {"by": [40, -20], "ease": "linear"}, "scale": [2, 1], "turn": 30, "fade": 0.5}, {"ms": 100})"};
  const view::Sprite rest = hero_sprite(viewer.draw_at(0));
  EXPECT_FLOAT_EQ(hero_sprite(viewer.draw_at(25)).position.x, rest.position.x + 10);
  const view::Sprite held = hero_sprite(viewer.draw_at(150));
  EXPECT_FLOAT_EQ(held.position.y, rest.position.y - 20);
  EXPECT_FLOAT_EQ(held.scale.x, rest.scale.x * 2);
  EXPECT_FLOAT_EQ(held.turn, 30);
  EXPECT_FLOAT_EQ(held.opacity, 0.5F);
  EXPECT_EQ(hero_sprite(viewer.draw_at(1000)).position, rest.position);
}

TEST(PartEffects, AProjectileLandsOnTheCue) {
  PartViewer viewer{R"({"ms": 400, "cue": 300, "projectile": "square"})", R"({"attack": 1})"};
  const DrawList list = viewer.draw_at(299);
  EXPECT_TRUE(
      list.placement(kEnemy)->bounds.contains(sprites_named(list, "square").at(0).position));
  EXPECT_THAT(sprites_named(viewer.draw_at(300), "square"), IsEmpty());
}

TEST(PartEffects, ReducedMotionDropsShakeParticlesFlashesAndTravel) {
  PartViewer viewer{
      R"({"ms": 400, "move": "target", "shake": 9, "flash": "#f00", "particles": {"picture": "square", "count": 7}})"};
  const DrawList full = viewer.draw_at(100);
  EXPECT_EQ(sprites_named(full, "square").size(), 7U);
  EXPECT_NE(full.camera, view::Vec2{});
  EXPECT_GT(hero_sprite(full).flash.a, 0);

  const DrawList calm = viewer.draw_at(100, {.reduced_motion = true});
  EXPECT_THAT(sprites_named(calm, "square"), IsEmpty());
  EXPECT_EQ(calm.camera, view::Vec2{});
  EXPECT_EQ(hero_sprite(calm).flash.a, 0);
  EXPECT_EQ(calm.placement(kHero)->position, calm.placement(kHero)->home);
}

TEST(PartEffects, FloatsWordsInThePlayersLanguage) {
  PartViewer viewer{R"({"ms": 10, "float": {"text": {"en": "Ha!", "ko": "얍!"}}})"};
  const Writer korean{viewer.battle.encounter().content(), "ko"};
  const Writer french{viewer.battle.encounter().content(), "fr"};
  EXPECT_EQ(viewer.draw_at(5, {.writer = &korean}).texts.at(0).text, "얍!");
  EXPECT_EQ(viewer.draw_at(5, {.writer = &french}).texts.at(0).text, "Ha!");
}

TEST(PartEffects, SoundsPlayOnceAndNotAfterASkip) {
  PartViewer viewer{
      R"({"ms": 900, "sound": [{"name": "heal", "at": 100}, {"name": "die", "at": 800}]})"};
  const auto heard = [&](Millis step) {
    viewer.animator.advance(step);
    std::vector<std::string> names;
    for (const view::SoundEvent& sound : viewer.stage.take_sounds()) {
      names.push_back(sound.file.stem().string());
    }
    return names;
  };
  EXPECT_THAT(heard(0), ElementsAre("play"));
  EXPECT_THAT(heard(99), IsEmpty());
  EXPECT_THAT(heard(1), ElementsAre("heal"));
  EXPECT_THAT(heard(1), IsEmpty());
  viewer.animator.skip();
  EXPECT_THAT(heard(0), IsEmpty());
}

TEST(PartEffects, APairIsAMovesOffsetAndAnyOtherShorthandIsTheFirstKey) {
  PartViewer viewer{R"({"ms": 100, "move": [40, -20], "scale": [2, 3]}, {"ms": 100})"};
  const view::Sprite rest = hero_sprite(viewer.draw_at(0));
  const view::Sprite held = hero_sprite(viewer.draw_at(150));
  EXPECT_FLOAT_EQ(held.position.x, rest.position.x + 40);
  EXPECT_FLOAT_EQ(held.scale.y, rest.scale.y * 3);
}

TEST(PartEffects, ASpriteShowsOnEachUnitButAShakePlaysOnce) {
  PartViewer one{R"({"ms": 200, "shake": 2})"};
  PartViewer all{R"({"ms": 200, "on": "everyone", "shake": {"strength": 2, "ms": 220}})"};
  EXPECT_NE(one.draw_at(50).camera, view::Vec2{});
  EXPECT_EQ(all.draw_at(50).camera, one.draw_at(50).camera);

  PartViewer sprites{R"({"ms": 200, "on": "everyone", "sprite": "square"})"};
  EXPECT_EQ(sprites_named(sprites.draw_at(50), "square").size(), 2U);
}

}  // namespace
}  // namespace cardtree::test
