#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "app/window/local_battle.hpp"
#include "tests/window/battle_driver.hpp"

namespace cardtree::test {
namespace {

using gui::Button;
using gui::Widget;
using testing::ElementsAre;

class Choosing : public testing::Test {
 protected:
  /// Plays the card under this number key.
  void play(char32_t number) {
    player.key(number);
    player.key(number);
    player.settle();
  }

  BattleDriver player{"choices"};
};

TEST_F(Choosing, SeveralCardsNeedsThatManyAndConfirm) {
  play(U'1');
  player.click(Widget::option(3));
  player.click(Button::confirm);
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("sift"));
  player.click(Widget::option(0));
  player.click(Button::confirm);
  player.settle();
  EXPECT_EQ(player.shown().heroes[0].zone("discard_pile").size(), 3);
  EXPECT_EQ(player.shown().card(player.card(0).card)->definition->id, "invent");
}

TEST_F(Choosing, AUnitIsAClickOnTheStage) {
  play(U'2');
  player.click(player.controller.scene().stage.placement({Side::enemy, 1})->bounds.centre());
  player.settle();
  EXPECT_EQ(player.shown().enemies[0].stacks("weak"), 0);
  EXPECT_EQ(player.shown().enemies[1].stacks("weak"), 1);
}

TEST_F(Choosing, AnOfferOrABranchIsOneKey) {
  play(U'4');
  player.key(U'2');
  player.settle();
  EXPECT_EQ(player.shown().heroes[0].stacks("strength"), 1);
  play(U'3');
  player.key(gui::key_enter);
  player.settle();
  EXPECT_EQ(player.shown().card(player.card(3).card)->definition->id, "heave");
}

TEST_F(Choosing, EscapeCancelsAndGivesTheCostBack) {
  const Snapshot before = player.shown();
  play(U'1');
  player.key(gui::key_escape);
  player.settle();
  EXPECT_EQ(player.shown(), before);
  EXPECT_FALSE(player.controller.hud().picker);
}

TEST_F(Choosing, CommandsQueuedBehindItWaitForTheAnswer) {
  player.keys(U"4455");
  player.key(gui::key_enter);
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("fork"));
  player.key(U'1');
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("fork", "choose 0", "jab 0"));
}

TEST_F(Choosing, AutoplayAnswersWithCommandsQueuedBehind) {
  player.keys(U"4455A");
  while (player.commands().size() < 3) {
    player.controller.update(200);
  }
  EXPECT_EQ(player.commands()[2], "jab 0");
}

TEST_F(Choosing, ALookAtTheBattlePlaysNothing) {
  play(U'4');
  player.keys(U"VE");
  player.click(player.card(3));
  player.click(BattleDriver::enemy(0));
  player.settle();
  EXPECT_THAT(player.commands(), ElementsAre("fork"));
}

TEST_F(Choosing, APileCanBeLookedThroughAndThePicksStay) {
  play(U'1');
  player.click(Widget::option(3));
  player.key(U'D');
  EXPECT_EQ(player.controller.hud().picker->title, "Draw pile");
  player.key(gui::key_escape);
  EXPECT_THAT(player.controller.hud().picker->picked, ElementsAre(3));
  EXPECT_THAT(player.commands(), ElementsAre("sift"));
}

/// A battle is won, and Heave is on offer.
class Reward : public testing::Test {
 protected:
  Reward() {
    player.keys(U"11");
    player.settle();
    player.controller.offer({{heave}, {player.shown().cards[0], player.shown().cards[1]}});
  }

  [[nodiscard]] const gui::Picker& picker() const { return player.controller.hud().picker.value(); }

  BattleDriver player{"duel"};
  const Definition* heave = drill_content().find(Section::cards, "heave");
};

TEST_F(Reward, IsNotLostToUndo) {
  ASSERT_TRUE(player.session.can_undo());
  player.keys(U"U1");
  EXPECT_EQ(player.shown().outcome, Outcome::win);
  EXPECT_EQ(player.controller.take_request(), Button::confirm);
  EXPECT_EQ(player.controller.taken(), heave);
}

TEST_F(Reward, WaitsWhileTheDeckIsLookedThrough) {
  player.click(Button::deck);
  EXPECT_EQ(picker().size(), 2);
  player.click(Button::close);
  EXPECT_EQ(player.controller.take_request(), std::nullopt);
  player.click(Button::decline);
  EXPECT_EQ(player.controller.take_request(), Button::decline);
}

TEST_F(Reward, FollowsAChangeOfLanguage) {
  player.settings.language = "ko";
  player.settle();
  EXPECT_EQ(picker().faces.at(0).name, "내던지기");
}

TEST_F(Reward, JoinsTheDeckOfTheNextBattle) {
  const Definition& ladder = *drill_content().find(Section::gauntlets, "ladder");
  app::LocalBattle local = must(app::start_local_battle(drill_content(), ladder, nullptr, 0));
  ASSERT_TRUE(local.recording.apply(must(parse_command("play jab 0"))));
  const auto deck = starting_deck(must(next_battle(local, {heave})));
  EXPECT_EQ(deck.size(), 6);
  EXPECT_EQ(std::ranges::count(deck, heave, &Snapshot::Card::definition), 1);
}

TEST(Piles, TheDrawPileHidesItsOrder) {
  BattleDriver player{"basics"};
  player.key(U'D');
  std::vector<std::string> names;
  for (const gui::CardFace& face : player.controller.hud().picker->faces) {
    names.push_back(face.name);
  }
  EXPECT_THAT(names, ElementsAre("Jab", "Jab", "Jab", "Parry", "Parry"));
}

TEST(Piles, CopiesShareAFaceOnlyIfTheyAreAlike) {
  BattleDriver player{"basics"};
  gui::HudCache cache{player.controller.writer()};
  const gui::Scene scene = player.controller.scene();
  Snapshot::Card copy = *player.shown().card(player.card(0).card);
  const gui::CardFace& in_hand = cache.printed(scene, copy);
  copy.zone = "discard_pile";
  EXPECT_EQ(&cache.printed(scene, copy), &in_hand);
  copy.level = 1;
  EXPECT_EQ(cache.printed(scene, copy).name, "Jab+");
}

TEST(Piles, ALongOneHasPages) {
  const Json heroes = must(parse_json(R"({"heroes": [{"hp": 9, "deck": {"jab": 21}}]})", "test"));
  BattleDriver player{"duel", drill_content(), heroes};
  player.key(U'D');
  EXPECT_EQ(player.controller.layout().region_of(Widget::option(15)), nullptr);
  player.key(gui::key_page_down);
  EXPECT_NE(player.controller.layout().region_of(Widget::option(15)), nullptr);
}

}  // namespace
}  // namespace cardtree::test
