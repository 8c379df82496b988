#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"
#include "tests/window/battle_driver.hpp"

namespace cardtree::test {
namespace {

/// Its one card changes the background, and makes a card that is shown.
const Content& omen_content() {
  static const Content content = [] {
    const ScratchFolder folder;
    folder.write("pack.json", R"({"pack": {"id": "omens", "format": 1},
      "cards": {"omen": {"cost": 0, "animation": "omen", "effects": [{"create": "omen", "zone": "discard_pile"}]}},
      "action_animations": {"create": "show_card"},
      "animations": {"omen": {"parts": [{"background": "square"}]}},
      "battles": {"duel": {"heroes": [{"hp": 9, "deck": {"omen": 3}}],
                           "enemies": [{"hp": 9, "moves": {"wait": {"effects": []}}}]}}})");
    return load_folder(folder.path());
  }();
  return content;
}

void play_omen(BattleDriver& driver) {
  driver.session.request(must(parse_commands("play omen")).at(0));
  driver.controller.update(0);
}

TEST(PartEffectsOnScreen, AChangedBackgroundIsUndoneOnlyWithTheCommandThatChangedIt) {
  BattleDriver driver{"duel", omen_content()};
  driver.session.set_free_undo(true);
  play_omen(driver);
  play_omen(driver);
  for (const char* expected : {"square", "background"}) {
    driver.session.undo();
    driver.settle();
    EXPECT_EQ(driver.controller.scene().stage.sprites.front().frame->name, expected);
  }
}

TEST(PartEffectsOnScreen, ACreatedCardStandsInTheCentreThoughItIsInAPile) {
  BattleDriver driver{"duel", omen_content()};
  play_omen(driver);
  driver.controller.update(600);
  const gui::PlacedCard& front = driver.controller.layout().cards.back();
  EXPECT_EQ(driver.shown().card(front.card)->zone, "discard_pile");
  EXPECT_EQ(front.transform.position, view::kCardCentre);
  EXPECT_GT(front.transform.scale, 1);
  EXPECT_FLOAT_EQ(front.opacity, 1);
}

}  // namespace
}  // namespace cardtree::test
