#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/window/battle_driver.hpp"
#include "view/ui/hud/sides.hpp"

namespace cardtree::test {
namespace {

using gui::Button;
using gui::Widget;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr UnitId kAsh{Side::hero, 0};
constexpr UnitId kRecruit{Side::hero, 1};
constexpr UnitId kPike{Side::enemy, 0};
constexpr UnitId kWalker{Side::enemy, 1};
constexpr UnitId kGhoul{Side::enemy, 2};

struct YardPlayer : BattleDriver {
  explicit YardPlayer(std::string_view battle) : BattleDriver(battle, yard_content()) {}

  [[nodiscard]] gui::Vec2 tile(int row, int column) const {
    return controller.scene()
        .stage.placement(tile_from_number(row * 100 + column).value())
        ->cell.centre();
  }
  [[nodiscard]] gui::Vec2 unit(UnitId id) const { return where(Widget::of(id)); }
  [[nodiscard]] const gui::HudState& hud() const { return controller.hud(); }
  [[nodiscard]] std::vector<Widget> all(Widget::Kind kind) const {
    std::vector<Widget> widgets;
    for (const gui::Region& region : controller.layout().regions_of(kind)) {
      widgets.push_back(region.widget);
    }
    return widgets;
  }
  void drop(gui::Vec2 from, gui::Vec2 to) {
    drag(from, to);
    settle();
  }
  void end_turn() {
    click(Button::end_turn);
    settle();
  }
  /// Does it, and returns the reason for which it was refused. It must change nothing.
  template <typename Order>
  std::string refusal_of(Order order) {
    const std::string before = session.recording().battle().hash();
    controller.notify("");
    order();
    std::string reason = hud().notice;
    settle();
    EXPECT_EQ(session.recording().battle().hash(), before) << reason;
    EXPECT_FALSE(hud().held) << reason;
    return reason;
  }
  gui::CardFace face(std::string_view id) {
    gui::HudCache cache{controller.writer()};
    cache.follow(controller.scene());
    return cache.face(controller.scene(), card(id).card);
  }
};

TEST(BoardControls, ACardIsDroppedOnATileAndItsMinionIsDraggedOntoATarget) {
  YardPlayer player{"lanes"};
  player.drop(player.where(player.card("muster")), player.tile(2, 1));
  EXPECT_EQ(player.shown().unit(kRecruit)->variable("tile"), 201);
  player.drop(player.unit(kRecruit), player.unit(kWalker));
  EXPECT_EQ(player.shown().unit(kWalker)->hp, 4);
  EXPECT_THAT(player.commands(), ElementsAre("muster", "charge 1"));
}

TEST(BoardControls, AnIllegalOrderIsRefusedWithItsReasonAndChangesNothing) {
  YardPlayer player{"lanes"};
  const gui::Vec2 muster = player.where(player.card("muster"));
  EXPECT_EQ(player.refusal_of([&] { player.drag(muster, player.tile(1, 3)); }),
            "Muster cannot be played there.");
  player.drop(muster, player.tile(1, 1));
  EXPECT_EQ(player.refusal_of([&] { player.drag(player.unit(kRecruit), player.unit(kAsh)); }),
            "Charge cannot be aimed at Ash, only at Pike, Walker, Ghoul.");
  EXPECT_EQ(player.refusal_of([&] { player.drag(player.unit(kPike), player.unit(kAsh)); }),
            "Pike takes no orders from you.");
  player.drop(player.unit(kRecruit), player.unit(kWalker));
  EXPECT_EQ(player.refusal_of([&] { player.drag(player.unit(kRecruit), player.unit(kWalker)); }),
            "Charge has already been used.");
}

TEST(BoardControls, AnAbilityAndARelicAreClickedAndSayWhyTheyAreSpent) {
  YardPlayer player{"lanes"};
  ASSERT_EQ(player.all(Widget::Kind::ability).size(), 1U)
      << "a minion's one free ability has no icon";
  const Widget pray = player.all(Widget::Kind::ability).front();
  const Widget horn = player.all(Widget::Kind::item).front();
  for (const Widget& widget : {pray, horn}) {
    player.click(widget);
    player.click(widget);
    player.settle();
  }
  EXPECT_EQ(player.shown().unit(kAsh)->block, 6);
  EXPECT_EQ(player.refusal_of([&] { player.click(pray); }), "Pray is ready in 2 turns.");
  EXPECT_EQ(player.refusal_of([&] { player.click(horn); }), "Horn has already been used.");
}

TEST(BoardControls, SeveralTargetsArePickedInTurnAndCanBeCancelled) {
  YardPlayer player{"lanes"};
  const Widget poke = player.card("poke");
  const auto pick_fuel = [&] {
    player.click(player.card("hurl"));
    EXPECT_EQ(player.hud().held.value().prompt, "Throw what?");
    player.click(poke);
    EXPECT_THAT(player.hud().held.value().picked, ElementsAre(Target{poke.card}));
  };
  pick_fuel();
  player.key(gui::key_escape);
  player.settle();
  EXPECT_FALSE(player.hud().held);
  EXPECT_THAT(player.commands(), IsEmpty());

  pick_fuel();
  player.click(Widget::of(kWalker));
  player.settle();
  EXPECT_EQ(player.shown().unit(kWalker)->hp, 5);
  EXPECT_EQ(player.shown().card(poke.card)->zone, "discard_pile");

  player.click(player.card("recall"));
  ASSERT_EQ(player.hud().picker.value().size(), 2) << "cards in a pile are laid out to pick from";
  player.click(Widget::option(0));
  player.settle();
  EXPECT_EQ(player.shown().card(poke.card)->zone, "hand");
}

TEST(BoardControls, TheKeyboardPicksATileAndOrdersAMinion) {
  YardPlayer player{"lanes"};
  const auto steer_to = [&](const Widget& widget) {
    for (int step = 0; step < 12 && player.hud().focus != widget; ++step) {
      player.key(gui::key_right);
    }
    ASSERT_EQ(player.hud().focus, widget);
    player.key(gui::key_enter);
    player.settle();
  };
  player.key(gui::key_right);
  steer_to(player.card("muster"));
  steer_to(Widget::of(TileId{2, 2}));
  player.keys(std::u32string{gui::key_right, gui::key_up});
  steer_to(Widget::of(kRecruit));
  steer_to(Widget::of(kPike));
  EXPECT_EQ(player.shown().unit(kRecruit)->variable("tile"), 202);
  EXPECT_EQ(player.shown().unit(kPike)->hp, 1);
}

TEST(BoardControls, AChoiceOfTilesIsAnsweredOnTheBoard) {
  YardPlayer player{"tower"};
  player.drop(player.where(player.card("scout")), player.tile(2, 2));
  ASSERT_FALSE(player.hud().picker.value().covers_stage());
  player.click(player.tile(3, 1));
  player.settle();
  EXPECT_EQ(player.shown().unit(kRecruit)->variable("tile"), 301);
}

TEST(BoardControls, AUnitThatChangesSidesTakesOrdersAndOneThatWillReviveCanBeRead) {
  YardPlayer player{"lanes"};
  player.drop(player.where(player.card("bribe")), player.unit(kPike));
  EXPECT_EQ(player.controller.layout().region_of(Widget::of(kPike)), nullptr);
  player.drop(player.unit(kRecruit), player.unit(kGhoul));
  player.drop(player.where(player.card("poke")), player.unit(kGhoul));
  EXPECT_TRUE(player.shown().unit(kGhoul)->dead);
  EXPECT_NE(player.controller.layout().region_of(Widget::of(kGhoul)), nullptr);
}

TEST(BoardFaces, ShowTheSummonedUnitsNumbersFurtherCostsAndThePartysUser) {
  YardPlayer player{"lanes"};
  const gui::CardFace muster = player.face("muster");
  ASSERT_EQ(muster.badges.size(), 1U);
  EXPECT_EQ(muster.badges.front().text, "5");
  EXPECT_EQ(muster.hp.value().text, "6");
  EXPECT_EQ(player.face("bribe").further_costs.at(0).text, "−2 Coins");
  EXPECT_EQ(YardPlayer{"band"}.face("truce").user, "Bay");
}

TEST(BoardFaces, AMoveAtWhoeverItFacesIsShownAsAnAttack) {
  const Writer writer{yard_content(), "en"};
  const Intent loose = writer.intent(*yard_content().find(Section::enemies, "archer"), "loose");
  EXPECT_THAT(loose.kinds, ElementsAre(Intent::Kind::attack));
  EXPECT_EQ(to_string(loose.amount), "2");
}

TEST(BoardControls, APartyShowsItsHeroesRelicsAndItsPlaceInTheTurnOrder) {
  YardPlayer player{"band"};
  std::vector<UnitId> order;
  for (const Widget& widget : player.all(Widget::Kind::turn)) {
    order.push_back(widget.unit);
  }
  ASSERT_GE(order.size(), 3U);
  EXPECT_EQ(order.front(), player.controller.scene().hero_id());
  EXPECT_EQ(order.back(), (UnitId{Side::enemy, 0})) << "the slowest goes last";
  EXPECT_EQ(player.all(Widget::Kind::item).size(), 1U);
  player.drop(player.where(player.card("poke")), player.unit({Side::enemy, 0}));
  EXPECT_THAT(player.commands(), ElementsAre("poke 0"));
}

TEST(DuelControls, TheBotPlaysOneCardAtATimeWhileThePlayerCannot) {
  YardPlayer player{"bout"};
  player.click(Button::end_turn);
  int frames_with_card = 0;
  do {
    player.controller.update(100);
    const gui::Scene scene = player.controller.scene();
    EXPECT_LE(scene.animator.tree_count() - scene.animator.current_tree(), 1U);
    frames_with_card += scene.stage.played ? 1 : 0;
  } while (!player.controller.settled());
  const auto plays = std::ssize(player.commands()) - 2;
  EXPECT_GE(plays, 2);
  EXPECT_GE(frames_with_card, 13 * plays) << "each card stays to be read";
  EXPECT_EQ(player.shown().unit(kAsh)->hp, 30 - 3 * plays);
  EXPECT_EQ(player.controller.scene().hero, 0);
  player.key(gui::key_tab);
  player.click(BattleDriver::enemy(0));
  EXPECT_EQ(player.controller.scene().hero, 0) << "the opponent's seat is never shown";
  EXPECT_FALSE(player.hud().can_undo);
}

TEST(DuelControls, TheOpponentsHandIsBacksAndAPlayOutOfTurnIsRefused) {
  YardPlayer player{"bout"};
  player.session.request({.kind = Command::Kind::end});
  player.controller.update(0);
  player.key(U'S');
  player.key(U'P');
  player.controller.update(0);
  player.click(player.all(Widget::Kind::opponent).front());
  ASSERT_EQ(player.hud().picker.value().size(), 5);
  for (const gui::CardFace& face : player.hud().picker->faces) {
    EXPECT_TRUE(face.face_down);
  }
  player.key(gui::key_escape);
  player.click(Widget::of(kAsh));
  EXPECT_EQ(player.hud().notice, "It is not your turn.");
}

TEST(DuelControls, EachSideSeesTheEndingAsItsOwn) {
  const auto outcomes = [](std::string_view card) {
    YardPlayer player{"bout"};
    player.drop(player.where(player.card(card)), {640, 150});
    EXPECT_TRUE(shows_result(player.controller.scene()));
    gui::Scene other = player.controller.scene();
    other.hero = 1;
    return std::vector{own_outcome(player.controller.scene()), own_outcome(other)};
  };
  EXPECT_THAT(outcomes("truce"), ElementsAre(Outcome::draw, Outcome::draw));
  EXPECT_THAT(outcomes("bolt"), ElementsAre(Outcome::fled, Outcome::win));
}

}  // namespace
}  // namespace cardtree::test
