#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/generator.hpp"
#include "core/session/replay_session.hpp"
#include "tests/window/battle_driver.hpp"

namespace cardtree::test {
namespace {

using gui::Button;
using gui::Widget;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr gui::Vec2 kOpenSky{640, 250};

std::vector<std::string> tip_titles(BattleDriver& player, const Widget& widget) {
  gui::HudCache cache{player.controller.writer()};
  cache.follow(player.controller.scene());
  std::vector<std::string> titles;
  for (const gui::Tip& tip : tips_for(player.controller.scene(), {.focus = widget}, cache)) {
    titles.push_back(tip.title);
  }
  return titles;
}

TEST(Mouse, PlaysACardByClickingItAndThenItsTarget) {
  BattleDriver player{"basics"};
  player.click(player.card(0));
  player.click(BattleDriver::enemy(1));
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("jab 1"));
}

TEST(Mouse, PlaysACardByDraggingIt) {
  BattleDriver player{"basics"};
  player.drag(player.where(player.card(2)), kOpenSky);
  player.settle();
  player.drag(player.where(player.card(0)), player.where(BattleDriver::enemy(0)));
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("parry", "jab 0"));
}

TEST(Mouse, PutsACardBackWhenItIsDroppedOnNoTarget) {
  BattleDriver player{"basics"};
  player.drag(player.where(player.card(0)), kOpenSky);
  player.drag(player.where(player.card(2)), player.where(player.card(4)));
  player.click(player.card(0));
  player.controller.handle({.kind = gui::Input::Kind::right_press, .at = kOpenSky});
  player.click(BattleDriver::enemy(0));
  player.settle();
  EXPECT_THAT(player.commands(), IsEmpty());
}

TEST(Mouse, UsesAPotionAndACardOfAPlayablePile) {
  BattleDriver player{"basics"};
  player.click({.kind = Widget::Kind::item, .card = player.shown().heroes[0].zone("potions")[0]});
  player.click(BattleDriver::enemy(0));
  player.settle();
  player.click(
      {.kind = Widget::Kind::pile, .subject = drill_content().find(Section::zones, "belt")});
  player.click(Widget::option(0));
  player.click(kOpenSky);
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("dart 0", "parry"));
}

TEST(Queue, ASlidingCardClickedTwiceAndThenEndTurnPlaysOnce) {
  BattleDriver player{"basics"};
  const Widget parry = player.card(2);
  player.keys(U"1\n");
  player.controller.update(0);
  const gui::Vec2 resting = player.where(parry);
  player.controller.update(60);
  ASSERT_NE(player.where(parry), resting) << "the hand should be closing up";

  for (int click = 0; click < 4; ++click) {
    player.click(parry);
    player.controller.update(15);
  }
  player.click(Button::end_turn);
  player.click(Button::end_turn);
  EXPECT_THAT(player.commands(), ElementsAre("jab 0"));
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("jab 0", "parry", "end"));
}

TEST(Queue, ChecksEachCommandAgainAndKeepsTheRest) {
  BattleDriver player{"basics"};
  for (const std::size_t place : {0, 1}) {
    player.click(player.card(place));
    player.click(BattleDriver::enemy(1));
  }
  player.keys(U"4\n3\n");
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("jab 1", "parry"));
  EXPECT_EQ(player.controller.hud().notice, "Not enough Energy for Heave.");
}

TEST(Queue, ALateSecondEndTurnDoesNotEndTheNextTurn) {
  BattleDriver player{"basics"};
  player.key(U'E');
  player.controller.update(0);
  player.controller.update(100);
  player.key(U'E');
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("end"));
}

TEST(Keyboard, AimsWithTheArrows) {
  BattleDriver player{"basics"};
  for (const char32_t key :
       {gui::key_right, gui::key_right, gui::key_enter, gui::key_right, gui::key_enter}) {
    player.key(key);
  }
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("jab 1"));
}

TEST(Keyboard, ReachesEverythingThatTheMouseCan) {
  BattleDriver player{"basics"};
  std::vector<Widget> reached;
  player.key(gui::key_right);
  for (int row = 0; row < 3; ++row) {
    for (int step = 0; step < 16; ++step) {
      player.key(gui::key_right);
      reached.push_back(player.controller.hud().focus);
    }
    player.key(gui::key_up);
  }
  for (const gui::Region& region : player.controller.layout().regions) {
    // A unit's tooltip tells of its statuses.
    const bool is_status = region.widget.kind == Widget::Kind::status;
    EXPECT_THAT(reached,
                testing::Contains(is_status ? Widget::of(region.widget.unit) : region.widget));
  }
}

TEST(Keyboard, RestartsOnlyOnceTheBattleIsOver) {
  BattleDriver player{"duel"};
  player.key(U'R');
  EXPECT_EQ(player.controller.take_request(), std::nullopt);
  player.keys(U"11");
  player.settle();
  player.key(gui::key_enter);
  EXPECT_EQ(player.controller.take_request(), Button::restart);
}

