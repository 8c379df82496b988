#include <gmock/gmock.h>

#include "tests/support/duel.hpp"

namespace cardtree::test {

using testing::HasSubstr;

TEST(Limits, AllowAHundredThousandActions) {
  Duel duel{{.effects = R"([{"repeat": 100000, "effects": [{"block": 1}]}])"}};
  ASSERT_TRUE(duel.battle.apply(*parse_command("play try 0"), Detail::none));
  EXPECT_EQ(duel.battle.snapshot().heroes[0].block, 100000);
}

TEST(Limits, AllowADepthOfFiveHundred) {
  Duel duel{
      {.effects = R"([{"dive": 500}])",
       .sections =
           R"("actions": {"dive": {"params": ["n"], "effects": [{"if": "n", "then": [{"block": 1}, {"dive": "n - 1"}]}]}})"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.hero().block, 500);
}

TEST(Limits, AllowThirtyTwoUnitsAndAThousandCards) {
  Duel duel{
      {.effects =
           R"([{"repeat": 30, "effects": [{"summon": "post", "side": "enemy"}]}, {"create": "try", "count": 1000},
                            {"attack": 1, "to": "enemies"}])"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.enemy(30).hp, 29);
  EXPECT_EQ(duel.battle.snapshot().cards.size(), 1002U);
}

TEST(Limits, RefuseWhatIsPastThemByName) {
  const std::pair<const char*, const char*> cases[] = {
      {R"([{"repeat": 300000, "effects": [{"block": 0}]}])", "limit of 250000 actions"},
      {R"([{"while": true, "effects": []}])", "limit of 5000000 loop rounds"},
      {R"([{"cast": "self", "to": "target"}])", "depth limit of 600; in the loop: 'try'"},
      {R"([{"repeat": 99, "effects": [{"summon": "post"}]}])", "limit of 62 units"},
      {R"([{"create": "try", "count": 2000000000}])", "limit of 10000 cards"},
      {R"([{"block": 2000000000}, {"block": 2000000000}])", "overflow"},
      {R"([{"apply": "strength", "stacks": 2000000000, "to": "source"}, {"attack": 2000000000}])",
       "overflow"},
  };
  for (const auto& [effects, message] : cases) {
    EXPECT_THAT(Duel{{.effects = effects}}.refusal("play try 0"), HasSubstr(message));
  }
}

TEST(Limits, NameTheRulesOfALoopThroughTheDeferredQueue) {
  Duel duel{
      {.effects = R"([{"block": 0}])",
       .sections =
           R"("relics": {"echo": {"triggers": [{"after": "block", "defer": true, "effects": [{"block": 0}]}]}})",
       .hero = R"("relics": ["echo"])"}};
  EXPECT_THAT(duel.refusal("play try 0"), HasSubstr("in the loop: 'echo'"));
}

TEST(Limits, StopADeepExpressionThatReadsItselfBeforeTheStackRunsOut) {
  const std::string base = std::string(479, '-') + "mirror";
  Duel duel{{.effects = R"([{"block": "mirror"}])",
             .sections = R"("values": {"mirror": {"base": ")" + base + R"("}})"}};
  EXPECT_THAT(duel.refusal("play try 0"), HasSubstr("depth limit of 50"));
}

TEST(Limits, StopAValueThatReadsItself) {
  Duel duel{{.effects = R"([{"block": "mirror"}])",
             .sections = R"("values": {"mirror": {"base": "mirror + 1"}})"}};
  EXPECT_THAT(duel.refusal("play try 0"), HasSubstr("depth limit"));
}

}  // namespace cardtree::test
