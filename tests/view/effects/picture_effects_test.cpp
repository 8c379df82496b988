// Where effects are drawn and how: between units, at sockets, in layers and on cards.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "tests/view/support/sheets.hpp"
#include "tests/view/support/viewer.hpp"
#include "view/actors/actor.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using view::DrawList;
using view::Vec2;

constexpr UnitId kSecondEnemy{Side::enemy, 1};
constexpr UnitId kThirdEnemy{Side::enemy, 2};

Viewer against_three(std::string_view effects, const std::string& part) {
  Viewer viewer{load_pack(duel_sections(effects, R"({"parts": [)" + part + "]}", 3))};
  viewer.play("play test 0");
  return viewer;
}

/// Whether the one square in the picture is within a unit's body at rest.
bool square_is_at(Viewer& viewer, Millis time, UnitId unit) {
  const DrawList list = viewer.draw_at(time);
  const auto squares = sprites_named(list, "square");
  return squares.size() == 1 && list.placement(unit)->bounds.contains(squares[0].position);
}

TEST(Projectile, BouncesFromTheUnitThatWasHitBefore) {
  Viewer viewer = against_three(
      R"({"attack": 1}, {"attack": 1, "to": "enemies.last"}, {"attack": 1, "to": "enemies.last"})",
      R"({"ms": 200, "cue": 100, "repeat": "each_hit", "projectile": {"picture": "square", "from": "previous"}})");
  EXPECT_TRUE(square_is_at(viewer, 0, kHero));
  EXPECT_TRUE(square_is_at(viewer, 99, kEnemy));
  EXPECT_TRUE(square_is_at(viewer, 200, kEnemy));
  EXPECT_TRUE(square_is_at(viewer, 299, kThirdEnemy));
  EXPECT_TRUE(square_is_at(viewer, 400, kHero)) << "it cannot bounce from a unit to itself";
}

TEST(Projectile, HopsAlongTheRowForOneHitOnSeveralTargets) {
  Viewer viewer = against_three(
      R"({"attack": 1, "to": "enemies"})",
      R"({"ms": 300, "cue": 300, "projectile": {"picture": "square", "from": "previous"}})");
  EXPECT_TRUE(square_is_at(viewer, 100, kEnemy));
  EXPECT_TRUE(square_is_at(viewer, 200, kSecondEnemy));
  EXPECT_TRUE(square_is_at(viewer, 299, kThirdEnemy));
}

TEST(Projectile, CanFlyFromTheTargetToTheSource) {
  PartViewer viewer{
      R"({"ms": 100, "projectile": {"picture": "square", "from": "target", "on": "source"}})"};
  EXPECT_TRUE(square_is_at(viewer, 0, kEnemy));
  EXPECT_TRUE(square_is_at(viewer, 99, kHero));
}

TEST(Beam, ReachesItsTargetOnTheCueAndThenFades) {
  PartViewer viewer{R"({"ms": 500, "cue": 100, "beam": {"picture": "square", "linger": 200}})"};
  const auto beam_at = [&](Millis time) {
    return sprites_named(viewer.draw_at(time), "square").at(0);
  };
  const auto corners = view::corners(beam_at(100));
  const Vec2 middle = viewer.draw_at(100).placement(kEnemy)->bounds.centre();
  EXPECT_NEAR(mix(corners[1].position, corners[2].position, 0.5F).x, middle.x, 0.01);
  EXPECT_NEAR(beam_at(50).scale.x, beam_at(100).scale.x / 2, 0.001);
  EXPECT_FLOAT_EQ(beam_at(250).opacity, 0.5F);
  EXPECT_THAT(sprites_named(viewer.draw_at(300), "square"), IsEmpty());
}

TEST(Beam, FlickersUnlessMotionIsReduced) {
  PartViewer viewer{R"({"ms": 500, "beam": {"ms": 0, "jitter": 20, "linger": 400}})"};
  const auto corner_at = [&](Millis time, bool reduced) {
    return sprites_named(viewer.draw_at(time, {.reduced_motion = reduced}), "beam").at(1).position;
  };
  EXPECT_NE(corner_at(10, false), corner_at(110, false));
  EXPECT_EQ(corner_at(10, true), corner_at(110, true));
}

