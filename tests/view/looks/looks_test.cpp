#include <gmock/gmock.h>

#include "tests/view/support/sheets.hpp"
#include "tests/view/support/viewer.hpp"
#include "view/looks/art.hpp"

namespace cardtree::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string faults_of(std::string_view sections) {
  return to_string(check_looks(load_pack(sections)));
}
std::string faults_of_parts(const std::string& parts) {
  return faults_of(duel_sections("", R"({"parts": [)" + parts + "]}"));
}

TEST(CheckLooks, FindsNothingInTheShippedPacks) {
  for (const auto& folder : {std::filesystem::path(CARDTREE_DATA_DIR) / "sample",
                             example_pack("first_cast"), example_pack("new_action")}) {
    EXPECT_EQ(to_string(check_looks(load_folder(folder))), "");
  }
}

TEST(CheckLooks, PointsAtACuePastItsPartsEnd) {
  const Content content =
      load_pack(R"("animations": {"a": {"parts": [{"ms": 200, "cue": [9, 201]}]}})");
  EXPECT_THAT(to_string(check_looks(content)),
              HasSubstr("pack.json:2:55: error: the cue at 201 ms is past the end"));
  EXPECT_FALSE(Looks::load(content));
}

TEST(CheckLooks, ReportsEachFaultOfAPart) {
  for (const auto& [parts, message] : std::vector<std::pair<std::string, std::string>>{
           {R"({"ms": -1})", "error: a time must be from 0 to 600000 ms"},
           {R"({"ms": 9, "cue": [5, 2]})", "earlier than the one before"},
           {R"({"ms": 9, "cue": "soon"})", "'cue' must be"},
           {R"({"ms": 9, "cue": "clip"})", "no 'clip' or 'state'"},
           {R"({"ms": 9, "cue": 2, "show": 3})", "'show' is after the first cue"},
           {R"({"ms": 9}, {"ms": 9, "show": 0})", "'show' is after the first cue"},
           {R"({"ms": 9, "stager": 1})", "did you mean 'stagger'"},
           {R"({"ms": 9}, {"stagger": 1})", "warning: 'stagger' does nothing"},
           {R"({"repeat": "often"})", "'repeat' must be"},
           {R"({"like": "stike"})", "did you mean 'strike'"},
           {R"({"state": "atack"})", "did you mean 'attack'"},
           {R"({"clip": "dance"})", "warning: no actor has the clip 'dance'"},
           {R"({"move": "targt"})", "did you mean 'target'"},
           {R"({"flash": "red"})", "'red' is not a colour"},
           {R"({"ms": 9, "shake": {"at": 10}})", "the shake at 10 ms is past the end"},
           {R"({"particles": {"count": 501}})", "from 1 to 500"},
           {R"({"sprite": "rung"})", "did you mean 'ring'"},
           {R"({"sprite": "icon/heart"})", "as its sheet, did you mean 'icons'"},
           {R"({"sprite": "icons/hart"})", "did you mean 'heart'"},
           {R"({"sound": "hiit"})", "warning: there is no sound 'hiit'"}}) {
    EXPECT_THAT(faults_of_parts(parts), HasSubstr(message)) << parts;
  }
}

TEST(CheckLooks, ReportsEveryUnknownIdInOneRun) {
  EXPECT_THAT(faults_of(R"(
    "cards": {"a": {"animation": "lungee", "look": {"pictur": "x"}}},
    "action_animations": {"atack": "lunge"},
    "actors": {"x": {"machine": "actr"}},
    "animations": {"spare": {"parts": []}})"),
              AllOf(HasSubstr("did you mean 'lunge'"), HasSubstr("did you mean 'picture'"),
                    HasSubstr("did you mean 'attack'"), HasSubstr("did you mean 'actor'"),
                    HasSubstr("warning: the animation 'spare' is never used")));
}

TEST(CheckLooks, ChecksAPatchOfStd) {
  EXPECT_THAT(faults_of(R"("animations": {"std:lunge": {"patch": {"parts.1.state": "atack"}}})"),
              HasSubstr("did you mean 'attack'"));
}

TEST(CheckLooks, LeavesAGamesOwnDataAlone) {
  EXPECT_EQ(faults_of(R"("cards": {"a": {"animation": "a", "look": {"data": "prefabs/a"}}},
    "animations": {"a": {"parts": [{"data": {"vfx": ["fire", 2]}}]}})"),
            "");
}

TEST(CheckLooks, ChecksStateMachines) {
  EXPECT_THAT(
      faults_of(
          R"("state_machines": {"m": {"states": {"idle": {}}, "transitions": {"idle": ["idel"]}}})"),
      AllOf(HasSubstr("did you mean 'idle'"), HasSubstr("has no state of rest")));
}

TEST(CheckLooks, KeepsFilesInsideThePack) {
  EXPECT_THAT(faults_of(R"("sheets": {"a": "../a.json"})"),
              HasSubstr("warning: '../a.json' leads outside the loaded packs"));
  EXPECT_THAT(faults_of(R"("sounds": {"a": "a.wav"})"),
              HasSubstr("warning: the file 'a.wav' is missing"));
}

