#include <gmock/gmock.h>

#include "cardtree/text.hpp"
#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

std::string text_in(const Content& content, Section section, std::string_view id,
                    std::string_view language = "en") {
  return to_string(Writer{content, language}.describe(*content.find(section, id), 0));
}

TEST(SampleGames, HaveNoFaultAndPassTheirTests) {
  for (const std::string game : {"duel", "siege"}) {
    const std::string folder = CARDTREE_DATA_DIR "/" + game;
    const Finished checked = run_cardtree({"check", folder});
    EXPECT_THAT(checked.out + checked.err, testing::HasSubstr("no faults"));
    const Finished tested = run_cardtree({"test", folder, "--battles", "2"});
    EXPECT_EQ(tested.status, 0) << tested.out << tested.err;
  }
}

TEST(SampleGames, FrozenReplaysOfPackFormat2Verify) {
  const Finished done =
      run_cardtree({"verify", CARDTREE_SOURCE_DIR "/tests/replay/frozen/pack_format2/replays"});
  EXPECT_THAT(done.out, testing::HasSubstr("7 passed, 0 failed")) << done.err;
}

TEST(SampleGames, WordTargetsCostsAndPostedUnits) {
  const Content duel = load_folder("data/duel");
  EXPECT_EQ(text_in(duel, Section::cards, "bookmaker"),
            "Summon Bookmaker. When it dies, draw 1 card.");
  EXPECT_EQ(text_in(duel, Section::cards, "cutman"),
            "Summon Cutman. Patch Up (1): Restore 3 HP to the target.");
  EXPECT_EQ(
      text_in(duel, Section::cards, "last_hurrah"),
      "Choose an enemy and a friendly minion. Kill that minion. Deal 6 damage to that enemy.");
  EXPECT_EQ(text_in(duel, Section::cards, "trip_wire"),
            "Played face down. Whenever you are attacked, deal 5 damage to the attacker and "
            "discard this card.");
  EXPECT_EQ(text_in(duel, Section::cards, "second_wind", "ko"),
            "에너지를 2 얻습니다. 추가로 체력 2를 소모합니다.");

  const Content siege = load_folder("data/siege");
  EXPECT_EQ(text_in(siege, Section::cards, "slinger"),
            "Summon Slinger. Sling: Deal 2 damage to the nearest enemy in its lane. Exhaust.");
  EXPECT_THAT(text_in(siege, Section::relics, "alarm_horn"), testing::EndsWith("Once a battle."));

  const Content boards = load_folder("tests/boards");
  EXPECT_EQ(text_in(boards, Section::cards, "muster"),
            "Summon Pike with 5 Might and 2 Oath. When it dies, gain Block equal to its Oath.");
}

}  // namespace
}  // namespace cardtree::test
