#include "tests/run/run_player.hpp"

namespace cardtree::test {

TEST(RunUpgrades, KeepTheKeywordsOfLastingLevelsAndDropInstances) {
  RunPlayer run{run_pack(
      R"("map": ["den", "den", "den"], "pools": {"fights": ["rat"]})",
      R"("rooms": {"den": {"fight": "fights"}}, "statuses": {"mark": {"instances": true}},)",
      R"("try": {"keywords": ["exhaust"], "upgrades": [{"keywords": ["innate"]}, {"keywords": []}],
         "effects": [{"upgrade": "self", "permanent": true}, {"upgrade": "self"}, {"apply": "mark"}]})",
      R"("deck": ["try", "smite"], )")};
  run.play("go; play try; play smite; go");
  ASSERT_EQ(run.shown.cards.size(), 2U);
  ASSERT_EQ(run.shown.cards[0].keywords.size(), 1U);
  EXPECT_EQ(run.shown.cards[0].keywords[0]->id, "innate");
  EXPECT_TRUE(run.hero().statuses.empty());
}

}  // namespace cardtree::test