TEST(Socket, FollowsTheFrameAndTheFacingAndFallsBackToThePlace) {
  const ScratchFolder folder;
  write_aseprite(folder, "assets/dummy", 3,
                 R"({"name": "idle", "from": 0, "to": 0}, {"name": "cast", "from": 1, "to": 2})");
  Viewer viewer{load_pack(folder, duel_sections("", R"({"parts": [
      {"ms": 50, "sprite": {"picture": "square", "on": "everyone", "socket": "hand", "place": "feet"}},
      {"on": "target", "clip": "cast"}]})") +
                                      R"("actors": {"dummy": {"scale": 10,
      "sockets": {"hand": {"idle": [6, 4], "cast": [[8, 0], [4, 2]]}}}},)")};
  viewer.play("play test 0");
  const auto from_feet = [&](Millis time, UnitId unit) {
    const DrawList list = viewer.draw_at(time);
    return sprites_named(list, "square").at(unit == kHero ? 0 : 1).position -
           list.placement(unit)->home;
  };
  EXPECT_EQ(from_feet(10, kHero), Vec2{});
  EXPECT_EQ(from_feet(10, kEnemy), (Vec2{-20, -40}));
  EXPECT_EQ(from_feet(60, kEnemy), (Vec2{-40, -80}));
  EXPECT_EQ(from_feet(110, kEnemy), (Vec2{0, -60}));
}

TEST(Socket, IsAnAsepriteSlicesPivotOrElseItsMiddle) {
  const ScratchFolder folder;
  // The last argument closes the list of tags, so that the slices follow it.
  write_aseprite(folder, "assets/dummy", 2, R"({"name": "idle", "from": 0, "to": 0},
      {"name": "cast", "from": 1, "to": 1}], "slices": [
      {"name": "origin", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 8, "h": 8}, "pivot": {"x": 4, "y": 8}}]},
      {"name": "hand", "keys": [{"frame": 0, "bounds": {"x": 4, "y": 2, "w": 4, "h": 4}},
        {"frame": 1, "bounds": {"x": 2, "y": 0, "w": 4, "h": 4}, "pivot": {"x": 0, "y": 2}}]})");
  Viewer viewer{load_pack(folder, duel_sections("", R"({"parts": [
      {"ms": 50, "on": "target", "sprite": {"picture": "square", "socket": "hand"}},
      {"on": "target", "clip": "cast"}]})"))};
  viewer.play("play test 0");
  for (const auto& [time, pixels] : {std::pair{10, Vec2{-2, -4}}, {60, Vec2{2, -6}}}) {
    const DrawList list = viewer.draw_at(time);
    const Vec2 expected = list.placement(kEnemy)->home + pixels * view::Actor::kDefaultScale;
    const Vec2 drawn = sprites_named(list, "square").at(0).position;
    EXPECT_NEAR(drawn.x, expected.x, 0.01);
    EXPECT_NEAR(drawn.y, expected.y, 0.01);
  }
}

TEST(Layer, OrdersSpritesAroundTheUnits) {
  PartViewer viewer{R"({"ms": 100, "sprite": [{"picture": "plus", "layer": "top", "blend": "add"},
      {"picture": "star"}, {"picture": "square", "layer": "back"}]})"};
  const std::vector<view::Sprite> sprites = viewer.draw_at(10).sprites;
  EXPECT_EQ(sprites[1].frame->name, "square");
  EXPECT_EQ(sprites[sprites.size() - 2].frame->name, "star");
  EXPECT_EQ(sprites.back().frame->name, "plus");
  EXPECT_EQ(sprites.back().blend, view::Blend::add);
}

