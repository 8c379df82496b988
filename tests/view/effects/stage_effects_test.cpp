// The effects on the whole stage: the camera, time, the screen and the background.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/base/generator.hpp"
#include "tests/view/support/sheets.hpp"
#include "tests/view/support/viewer.hpp"
#include "view/animation/left_behind.hpp"
#include "view/animation/time_warp.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using view::DrawList;

TEST(Camera, ZoomsToItsUnitHoldsAndComesBack) {
  PartViewer viewer{R"({"ms": 100, "camera": {"zoom": 2, "on": "target"}}, {"ms": 100})"};
  const view::Placement rest = *viewer.draw_at(0).placement(kEnemy);
  const view::Placement near = *viewer.draw_at(150).placement(kEnemy);
  EXPECT_FLOAT_EQ(near.bounds.h, 2 * rest.bounds.h);
  EXPECT_NEAR(near.bounds.centre().y, 320, 0.01);
  EXPECT_LT(near.home.x, rest.home.x);
  EXPECT_EQ(*viewer.draw_at(150, {.reduced_motion = true}).placement(kEnemy), rest);
  EXPECT_EQ(*viewer.draw_at(1000).placement(kEnemy), rest);
}

TEST(Camera, NeverPansPastTheBackground) {
  PartViewer viewer{R"({"ms": 100, "camera": {"offset": [-5000, 5000], "ease": "back"}})"};
  for (const Millis time : {20, 60, 100, 200}) {
    const auto corners = view::corners(viewer.draw_at(time).sprites.front());
    EXPECT_LE(std::max(corners[0].position.x, corners[0].position.y), 0);
    EXPECT_GE(corners[2].position.x, view::kStageWidth);
    EXPECT_GE(corners[2].position.y, view::kStageHeight);
  }
  EXPECT_NE(viewer.draw_at(100).units, viewer.draw_at(0).units);
}

TEST(HitStop, FreezesTheStageAndDelaysAllThatFollows) {
  PartViewer viewer{
      R"({"ms": 400, "cue": 200, "move": [80, 0], "hit_stop": [{"at": 100, "ms": 300}, {"at": 100}]})",
      R"({"attack": 1})"};
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("500-600"));
  EXPECT_THAT(viewer.spans("cast"), ElementsAre("0-700"));
  const DrawList frozen = viewer.draw_at(100);
  EXPECT_EQ(viewer.draw_at(399), frozen);
  EXPECT_NE(viewer.draw_at(420).units, frozen.units);
  viewer.seek(499);
  EXPECT_EQ(viewer.animator.shown().unit(kEnemy)->hp, 30);
  const auto markers = viewer.animator.advance(1);
  EXPECT_EQ(viewer.animator.shown().unit(kEnemy)->hp, 29);
  EXPECT_THAT(markers, testing::Each(testing::Field(&Marker::at, viewer.animator.now())));
}

TEST(HitStop, ItsShorthandIsItsLength) {
  EXPECT_THAT(PartViewer{R"({"ms": 100, "hit_stop": 50})"}.spans("cast"), ElementsAre("0-150"));
}

TEST(SlowMotion, ShowsTheSamePicturesLater) {
  const std::string part = R"({"ms": 200, "cue": 100, "move": "target", "particles": "star")";
  PartViewer plain{part + "}", R"({"attack": 1})"};
  PartViewer slow{part + R"(, "slow": 0.25})", R"({"attack": 1})"};
  EXPECT_THAT(slow.spans("attack"), ElementsAre("400-800"));
  for (const Millis time : {30, 100, 170}) {
    EXPECT_EQ(slow.draw_at(4 * time).units, plain.draw_at(time).units);
    EXPECT_EQ(slow.draw_at(4 * time).texts, plain.draw_at(time).texts);
  }
}

TEST(TimeWarp, ReachesEachTimeOfTheWalkExactlyWhenItSays) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Generator dice = Generator::stream(seed, 0);
    std::vector<view::TimeWarp::Slowdown> slowdowns(6);
    for (auto& slowdown : slowdowns) {
      slowdown = {Millis{10} * dice.below(12), dice.below(50),
                  static_cast<float>(dice.below(4)) * 0.3F};
    }
    const view::TimeWarp warp{slowdowns, 100};
    for (Millis time = 0; time <= 110; ++time) {
      ASSERT_EQ(warp.walk_time(warp.clock_time(time)), time) << seed;
      ASSERT_EQ(warp.walk_time(warp.clock_time(time) - 1), time - 1) << seed;
    }
  }
}

