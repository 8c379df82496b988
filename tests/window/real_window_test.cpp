#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "cardtree/bot.hpp"
#include "cardtree/replay.hpp"
#include "tests/window/desktop.hpp"
#include "tests/window/drill.hpp"
#include "view/ui/screens/log_panel.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

/// By turns a drag, or a click on the card and then on its target.
void give_by_mouse(Desktop& desktop, const Command& command, bool drags) {
  if (command.kind == Command::Kind::end) {
    desktop.click("button end_turn");
    return;
  }
  const std::string card = fmt::format("card {}#{}", command.card, static_cast<int>(*command.copy));
  const std::string target = command.target ? to_string(*command.target) : "hero 0";
  if (drags) {
    desktop.drag(card, target);
  } else {
    desktop.click(card);
    desktop.click(target);
  }
}

TEST(RealWindow, TheMouseWinsTheSampleBattleAndItsRecordingVerifies) {
  Desktop desktop;
  const auto record = desktop.home().path() / "win.json";
  desktop.launch({"play", "sample", "--seed", "1", "--record", record});

  Battle twin = must(Battle::start(must(Encounter::link(sample_content(), "sample")), 1)).battle;
  Bot bot{{.kind = BotKind::greedy}, 1};
  for (int given = 0; const auto command = bot.next(twin); ++given) {
    if (given == 2) {
      desktop.resize(640, 360);
    }
    give_by_mouse(desktop, *command, given % 2 == 1);
    ASSERT_TRUE(twin.apply(*command));
    ASSERT_EQ(must(read_replay(record)).steps.back().hash, twin.hash()) << to_string(*command);
  }

  EXPECT_EQ(desktop.screen()["result"].text(), "win");
  const Finished verify = run_cardtree({"verify", record});
  EXPECT_EQ(verify.status, 0) << verify.err;
  EXPECT_EQ(desktop.program().err(), "");
  desktop.click("button restart");
  EXPECT_EQ(desktop.screen()["result"].text(), "ongoing");
}

TEST(RealWindow, TheKeyboardPlaysAGauntletFromTheMenuAndContinuesItAfterAKill) {
  Desktop desktop;
  desktop.launch({"play", "--pack", kDrillPack});
  desktop.resize(640, 360);
  EXPECT_EQ(desktop.screen()["entry"].text(), "ladder");
  desktop.keys({"Return", "1", "Return"});
  EXPECT_EQ(desktop.screen()["result"].text(), "win");
  desktop.keys({"Return", "1", "Return"});
  EXPECT_EQ(desktop.screen()["caption"].text(), "Battle 2 of 2");
  desktop.keys({"e"});

  desktop.launch({"play", "--pack", kDrillPack});
  EXPECT_EQ(desktop.screen()["saves"].integer(), 1);
  desktop.keys({"Return"});
  EXPECT_EQ(desktop.screen()["caption"].text(), "Battle 2 of 2");
  EXPECT_EQ(desktop.screen()["turn"].integer(), 2);
  EXPECT_THAT(to_string(desktop.screen()["spots"]), HasSubstr("card charm"));
}

TEST(RealWindow, DialogsOpenOverABattleAndItsRewardAndLoseNeither) {
  Desktop desktop;
  desktop.launch({"play", "ladder", "--pack", kDrillPack});
  desktop.resize(640, 360);
  desktop.keys({"k"});
  EXPECT_EQ(desktop.screen()["screen"].text(), "dialog");
  desktop.keys({"1", "Escape"});
  EXPECT_EQ(desktop.screen()["screen"].text(), "battle");
  EXPECT_EQ(desktop.screen()["result"].text(), "ongoing");

  desktop.keys({"1", "Return", "Return", "Escape"});
  EXPECT_EQ(desktop.screen()["screen"].text(), "dialog");
  desktop.keys({"Escape", "F1"});
  EXPECT_EQ(desktop.screen()["screen"].text(), "battle") << "a reward has no workbench";
  desktop.click("button decline");
  desktop.click("option 0");
  EXPECT_EQ(desktop.screen()["caption"].text(), "Battle 2 of 2");
}