TEST(Tint, IsHeldUntilTheActionEndsEvenWithReducedMotion) {
  PartViewer viewer{R"({"ms": 200, "tint": "#f00"}, {"ms": 500})"};
  const view::Color rest = hero_sprite(viewer.draw_at(0)).tint;
  const view::Color red{rest.r, 0, 0};
  EXPECT_FLOAT_EQ(hero_sprite(viewer.draw_at(60)).tint.g, rest.g / 2);
  EXPECT_EQ(hero_sprite(viewer.draw_at(690)).tint, red);
  EXPECT_EQ(hero_sprite(viewer.draw_at(690, {.reduced_motion = true})).tint, red);
  EXPECT_EQ(hero_sprite(viewer.draw_at(1000)).tint, rest);
}

TEST(Bezier, GivesTheCurveThatStyleSheetsCallEase) {
  PartViewer viewer{R"({"ms": 100, "move": {"by": [100, 0], "bezier": [0.25, 0.1, 0.25, 1]}})"};
  const float rest = hero_sprite(viewer.draw_at(0)).position.x;
  EXPECT_NEAR(hero_sprite(viewer.draw_at(25)).position.x - rest, 40.85, 0.02);
  EXPECT_NEAR(hero_sprite(viewer.draw_at(50)).position.x - rest, 80.24, 0.02);
  EXPECT_FLOAT_EQ(hero_sprite(viewer.draw_at(100)).position.x - rest, 100);
}

TEST(OnACard, TweensAndPicturesGoWithThePlayedCardAndNotWithTheUnit) {
  PartViewer viewer{R"({"ms": 100, "on": "card", "move": [10, -20], "turn": 30, "fade": 0.5,
      "tint": "#f00", "flash": {"ms": 900}, "sprite": {"picture": "square", "place": "head"}}, {"ms": 100})"};
  const DrawList list = viewer.draw_at(150);
  ASSERT_EQ(list.cards.size(), 1U);
  const view::CardPose& pose = list.cards[0];
  EXPECT_EQ(viewer.animator.shown().card(pose.card)->zone, "in_play");
  EXPECT_EQ(pose.position, (Vec2{10, -20}));
  EXPECT_EQ(pose.turn, 30);
  EXPECT_EQ(pose.opacity, 0.5F);
  EXPECT_EQ(pose.tint, (view::Color{1, 0, 0}));
  EXPECT_GT(pose.flash.a, 0);
  EXPECT_EQ(pose.sprites.at(0).position, (Vec2{0, -view::kCardSize.y / 2}));
  EXPECT_THAT(sprites_named(list, "square"), IsEmpty());
  EXPECT_EQ(hero_sprite(list).position, list.placement(kHero)->home);
  EXPECT_THAT(viewer.draw_at(1500).cards, IsEmpty());
}

TEST(OnACard, CreatedCardsLieSideBySideToBeReadOnlyIfThePackAsks) {
  const std::string effects = R"({"create": "test", "count": 2, "zone": "discard_pile"})";
  std::string sections = duel_sections(effects, "{}");
  Viewer released{load_pack(sections)};
  released.play("play test 0");
  EXPECT_THAT(released.spans("create"), testing::ElementsAre("0-200"));

  sections.insert(sections.find(R"("block": null)"), R"("create": "show_card", )");
  Viewer viewer{load_pack(sections)};
  viewer.play("play test 0");
  for (const auto& [time, reduced] : {std::pair{300, false}, {750, false}, {300, true}}) {
    const auto cards = viewer.draw_at(time, {.reduced_motion = reduced}).cards;
    ASSERT_EQ(cards.size(), 2U);
    EXPECT_EQ(cards[0].away, 1);
    EXPECT_EQ(mix(cards[0].position, cards[1].position, 0.5F), view::kCardCentre);
    EXPECT_GT(cards[1].position.x - cards[0].position.x, view::kCardSize.x * 1.2F);
  }
}

TEST(PartEffects, AMistakeIsReportedWithItsPlace) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {R"("move": {"arc": 9, "bezier": [0, 1]})", "four numbers"},
      {R"("move": {"arc": 9, "bezier": [2, 0, 1, 1]})", "from 0 to 1"},
      {R"("move": {"arc": 9, "bezier": [0, 0, 1, 1], "ease": "in"})", "not both"},
      {R"("camera": 0.5)", "from 1 to 4"},
      {R"("slow": 0)", "from 0.05 to 1"},
      {R"("hit_stop": -5)", "a time must be"},
      {R"("background": "nowhere")", "no picture 'nowhere'"},
      {R"("beam": {"from": "last"})", "'from' cannot be 'last'"},
      {R"("beam": {"on": "card"})", "cannot be on a card"},
      {R"("beam": {"to_socket": "hand"})", "no actor has the socket 'hand'"},
      {R"("sprite": {"layer": "units"})", "'layer' cannot be 'units'"},
      {R"("native": "ripple")", "no native effect 'ripple'"}};
  for (const auto& [effect, message] : mistakes) {
    const Diagnostics faults =
        check_looks(load_pack(duel_sections("", R"({"parts": [{"ms": 9, )" + effect + "}]}")));
    ASSERT_EQ(faults.size(), 1U) << effect << to_string(faults);
    EXPECT_THAT(faults[0].message, HasSubstr(message));
    EXPECT_THAT(to_string(faults[0].where), HasSubstr("pack.json:8:"));
  }
}

}  // namespace
}  // namespace cardtree::test
