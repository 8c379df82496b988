#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/window/battle_driver.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A line that was taken back starts with "~".
std::string logged(const gui::BattleController& controller) {
  std::string text;
  for (const gui::BattleLog::Line& line : controller.log().lines()) {
    text += (line.taken_back ? "~" : "") + line.text + "\n";
  }
  return text;
}

TEST(BattleLog, MarksEachUndonePlayAndNoOther) {
  BattleDriver player{"basics"};
  for (const char* command : {"play parry", "play jab 0", "play steady"}) {
    player.session.request(must(parse_command(command)));
  }
  player.controller.update(0);
  player.keys(U"UU");
  player.settle();
  EXPECT_THAT(logged(player.controller),
              HasSubstr("\nHero plays Parry.\nHero gains 5 Block.\n"
                        "~Undone: Hero plays Jab.\n~Hero hits Post 1 for 7.\n"
                        "~Undone: Hero plays Steady.\n"));
}

TEST(BattleLog, IsTheSameAfterContinue) {
  BattleDriver player{"basics"};
  for (const char* command : {"play jab 0", "end", "play parry"}) {
    player.session.request(must(parse_command(command)));
    player.settle();
  }
  LocalSession continued{player.session.recording()};
  const gui::BattleController screen{
      continued, player.settings, {drill_content(), must(Looks::load(drill_content()))}};
  EXPECT_THAT(logged(screen), HasSubstr("Turn 2."));
  EXPECT_EQ(logged(screen), logged(player.controller));
}

TEST(BattleLog, FollowsAChangeOfLanguage) {
  BattleDriver player{"basics"};
  player.keys(U"1\n");
  player.settle();
  const std::string english = logged(player.controller);
  player.settings.language = "ko";
  player.settle();
  EXPECT_THAT(logged(player.controller), HasSubstr("찌르기를 사용했습니다"));
  EXPECT_THAT(logged(player.controller), Not(HasSubstr("plays")));
  player.settings.language = "en";
  player.settle();
  EXPECT_EQ(logged(player.controller), english);
}

}  // namespace
}  // namespace cardtree::test