TEST(Clock, FollowsSpeedPauseAndSkip) {
  BattleDriver player{"basics"};
  const auto passes = [&](Millis real) {
    const Millis before = player.controller.scene().animator.now();
    player.controller.update(real);
    return player.controller.scene().animator.now() - before;
  };
  player.keys(U"1\n--");
  player.controller.update(0);
  EXPECT_EQ(passes(6) + passes(6), 3);
  player.keys(U"=========");
  EXPECT_EQ(passes(10), 40);
  player.key(U'P');
  EXPECT_EQ(passes(10), 0);
  player.key(U'S');
  EXPECT_EQ(player.shown(), player.session.seen().snapshot());
}

TEST(Undo, PutsTheCardBack) {
  BattleDriver player{"basics"};
  const Snapshot before = player.shown();
  player.keys(U"1\n");
  player.settle();
  player.click(Button::undo);
  player.settle();
  EXPECT_EQ(player.shown(), before);
  EXPECT_THAT(player.commands(), IsEmpty());
}

TEST(Party, MovesOnToTheHeroWhoHasNotEnded) {
  BattleDriver player{"party"};
  player.click(Widget::of(UnitId{Side::hero, 1}));
  player.keys(U"1\nE");
  player.settle();
  EXPECT_EQ(player.controller.scene().hero, 0);
  player.keys(U"1\n");
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("parry", "hero 1 end", "jab 0"));
}

TEST(Spectator, LooksButGivesNoCommand) {
  BattleDriver player{"basics"};
  ReplaySession session{player.session.recording()};
  gui::BattleController watcher{
      session, player.settings, {drill_content(), player.controller.scene().animator.looks()}};
  for (const char32_t key : std::u32string_view{U"S11ED"}) {
    watcher.handle({.kind = gui::Input::Kind::key, .key = key});
    watcher.update(0);
  }
  EXPECT_EQ(watcher.hud().notice, "");
  EXPECT_EQ(watcher.hud().picker->size(), 5);
}

TEST(Bots, AHintChangesNothingAndAutoplayFinishes) {
  BattleDriver player{"duel"};
  player.key(U'H');
  player.settle();
  EXPECT_EQ(player.controller.hud().notice, "Hint: play Jab on Post.");
  EXPECT_THAT(player.commands(), IsEmpty());
  player.key(U'A');
  player.settle();
  EXPECT_EQ(player.shown().outcome, Outcome::win);
}

TEST(AnyInput, LeavesTheScreenShowingTheRealState) {
  constexpr std::u32string_view kKeys = U"1122334455\n\n\n\n\t\x1B\uF700\uF701\uF702\uF703EUDXVS";
  gui::Painter painter{must(gui::Fonts::find())};
  Generator dice{7};
  std::size_t commands = 0;
  for (const char* battle : {"basics", "choices", "party", "duel"}) {
    BattleDriver player{battle};
    for (int step = 0; step < 400; ++step) {
      const auto& regions = player.controller.layout().regions;
      const auto somewhere = [&] { return regions[dice.below(regions.size())].rect.centre(); };
      if (const gui::Vec2 from = somewhere(); dice.below(2) == 0) {
        player.key(kKeys[dice.below(kKeys.size())]);
      } else if (from.y > player.controller.layout().places->field.y) {
        player.drag(from, dice.below(2) == 0 ? from : somewhere());
      }
      player.controller.update(dice.below(150));
      painter.canvas().begin(gui::kStage.size());
      player.controller.paint(painter);
    }
    player.settle();
    EXPECT_EQ(player.shown(), player.session.recording().battle().snapshot()) << battle;
    commands += player.commands().size();
  }
  EXPECT_GT(commands, 20);
}

TEST(Texts, ACardShowsItsNumbersForTheTargetThatItPointsAt) {
  BattleDriver player{"basics"};
  gui::HudCache cache{player.controller.writer()};
  const gui::Scene scene = player.controller.scene();
  cache.follow(scene);
  const auto text = [&](std::uint8_t enemy) {
    return to_string(cache.face(scene, player.card(0).card, {UnitId{Side::enemy, enemy}}).text);
  };
  EXPECT_THAT(text(0), HasSubstr("7"));
  EXPECT_THAT(text(1), HasSubstr("10"));
  EXPECT_THAT(tip_titles(player, BattleDriver::enemy(1)),
              ElementsAre("Post 2", "Next: Swing", "Vulnerable 2"));
}

TEST(Texts, AStatusThatNeverStacksHasNoCount) {
  const Json setup = must(
      parse_json(R"({"enemies": [{"id": "post", "statuses": {"poised": 1, "weak": 1}}]})", "test"));
  BattleDriver player{"duel", drill_content(), setup};
  EXPECT_THAT(tip_titles(player, BattleDriver::enemy(0)),
              testing::IsSupersetOf({"Poised", "Weak 1"}));
}

TEST(Texts, TheLogTellsOfAHitOnlyOnceItShows) {
  BattleDriver player{"basics"};
  const auto tells_of_hit = [&] {
    return std::ranges::any_of(
        player.controller.log().lines(),
        [](const gui::BattleLog::Line& line) { return line.text.find('7') != std::string::npos; });
  };
  player.keys(U"1\n");
  player.controller.update(0);
  EXPECT_FALSE(tells_of_hit());
  player.settle();
  EXPECT_TRUE(tells_of_hit());
}

}  // namespace
}  // namespace cardtree::test
