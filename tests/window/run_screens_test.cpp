#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <initializer_list>
#include <string>

#include "core/base/generator.hpp"
#include "tests/window/battle_driver.hpp"
#include "tests/window/desktop.hpp"

namespace cardtree::test {
namespace {

/// Plays the run `stroll` by its keys, and waits after each group of them.
class Stroller : public BattleDriver {
 public:
  Stroller() : BattleDriver("stroll", stroll_content()) {}

  void press(std::initializer_list<std::u32string_view> groups) {
    for (const std::u32string_view group : groups) {
      keys(group);
      settle();
    }
  }
  /// Through the first fight and its reward, to the fork in the map.
  void reach_fork() { press({U"1", U"11", U"\n", U"2"}); }
  [[nodiscard]] const gui::HudState& hud() const { return controller.hud(); }
};

TEST(RunScreens, TheShownStateFollowsTheRunPastABattle) {
  Stroller player;
  for (const std::u32string_view keys : {U"1", U"11", U"\n", U"1", U"2", U"1"}) {
    player.press({keys});
    EXPECT_EQ(player.shown(), player.session.seen().snapshot()) << player.commands().back();
  }
  EXPECT_EQ(player.hud().page->title, "The Bottom");
  EXPECT_EQ(player.controller.scene().stage.units.size(), 1) << "no enemy is left on the stage";
}

TEST(RunScreens, TheDeckAndTheMapOpenInABattle) {
  Stroller player;
  player.press({U"1", U"C"});
  ASSERT_TRUE(player.hud().picker);
  EXPECT_EQ(player.hud().picker->size(), 5);
  player.press({U"C", U"M", U"11", U"E"});
  ASSERT_TRUE(player.hud().map);
  EXPECT_EQ(player.commands().size(), 1) << "the map takes no command in a battle";
  player.press({U"\x1B"});
  EXPECT_FALSE(player.hud().map);
}

TEST(RunScreens, ABranchOpensItsCardsWithTheirUpgradesAndCanBeLeft) {
  Stroller player;
  player.reach_fork();
  player.press({U"1", U"2"});
  ASSERT_TRUE(player.hud().picker);
  const gui::CardFace& face = player.hud().picker->faces.front();
  ASSERT_TRUE(face.upgraded);
  EXPECT_THAT(to_string(face.upgraded->text), testing::HasSubstr("60"));

  const std::size_t given = player.commands().size();
  player.press({U"\x1B"});
  EXPECT_EQ(player.commands().size(), given);
  player.press({U"2", U"3"});
  EXPECT_EQ(player.commands().back(), "choose 3");
  EXPECT_EQ(player.shown().card(player.shown().heroes[0].zone("deck")[2])->level, 1);
}

TEST(RunScreens, AShopShowsWhatIsTooDearAndDoesNotSellIt) {
  Stroller player;
  player.reach_fork();
  player.press({U"1", U"1", U"1"});
  const std::size_t given = player.commands().size();
  player.press({U"2"});
  EXPECT_EQ(player.hud().page->options[1].price, 999);
  EXPECT_EQ(player.commands().size(), given);
  EXPECT_EQ(player.hud().notice, "You cannot pay for that.");
}

TEST(RunScreens, ARelicGlowsBetweenBattles) {
  Stroller player;
  player.reach_fork();
  player.keys(U"1");
  bool glowed = false;
  while (!player.hud().page) {
    player.controller.update(40);
    for (const view::Highlight& glow : player.controller.scene().stage.highlights) {
      glowed = glowed || glow.card == player.shown().heroes[0].zone("relics").front();
    }
  }
  EXPECT_TRUE(glowed);
}

TEST(RunScreens, RandomKeysTakeAPartyToTheEndAndNeverLoseTheShownState) {
  static constexpr std::u32string_view kKeys =
      U"1111223\n\n\n\t\x1B"
      U"CDMSUV\xF701\xF703";
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    BattleDriver player{"stroll", stroll_content(),
                        Json::object({{"heroes", Json::array({"walker", "runner"})}})};
    Generator dice = Generator::stream(seed, 0);
    for (int left = 3000; left > 0 && player.session.seen().outcome() == Outcome::ongoing; --left) {
      player.key(kKeys[dice.below(static_cast<unsigned>(kKeys.size()))]);
      player.controller.update(200);
      if (player.controller.idle()) {
        ASSERT_EQ(player.shown(), player.session.seen().snapshot()) << seed;
      }
    }
    EXPECT_NE(player.session.seen().outcome(), Outcome::ongoing) << seed;
  }
}

void win_by_mouse(Desktop& desktop) {
  for (const Json::Member& spot : desktop.screen()["spots"].members()) {
    if (spot.key.starts_with("card smite")) {
      desktop.drag(std::string{spot.key}, "hero 0");
      return;
    }
  }
  FAIL() << "there is no card to play in " << to_string(desktop.screen());
}

TEST(RealWindow, TheMousePlaysARunThroughEveryKindOfRoomAndSurvivesKills) {
  Desktop desktop;
  const auto record = desktop.home().path() / "run.json";
  const auto click = [&](std::initializer_list<const char*> widgets) {
    for (const char* widget : widgets) {
      desktop.click(widget);
    }
    return desktop.screen()["page"].text();
  };
  const auto kill_and_continue = [&] {
    desktop.launch({"play", "--pack", kStrollPack, "--record", record});
    desktop.resize(640, 360);
    desktop.keys({"Return"});
  };
  desktop.launch({"play", "stroll", "--pack", kStrollPack, "--seed", "1"});
  desktop.resize(640, 360);
  click({"place 0"});
  win_by_mouse(desktop);
  EXPECT_EQ(click({"button proceed"}), "Rewards");
  EXPECT_EQ(click({"page option 0", "place 2"}), "A Well");
  EXPECT_EQ(click({"page option 0", "page option 0", "place 3", "page option 0"}), "Stall");

  kill_and_continue();
  EXPECT_EQ(desktop.screen()["page"].text(), "Stall");
  EXPECT_EQ(click({"page option 1", "option 0", "page option 1", "place 4"}), "Treasure");
  EXPECT_EQ(click({"page option 0", "place 5"}), "Rest");
  click({"page option 1", "option 0"});

  kill_and_continue();
  click({"place 6"});
  win_by_mouse(desktop);
  EXPECT_EQ(click({"button proceed"}), "Rewards");
  EXPECT_EQ(click({"page option 0", "place 7"}), "The Bottom");
  click({"page option 0", "place 8"});
  win_by_mouse(desktop);
  EXPECT_EQ(desktop.screen()["result"].text(), "win");
  EXPECT_EQ(run_cardtree({"verify", record}).status, 0);

  click({"button main_menu"});
  EXPECT_EQ(desktop.screen()["saves"].integer(), 0);
  EXPECT_EQ(desktop.screen()["past_runs"].integer(), 1);
  const Json past = must(read_json(desktop.home().path() / "cardtree/history.json"))["runs"];
  EXPECT_EQ(to_string(past), R"([{"run":"stroll:stroll","heroes":["stroll:walker"],)"
                             R"("difficulty":0,"floor":8,"result":"win","seed":"1"}])");
  EXPECT_EQ(desktop.program().err(), "");
}

}  // namespace
}  // namespace cardtree::test
