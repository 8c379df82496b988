#include <gtest/gtest.h>

#include <set>
#include <string>

#include "tests/window/battle_driver.hpp"

namespace cardtree::test {
namespace {

TEST(WidgetTable, EachWidgetHasItsOwnNameAndIsHitAtItsClickPoint) {
  std::set<gui::Widget::Kind> kinds;
  const auto check = [&](const BattleDriver& player) {
    const gui::BattleLayout& layout = player.controller.layout();
    std::set<std::string> names;
    for (const gui::Region& region : layout.live()) {
      const std::string name = type_of(region.widget).name(region.widget, player.shown());
      EXPECT_TRUE(names.insert(name).second) << name;
      EXPECT_EQ(layout.widget_at(click_point(region)), region.widget) << name;
      kinds.insert(region.widget.kind);
    }
  };
  BattleDriver player{"basics"};
  player.controller.set_info({.has_save = true});
  player.settle();
  check(player);
  player.key(U'D');
  check(player);
  BattleDriver walker{"stroll", stroll_content()};
  check(walker);
  for (const std::u32string_view keys : {U"1", U"11", U"\n"}) {
    walker.keys(keys);
    walker.settle();
  }
  check(walker);
  check(BattleDriver{"bout", yard_content()});
  BattleDriver builder{"lanes", yard_content()};
  check(builder);
  builder.click(builder.card("muster"));
  EXPECT_EQ(
      builder.controller.layout().widget_at(builder.where(gui::Widget::of(TileId{1, 3}))).kind,
      gui::Widget::Kind::tile);
  kinds.insert(gui::Widget::Kind::tile);
  EXPECT_EQ(kinds.size(), static_cast<std::size_t>(gui::Widget::Kind::none))
      << "a new kind of widget must be on one of these screens";
}

TEST(ButtonTable, NoTwoButtonsShareAKey) {
  for (const gui::ButtonType& type : gui::button_types()) {
    EXPECT_EQ(gui::button_for_key(type.key),
              type.key != 0 ? std::optional{type.button} : std::nullopt)
        << type.name;
  }
}

}  // namespace

}  // namespace cardtree::test