TEST(ScreenFlash, CoversTheStageRisesAndDiesAway) {
  PartViewer viewer{R"({"ms": 400, "screen_flash": {"color": "#f00", "rise": 100, "ms": 300}})"};
  const auto flash_at = [&](Millis time) {
    return sprites_named(viewer.draw_at(time), "square").at(0);
  };
  EXPECT_FLOAT_EQ(flash_at(25).opacity, 0.25F);
  EXPECT_FLOAT_EQ(flash_at(100).opacity, 1);
  EXPECT_FLOAT_EQ(flash_at(200).opacity, 0.5F);
  EXPECT_LT(view::corners(flash_at(100))[0].position.x, -view::kStageWidth);
  EXPECT_THAT(sprites_named(viewer.draw_at(100, {.reduced_motion = true}), "square"), IsEmpty());
}

TEST(ScreenFlash, DimsTheBackgroundButNotTheEffectsOfItsLayer) {
  PartViewer viewer{R"({"ms": 400, "sprite": {"picture": "star", "layer": "back"},
                        "screen_flash": {"at": 10, "layer": "back"}})"};
  const DrawList list = viewer.draw_at(50);
  EXPECT_EQ(list.sprites[1].frame->name, "square");
  EXPECT_EQ(list.sprites[2].frame->name, "star");
}

TEST(PartEffects, PlayingAndSeekingBackGiveTheSamePictures) {
  PartViewer viewer{
      R"({"ms": 200, "cue": 120, "repeat": "each_hit", "camera": 1.5, "shake": 9, "tint": "#08f",
          "hit_stop": {"at": "cue"}, "slow": {"at": 60, "ms": 100}, "background": "star", "screen_flash": "#f00",
          "beam": {"from": "previous", "jitter": 9}, "move": {"on": "card", "to": "centre"}})",
      R"({"attack": 1}, {"attack": 1})"};
  std::vector<DrawList> played;
  constexpr Millis kStep = 23;
  for (viewer.seek(0); viewer.animator.busy(); viewer.animator.advance(kStep)) {
    played.push_back(viewer.stage.draw());
  }
  ASSERT_GT(played.size(), 30U);
  for (; !played.empty(); played.pop_back()) {
    ASSERT_EQ(viewer.draw_at(kStep * (std::ssize(played) - 1)), played.back()) << played.size();
  }
}

/// A pack whose card changes the background to the one picture that is 7 pixels wide.
struct DawnPack {
  DawnPack() {
    write_image(folder, "assets/backgrounds/dawn.png", pattern(7, 4));
    content = load_pack(
        folder,
        duel_sections("",
                      R"({"parts": [{"ms": 100, "background": {"picture": "dawn", "ms": 80}}]})"));
  }

  ScratchFolder folder;
  std::optional<Content> content;
};

bool shows_only_dawn(const DrawList& list) {
  return list.sprites[0].frame->width == 7 && list.sprites[1].layer != view::Layer::background;
}

TEST(Background, FadesInAndLastsThroughSkipsAndSeeks) {
  const DawnPack pack;
  Viewer viewer{*pack.content};
  viewer.play("play test 0");
  const DrawList halfway = viewer.draw_at(40);
  EXPECT_NE(halfway.sprites[0].frame->width, 7);
  EXPECT_EQ(halfway.sprites[1].frame->width, 7);
  EXPECT_FLOAT_EQ(halfway.sprites[1].opacity, 0.5F);

  viewer.play("end; end; end; end; end");
  viewer.animator.skip();
  EXPECT_TRUE(shows_only_dawn(viewer.stage.draw()));
  viewer.animator.seek(0, 10);
  EXPECT_NE(viewer.stage.draw().sprites[0].frame->width, 7);
  EXPECT_TRUE(shows_only_dawn(viewer.draw_at(0)));
}

TEST(Background, IsFoundAgainForABattleThatIsContinued) {
  const DawnPack pack;
  const Looks looks = must(Looks::load(*pack.content));
  const Encounter encounter = must(Encounter::link(*pack.content, "duel"));
  Recording recording = must(Recording::start(encounter, 0));
  EXPECT_EQ(view::left_behind_by(recording, looks).back().background, nullptr);
  for (const Command& command : must(parse_commands("play test 0; end"))) {
    must(recording.apply(command));
  }
  const Animator animator{looks, encounter, recording.battle().snapshot()};
  EXPECT_TRUE(shows_only_dawn(
      view::Stage{animator, view::left_behind_by(recording, looks).back().background}.draw()));
}

}  // namespace
}  // namespace cardtree::test