TEST(RealWindow, ADoubleClickTakesOneReward) {
  Desktop desktop;
  desktop.launch({"play", "ladder", "--pack", kDrillPack});
  desktop.resize(640, 360);
  desktop.keys({"1", "Return", "Return"});
  desktop.double_click("option 0");
  EXPECT_EQ(desktop.screen()["caption"].text(), "Battle 1 of 2");
  desktop.click("option 0");
  EXPECT_EQ(desktop.screen()["caption"].text(), "Battle 2 of 2");
}

TEST(RealWindow, RestartAsksFirstAndEnterKeepsTheBattle) {
  Desktop desktop;
  desktop.launch({"play", "duel", "--pack", kDrillPack, "--do", "end"});
  desktop.resize(640, 360);
  const std::vector<std::string> to_restart{"Escape", "Up", "Up", "Right", "Return"};
  desktop.keys(to_restart);
  EXPECT_EQ(desktop.screen()["dialog"].text(), "restart");
  desktop.keys({"Return"});
  EXPECT_EQ(desktop.screen()["screen"].text(), "battle");
  EXPECT_EQ(desktop.screen()["turn"].integer(), 2);
  desktop.keys(to_restart);
  desktop.keys({"Right", "Return"});
  EXPECT_EQ(desktop.screen()["turn"].integer(), 1);
}

TEST(RealWindow, KeysAreWhatTheyTypeOnTheLayout) {
  Desktop desktop;
  desktop.launch({"play", "duel", "--pack", kDrillPack});
  desktop.resize(640, 360);
  const auto speed = [&] {
    return must(read_json(desktop.home().path() / "cardtree/settings.json"))["speed"].integer();
  };
  // Keys are given by their X keycodes. X takes up the test's own keyboard at its first key, here
  // Right.
  desktop.keys({"114"});
  desktop.set_layout("de");
  desktop.keys({"61"});  // "-"
  EXPECT_EQ(speed(), 3);
  desktop.keys({"35"});  // "+"
  EXPECT_EQ(speed(), 4);
  desktop.set_layout("fr");
  desktop.keys({"15"});  // "-", below the 6
  EXPECT_EQ(speed(), 3);
  desktop.keys({"10", "10"});  // "&", below the 1
  EXPECT_EQ(desktop.screen()["result"].text(), "win");
}

TEST(RealWindow, TheOpenLogCoversNothingThatCanBeClicked) {
  Desktop desktop;
  desktop.launch({"play", "duel", "--pack", kDrillPack});
  desktop.resize(640, 360);
  desktop.keys({"l"});
  ASSERT_FALSE(desktop.screen()["spots"].members().empty());
  for (const Json::Member& spot : desktop.screen()["spots"].members()) {
    EXPECT_GT(spot.value.items().front().real(), gui::LogPanel::kArea.right()) << spot.key;
  }
  desktop.click("button end_turn");
  EXPECT_EQ(desktop.screen()["turn"].integer(), 2);
}

TEST(RealWindow, OneKeyWritesABugReportThatPlaysBackAndSettingsAreKept) {
  Desktop desktop;
  desktop.launch({"play", "duel", "--pack", kDrillPack, "--do", "end; play jab 0", "--lang", "ko"});
  desktop.keys({"F8", "minus"});
  const Json settings = must(read_json(desktop.home().path() / "cardtree/settings.json"));
  EXPECT_EQ(settings["speed"].integer(), 3);
  EXPECT_EQ(settings["language"].text(), "en") << "--lang holds for one run";

  const std::filesystem::directory_iterator report{desktop.home().path() / "cardtree/reports"};
  desktop.launch({"play", "--replay", report->path()});
  desktop.wait_for("result", "win");
  EXPECT_EQ(desktop.screen()["caption"].text(), "Replay, command 2 of 2");
}

}  // namespace
}  // namespace cardtree::test