class PackWithArt : public testing::Test {
 protected:
  PackWithArt() {
    write_aseprite(
        folder, "assets/people/Knight", 8,
        R"({"name": "Idle", "from": 0, "to": 1}, {"name": "ATTACK", "from": 2, "to": 7, "data": "cue 4"})");
  }
  Content load(const std::string& part, const std::string& more = "") {
    return load_pack(folder,
                     duel_sections(R"({"attack": 1})", R"({"parts": [)" + part + "]}") + more);
  }
  ScratchFolder folder;
};

TEST_F(PackWithArt, APartTakesItsLengthAndCueFromTheClip) {
  Viewer viewer{load(R"({"name": "cut", "clip": "attack"})")};
  viewer.play("play test 0");
  EXPECT_THAT(viewer.parts("cast"), ElementsAre("cut 0-300"));
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("200-300"));
  EXPECT_EQ(viewer.actor_at(200, kHero).frame->name, "f6");
}

TEST_F(PackWithArt, AnInheritedStateTimesAPartThatAsksForItsCues) {
  Viewer viewer{load(R"({"name": "cut", "like": "strike", "cue": "clip"})")};
  viewer.play("play test 0");
  EXPECT_THAT(viewer.parts("cast"), ElementsAre("cut 0-300"));
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("200-300"));
}

TEST_F(PackWithArt, AnExportsCuesStayOnTheirFramesAtAnotherRate) {
  write_aseprite(folder, "assets/dummy", 4,
                 R"({"name": "bite", "from": 0, "to": 3, "data": "cue 0 3 4"})");
  const Looks looks =
      must(Looks::load(load("", R"("sheets": {"dummy": {"clips": {"bite": {"fps": 50}}}})")));
  const auto sheets = view::sheets_of(looks);
  const view::Sheet& sheet = **std::ranges::find(sheets, "dummy", &view::Sheet::id);
  EXPECT_THAT(sheet.clip("bite")->cues, ElementsAre(0, 60, 80));
}

TEST_F(PackWithArt, TheClipsOfAUnitThatABattleWritesOutAreChecked) {
  const Content content = load_pack(folder, R"("battles": {"duel": {"heroes": [{"hp": 9}],
    "enemies": [{"hp": 9, "look": {"actor": "knight"}}]}})");
  EXPECT_THAT(to_string(check_looks(content)), HasSubstr("has no clip 'cast'"));
}

TEST_F(PackWithArt, AMissingClipWarnsWithTheClipsThereAreAndTheBattleGoesOn) {
  Viewer viewer{load(R"({"name": "go", "ms": 90, "state": "run"})")};
  EXPECT_THAT(to_string(viewer.animator.looks().warnings()),
              AllOf(HasSubstr("has no clip 'cast', 'dead'"), HasSubstr("has Idle, ATTACK")));
  viewer.play("play test 0");
  EXPECT_EQ(viewer.actor_at(50, kHero).frame->name, "f0");
}

TEST_F(PackWithArt, AClipMayBeWrittenByHand) {
  Viewer viewer{
      load(R"({"name": "cut", "clip": "slide", "cue": "clip"})", R"("sheets": {"knight": {"clips": {
    "slide": {"frames": ["f7", 3, "f5"], "fps": 3, "cue_frames": 2, "motion": [100, 0]}}}})")};
  viewer.play("play test 0");
  EXPECT_THAT(viewer.parts("cast"), ElementsAre("cut 0-1000"));
  EXPECT_THAT(viewer.spans("attack"), ElementsAre("667-767"));
  const view::DrawList list = viewer.draw_at(500);
  const auto drawn = std::ranges::find_if(
      list.sprites, [](const auto& sprite) { return sprite.frame->name == "f3"; });
  ASSERT_NE(drawn, list.sprites.end());
  EXPECT_FLOAT_EQ(drawn->position.x, list.placement(kHero)->home.x + 50);
}

TEST_F(PackWithArt, PicturesAreFoundByTheirIds) {
  write_image(folder, "assets/test.png", pattern(5, 4));
  write_image(folder, "assets/duel.png", pattern(16, 9));
  const Content content = load("");
  const Looks looks = must(Looks::load(content));
  EXPECT_EQ(view::picture_of(looks, *content.find(Section::cards, "test"))->width, 5);
  EXPECT_EQ(view::background_of(looks, *content.find(Section::battles, "duel")).width, 16);
  EXPECT_EQ(view::icon_of(looks, *content.find(Section::statuses, "weak")),
            view::icon_named(looks, "weak"));
  EXPECT_EQ(view::portrait_of(looks, *content.find(Section::heroes, "knight")).frame->name, "f0");
}

TEST_F(PackWithArt, ABrokenSheetGivesAPlaceholderAndAMessage) {
  folder.write("assets/dummy.json", R"({"frames": )");
  Viewer viewer{load("")};
  EXPECT_THAT(to_string(viewer.animator.looks().warnings()), HasSubstr("dummy.json:1:"));
  EXPECT_EQ(viewer.actor_at(0, kEnemy).actor, "placeholder");
}

}  // namespace
}  // namespace cardtree::test
