#include <gmock/gmock.h>

#include "tests/replay/yard.hpp"
#include "tests/window/desktop.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

class WorkbenchWindow : public testing::Test {
 protected:
  void open(const std::string& script) {
    desktop.launch({"play", "drill", "--pack", yard.pack(), "--seed", "1", "--do", script,
                    "--workbench", "--record", yard.path("record.json")});
    desktop.wait_for("screen", "workbench");
  }
  [[nodiscard]] const Json& shows(std::string_view key) const { return desktop.screen()[key]; }
  [[nodiscard]] std::int64_t first_enemy_hp(const std::string& which) const {
    return shows(which + "_enemy_hp").items().at(0).integer().value();
  }

  Yard yard;
  Desktop desktop;
};

TEST_F(WorkbenchWindow, EditBreakMendAndScrubBack) {
  open("play jab 0; end");
  EXPECT_EQ(first_enemy_hp("shown"), 32);

  yard.edit(R"("attack": 6)", R"("attack": 11)");
  desktop.wait_for("reloads", 1);
  EXPECT_EQ(first_enemy_hp("shown"), 27);
  EXPECT_EQ(shows("command").integer(), 2);
  EXPECT_EQ(shows("changed").text(), "attack 6 became attack 11");

  yard.edit(R"("attack": 11 })", R"("attack": 11 )");
  desktop.wait_for("broken", true);
  EXPECT_THAT(shows("errors").text(), HasSubstr("pack.json:6:"));
  EXPECT_EQ(first_enemy_hp("shown"), 27);

  yard.edit(R"("attack": 11 )", R"("attack": 20 })");
  desktop.wait_for("reloads", 2);
  EXPECT_EQ(shows("errors").text(), "");
  EXPECT_EQ(first_enemy_hp("shown"), 18);

  desktop.click("scrubber start");
  EXPECT_EQ(shows("command").integer(), 0);
  EXPECT_EQ(first_enemy_hp("shown"), 40);
  desktop.click("Show");
  EXPECT_EQ(shows("selected").text(), "attack 20");
  desktop.keys({"Left"});
  EXPECT_EQ(first_enemy_hp("shown"), 40);
  EXPECT_EQ(first_enemy_hp("real"), 18);
}

TEST_F(WorkbenchWindow, AReloadThatNamesAMissingClipWarns) {
  open("play jab 0");
  EXPECT_EQ(shows("spots").find("warnings"), nullptr);
  yard.edit(R"("ms": 200)", R"("ms": 200, "clip": "dance")");
  desktop.wait_for("reloads", 1);
  desktop.click("warnings");
  EXPECT_THAT(shows("warnings").text(), HasSubstr("no actor has the clip 'dance'"));
}

TEST_F(WorkbenchWindow, AFrameReachedByScrubbingEqualsTheOneReachedByPlaying) {
  open("play jab 0; play hail; end; play jab 1; play hail; end; play jab 2; play hail; end");
  desktop.key_until("space", [](const Json& screen) { return screen["command"].integer() >= 2; });
  desktop.keys({"space"});
  const Json played = desktop.screen();
  ASSERT_NE(played["picture"].text(), "");

  desktop.keys({"Left", "Left"});
  EXPECT_NE(shows("ms"), played["ms"]);
  desktop.keys({"Right", "Right"});
  ASSERT_EQ(shows("ms"), played["ms"]);
  EXPECT_EQ(shows("picture").text(), played["picture"].text());
  desktop.click("scrubber start");
  EXPECT_NE(shows("picture").text(), played["picture"].text());
}

TEST_F(WorkbenchWindow, ADraggedPartIsSavedInItsFile) {
  open("play jab 0");
  const std::string before = text_of(yard.pack() / "pack.json");
  desktop.drag_slowly("wind_up ms", "strike cue");
  EXPECT_EQ(shows("unsaved").integer(), 1);
  EXPECT_EQ(text_of(yard.pack() / "pack.json"), before);
  desktop.click("Save");
  EXPECT_EQ(text_of(yard.pack() / "pack.json"), swapped(before, R"("ms": 200)", R"("ms": 300)"));
}

TEST_F(WorkbenchWindow, AMultiHitSkillGetsItsAnimationInTheEditorAlone) {
  open("play hail");
  const std::string before = text_of(yard.pack() / "pack.json");
  const auto click = [&](const std::vector<std::string>& widgets) {
    for (const std::string& widget : widgets) {
      desktop.click(widget);
    }
  };
  click({"Animate", "New", "Create", "part strike", "field cue"});
  desktop.enter("900");
  EXPECT_THAT(shows("message").text(), HasSubstr("past the end"));
  click({"field cue"});
  desktop.enter("90");
  click({"Add", "add shake", "field strength"});
  desktop.enter("3 + 4");
  click({"item return", "×"});
  EXPECT_EQ(shows("undo").text(), "remove return");
  click({"Undo", "Save"});

  const std::string after = text_of(yard.pack() / "pack.json");
  EXPECT_THAT(after, HasSubstr(R"("animation": "hail")"));
  const Json parts = must(parse_json(after, "pack.json"))["animations"]["hail"]["parts"];
  ASSERT_EQ(parts.items().size(), 3);
  EXPECT_EQ(parts.items()[1]["cue"], 90);
  EXPECT_EQ(parts.items()[1]["repeat"], "each_hit");
  EXPECT_EQ(parts.items()[1]["shake"]["strength"], "3 + 4");
  EXPECT_TRUE(after.starts_with(before.substr(0, before.find("\"hail\""))));
}

TEST_F(WorkbenchWindow, SavingAsksBeforeItOverridesStd) {
  open("play hail");
  const std::string before = text_of(yard.pack() / "pack.json");
  desktop.drag_slowly("approach ms", "strike cue");
  desktop.click("Save");
  desktop.click("Cancel");
  desktop.keys({"F1"});
  EXPECT_THAT(shows("message").text(), HasSubstr("not saved"));
  EXPECT_EQ(text_of(yard.pack() / "pack.json"), before);
  desktop.click("Save");
  desktop.click("Override and save");
  EXPECT_THAT(text_of(yard.pack() / "pack.json"), HasSubstr(R"("std:perform": { "patch": )"));
}

TEST_F(WorkbenchWindow, TheBattleGoesOnFromTheSandboxAndItsReplayStaysTrue) {
  open("play jab 0; end");
  desktop.keys({"Prior"});
  desktop.click("Sandbox");
  desktop.click("add peek");
  EXPECT_EQ(shows("kept").integer(), 1);
  desktop.click("Save as test");
  EXPECT_THAT(shows("message").text(), HasSubstr("tests/situation.json"));
  desktop.keys({"F1"});
  EXPECT_NE(shows("screen").text(), "workbench");
  desktop.keys({"F1"});
  EXPECT_EQ(shows("commands").integer(), 2);

  const Replay replay = must(read_replay(yard.path("record.json")));
  EXPECT_EQ(replay.steps.back().command.value().kind, Command::Kind::sandbox);
  must(verify(replay));
}

}  // namespace
}  // namespace cardtree::test
