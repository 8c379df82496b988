#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/generator.hpp"
#include "core/session/replay_session.hpp"
#include "tests/window/sitting.hpp"
#include "view/ui/battle/tooltips.hpp"

namespace cardtree::test {
namespace {

using gui::Button;
using gui::Spot;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr gui::Vec2 kOpenSky{640, 250};

std::vector<std::string> tip_titles(Sitting& player, const Spot& spot) {
  gui::Captions captions{player.director.writer()};
  captions.follow(player.director.moment());
  std::vector<std::string> titles;
  for (const gui::Tip& tip : tips_for(player.director.moment(), {.focus = spot}, captions)) {
    titles.push_back(tip.title);
  }
  return titles;
}

TEST(Mouse, PlaysACardByClickingItAndThenItsTarget) {
  Sitting player{"basics"};
  player.click(player.card(0));
  player.click(Sitting::enemy(1));
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("jab 1"));
}

TEST(Mouse, PlaysACardByDraggingIt) {
  Sitting player{"basics"};
  player.drag(player.where(player.card(2)), kOpenSky);
  player.settle();
  player.drag(player.where(player.card(0)), player.where(Sitting::enemy(0)));
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("parry", "jab 0"));
}

TEST(Mouse, PutsACardBackWhenItIsDroppedOnNoTarget) {
  Sitting player{"basics"};
  player.drag(player.where(player.card(0)), kOpenSky);
  player.drag(player.where(player.card(2)), player.where(player.card(4)));
  player.click(player.card(0));
  player.director.handle({.kind = gui::Input::Kind::right_press, .at = kOpenSky});
  player.click(Sitting::enemy(0));
  player.settle();
  EXPECT_THAT(player.commands(), IsEmpty());
}

TEST(Mouse, UsesAPotionAndACardOfAPlayablePile) {
  Sitting player{"basics"};
  player.click({.kind = Spot::Kind::item, .card = player.shown().heroes[0].zone("potions")[0]});
  player.click(Sitting::enemy(0));
  player.settle();
  player.click({.kind = Spot::Kind::pile, .subject = drill_content().find(Section::zones, "belt")});
  player.click(Spot::option(0));
  player.click(kOpenSky);
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("dart 0", "parry"));
}

TEST(Queue, ASlidingCardClickedTwiceAndThenEndTurnPlaysOnce) {
  Sitting player{"basics"};
  const Spot parry = player.card(2);
  player.keys(U"1\n");
  player.director.update(0);
  const gui::Vec2 resting = player.where(parry);
  player.director.update(60);
  ASSERT_NE(player.where(parry), resting) << "the hand should be closing up";

  for (int click = 0; click < 4; ++click) {
    player.click(parry);
    player.director.update(15);
  }
  player.click(Button::end_turn);
  player.click(Button::end_turn);
  EXPECT_THAT(player.commands(), ElementsAre("jab 0"));
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("jab 0", "parry", "end"));
}

TEST(Queue, ChecksEachCommandAgainAndKeepsTheRest) {
  Sitting player{"basics"};
  for (const std::size_t place : {0, 1}) {
    player.click(player.card(place));
    player.click(Sitting::enemy(1));
  }
  player.keys(U"4\n3\n");
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("jab 1", "parry"));
  EXPECT_EQ(player.director.hud().notice, "Not enough Energy for Heave.");
}

TEST(Queue, ALateSecondEndTurnDoesNotEndTheNextTurn) {
  Sitting player{"basics"};
  player.key(U'E');
  player.director.update(0);
  player.director.update(100);
  player.key(U'E');
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("end"));
}

TEST(Keyboard, AimsWithTheArrows) {
  Sitting player{"basics"};
  for (const char32_t key :
       {gui::key_right, gui::key_right, gui::key_enter, gui::key_right, gui::key_enter}) {
    player.key(key);
  }
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("jab 1"));
}

TEST(Keyboard, ReachesEverythingThatTheMouseCan) {
  Sitting player{"basics"};
  std::vector<Spot> reached;
  player.key(gui::key_right);
  for (int row = 0; row < 3; ++row) {
    for (int step = 0; step < 16; ++step) {
      player.key(gui::key_right);
      reached.push_back(player.director.hud().focus);
    }
    player.key(gui::key_up);
  }
  for (const gui::Region& region : player.director.layout().regions) {
    // A unit's tooltip tells of its statuses.
    const bool is_status = region.spot.kind == Spot::Kind::status;
    EXPECT_THAT(reached, testing::Contains(is_status ? Spot::of(region.spot.unit) : region.spot));
  }
}

TEST(Keyboard, RestartsOnlyOnceTheBattleIsOver) {
  Sitting player{"duel"};
  player.key(U'R');
  EXPECT_EQ(player.director.take_request(), std::nullopt);
  player.keys(U"11");
  player.settle();
  player.key(gui::key_enter);
  EXPECT_EQ(player.director.take_request(), Button::restart);
}

