#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/window/battle_driver.hpp"
#include "view/platform/browser_keys.hpp"
#include "view/platform/gestures.hpp"
#include "view/ui/input_guard.hpp"

namespace cardtree::test {
namespace {

using gui::Button;
using gui::Vec2;
using gui::Widget;
using testing::ElementsAre;
using testing::IsEmpty;

class Touch : public testing::Test {
 protected:
  static constexpr Vec2 kSky{640, 250};

  void give(const std::optional<gui::Gesture>& gesture) {
    for (const gui::Input& input : gesture ? inputs_of(*gesture, {}) : std::vector<gui::Input>{}) {
      player.controller.handle(input);
    }
  }
  void touch(Vec2 at, double ms = 80) {
    give(fingers.down(0, at, 0));
    give(fingers.move(0, at + Vec2{4, -5}));
    give(fingers.up(0, at + Vec2{4, -5}, ms));
    player.settle();
  }
  void tap(const Widget& widget) { touch(player.where(widget)); }
  void begin_slide(Vec2 from, Vec2 to) {
    give(fingers.down(0, from, 0));
    give(fingers.move(0, mix(from, to, 0.5F)));
    give(fingers.move(0, to));
  }
  void slide(Vec2 from, Vec2 to) {
    begin_slide(from, to);
    give(fingers.up(0, to, 2000));
    player.settle();
  }
  [[nodiscard]] const gui::HudState& hud() const { return player.controller.hud(); }

  BattleDriver player{"basics"};
  gui::GestureReader fingers;
  const Widget end_turn = gui::button_widget(Button::end_turn);
};

TEST_F(Touch, ATappedCardCanBeReadAndThenAimedWithATap) {
  tap(player.card(0));
  EXPECT_TRUE(hud().reads_held());
  tap(BattleDriver::enemy(1));
  EXPECT_THAT(player.commands(), ElementsAre("jab 1"));
  EXPECT_EQ(hud().focus, Widget{}) << "a tooltip would cover the attack";
}

TEST_F(Touch, ASecondTapPutsTheCardBack) {
  const Widget parry = player.card("parry");
  tap(parry);
  tap(parry);
  EXPECT_FALSE(hud().held);
  touch(kSky);
  EXPECT_THAT(player.commands(), IsEmpty());
}

TEST_F(Touch, ASlidePlaysACardEvenIfAnotherWasTapped) {
  tap(player.card("heave"));
  slide(player.where(player.card("parry")), kSky);
  slide(player.where(player.card("jab")), player.where(BattleDriver::enemy(0)));
  EXPECT_THAT(player.commands(), ElementsAre("parry", "jab 0"));
}

TEST_F(Touch, ALongTouchOnlyPointsAndItsTooltipStays) {
  touch(player.where(end_turn), gui::GestureReader::kLongestTapMs + 1);
  EXPECT_EQ(hud().focus, end_turn);
  EXPECT_THAT(player.commands(), IsEmpty());
}

TEST_F(Touch, ASlideThatBeginsOnAButtonDoesNotPressIt) {
  slide(player.where(end_turn), player.where(BattleDriver::enemy(0)));
  EXPECT_EQ(hud().focus, BattleDriver::enemy(0));
  EXPECT_THAT(player.commands(), IsEmpty());
}

TEST_F(Touch, ATapThatJustMissesAButtonPressesIt) {
  const gui::Rect rect = player.controller.layout().region_of(end_turn)->rect;
  const Vec2 above{rect.centre().x, rect.y - 15};
  player.click(above);
  player.settle();
  EXPECT_THAT(player.commands(), IsEmpty()) << "a mouse is exact";
  touch(above);
  EXPECT_THAT(player.commands(), ElementsAre("end"));
}

TEST_F(Touch, ASlideThatTheSystemCutsShortPlaysNothing) {
  begin_slide(player.where(player.card("parry")), kSky);
  give(fingers.cancel(0));
  player.settle();
  EXPECT_FALSE(hud().held);
  EXPECT_THAT(player.commands(), IsEmpty());
}

TEST_F(Touch, ASecondFingerDisturbsNoSlideAndARestingOneNoTap) {
  begin_slide(player.where(player.card("parry")), kSky);
  give(fingers.down(1, player.where(end_turn), 0));
  give(fingers.up(1, player.where(end_turn), 50));
  give(fingers.up(0, kSky, 100));
  player.settle();
  give(fingers.down(2, {5, 300}, 0));
  tap(end_turn);
  EXPECT_THAT(player.commands(), ElementsAre("parry", "end"));
}

TEST_F(Touch, ASwipeTurnsAPickersPageAndPicksNothing) {
  const std::vector<const Definition*> rewards(20, drill_content().find(Section::cards, "jab"));
  player.controller.offer({.rewards = rewards});
  player.settle();
  const Vec2 card = player.where(Widget::option(4));
  slide(card, card - Vec2{300, 0});
  ASSERT_TRUE(hud().picker);
  EXPECT_EQ(hud().picker->page, 1);
  slide(card, card + Vec2{300, 0});
  EXPECT_EQ(hud().picker->page, 0);
}

TEST(DoubleTap, MayLandFurtherApartThanADoubleClick) {
  for (const bool touch : {false, true}) {
    gui::InputGuard guard;
    EXPECT_TRUE(guard.admits({.kind = gui::Input::Kind::press, .at = {100, 100}, .touch = touch}));
    guard.on_new_prompt();
    guard.pass_time(gui::InputGuard::kReactionMs);
    EXPECT_EQ(guard.admits({.kind = gui::Input::Kind::press, .at = {130, 100}, .touch = touch}),
              !touch);
  }
}

TEST(BrowserKeys, AreWhatTheyTypeOnAnyLayout) {
  EXPECT_EQ(gui::browser_keycode("e", "KeyE"), U'E');
  EXPECT_EQ(gui::browser_keycode("a", "KeyQ"), U'A');
  EXPECT_EQ(gui::browser_keycode("&", "Digit1"), U'1');
  EXPECT_EQ(gui::browser_keycode("-", "Digit6"), U'-');
  EXPECT_EQ(gui::browser_keycode("+", "NumpadAdd"), U'=');
  EXPECT_EQ(gui::browser_keycode("3", "Numpad3"), U'3');
  EXPECT_EQ(gui::browser_keycode("у", "KeyE"), U'E');
  EXPECT_EQ(gui::browser_keycode("Process", "KeyE"), U'E');
  EXPECT_EQ(gui::browser_keycode("Enter", "NumpadEnter"), gui::key_enter);
  EXPECT_EQ(gui::browser_keycode("F5", "F5"), 0U);
  EXPECT_EQ(gui::browser_keycode("Shift", "ShiftLeft"), 0U);
}

}  // namespace
}  // namespace cardtree::test