TEST(Clock, FollowsSpeedPauseAndSkip) {
  Sitting player{"basics"};
  const auto passes = [&](Millis real) {
    const Millis before = player.director.moment().animator.now();
    player.director.update(real);
    return player.director.moment().animator.now() - before;
  };
  player.keys(U"1\n--");
  player.director.update(0);
  EXPECT_EQ(passes(6) + passes(6), 3);
  player.keys(U"=========");
  EXPECT_EQ(passes(10), 40);
  player.key(U'P');
  EXPECT_EQ(passes(10), 0);
  player.key(U'S');
  EXPECT_EQ(player.shown(), player.session.seen().snapshot());
}

TEST(Undo, PutsTheCardBack) {
  Sitting player{"basics"};
  const Snapshot before = player.shown();
  player.keys(U"1\n");
  player.settle();
  player.click(Button::undo);
  player.settle();
  EXPECT_EQ(player.shown(), before);
  EXPECT_THAT(player.commands(), IsEmpty());
}

TEST(Party, MovesOnToTheHeroWhoHasNotEnded) {
  Sitting player{"party"};
  player.click(Spot::of(UnitId{Side::hero, 1}));
  player.keys(U"1\nE");
  player.settle();
  EXPECT_EQ(player.director.moment().hero, 0);
  player.keys(U"1\n");
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("parry", "hero 1 end", "jab 0"));
}

TEST(Spectator, LooksButGivesNoCommand) {
  Sitting player{"basics"};
  ReplaySession session{player.session.recording()};
  gui::Director watcher{
      session, player.settings, {drill_content(), player.director.moment().animator.looks()}};
  for (const char32_t key : std::u32string_view{U"S11ED"}) {
    watcher.handle({.kind = gui::Input::Kind::key, .key = key});
    watcher.update(0);
  }
  EXPECT_EQ(watcher.hud().notice, "");
  EXPECT_EQ(watcher.hud().picker->size(), 5);
}

TEST(Bots, AHintChangesNothingAndAutoplayFinishes) {
  Sitting player{"duel"};
  player.key(U'H');
  player.settle();
  EXPECT_EQ(player.director.hud().notice, "Hint: play Jab on Post.");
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
    Sitting player{battle};
    for (int step = 0; step < 400; ++step) {
      const auto& regions = player.director.layout().regions;
      const auto somewhere = [&] { return regions[dice.below(regions.size())].rect.centre(); };
      if (const gui::Vec2 from = somewhere(); dice.below(2) == 0) {
        player.key(kKeys[dice.below(kKeys.size())]);
      } else if (from.y > gui::kTopBarHeight) {
        player.drag(from, dice.below(2) == 0 ? from : somewhere());
      }
      player.director.update(dice.below(150));
      painter.canvas().begin(gui::kStage.size());
      player.director.paint(painter);
    }
    player.settle();
    EXPECT_EQ(player.shown(), player.session.recording().battle().snapshot()) << battle;
    commands += player.commands().size();
  }
  EXPECT_GT(commands, 20);
}

TEST(Texts, ACardShowsItsNumbersForTheTargetThatItPointsAt) {
  Sitting player{"basics"};
  gui::Captions captions{player.director.writer()};
  const gui::Moment moment = player.director.moment();
  captions.follow(moment);
  const auto text = [&](std::uint8_t enemy) {
    return to_string(captions.face(moment, player.card(0).card, UnitId{Side::enemy, enemy}).text);
  };
  EXPECT_THAT(text(0), HasSubstr("7"));
  EXPECT_THAT(text(1), HasSubstr("10"));
  EXPECT_THAT(tip_titles(player, Sitting::enemy(1)),
              ElementsAre("Post 2", "Next: Swing", "Vulnerable 2"));
}

TEST(Texts, AStatusThatNeverStacksHasNoCount) {
  const Json setup = must(
      parse_json(R"({"enemies": [{"id": "post", "statuses": {"poised": 1, "weak": 1}}]})", "test"));
  Sitting player{"duel", drill_content(), setup};
  EXPECT_THAT(tip_titles(player, Sitting::enemy(0)), testing::IsSupersetOf({"Poised", "Weak 1"}));
}

TEST(Texts, TheLogTellsOfAHitOnlyOnceItShows) {
  Sitting player{"basics"};
  const auto tells_of_hit = [&] {
    return std::ranges::any_of(player.director.log().lines(), [](const gui::BattleLog::Line& line) {
      return line.text.find('7') != std::string::npos;
    });
  };
  player.keys(U"1\n");
  player.director.update(0);
  EXPECT_FALSE(tells_of_hit());
  player.settle();
  EXPECT_TRUE(tells_of_hit());
}

}  // namespace
}  // namespace cardtree::test
