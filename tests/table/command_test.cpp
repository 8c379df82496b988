#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>

#include "core/base/encoding.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

constexpr const char* kTableCards = R"(// The forge's cards.
{ "cards": {
    "jab": { "name": { "en": "Jab", "ko": "잽" }, // quick
             "type": "attack", "cost": 1, "target": "enemy",
             "effects": [{ "attack": "6 + 3 * level" }, { "attack": 2 }, { "apply": "weak" }] },
    /* slow */ "wall": { "name": "=Wall", "effects": [{ "block": 9 },] },
} }
)";

constexpr const char* kTableRest = R"({ "pack": { "id": "forge", "format": 1 },
  "relics": { "lens": { "modifiers": [{ "on": "attack", "multiply": 1.5 }] } },
  "enemies": { "rat": { "hp": [5, 8], "moves": { "bite": { "effects": [{ "attack": 3 }] } } } } }
)";

std::string with_text(std::string text, std::string_view old, std::string_view fresh) {
  const std::size_t at = text.find(old);
  EXPECT_NE(at, std::string::npos) << old << " in " << text;
  return at == std::string::npos ? text : text.replace(at, old.size(), fresh);
}

class TableCommand : public testing::Test {
 protected:
  TableCommand() {
    folder_.write("forge/pack.json", kTableRest);
    write_cards(kTableCards);
  }

  void write_cards(std::string_view text) const { folder_.write("forge/cards.json", text); }
  [[nodiscard]] std::string read(const std::string& name = "forge/cards.json") const {
    std::ifstream in{folder_.path() / name, std::ios::binary};
    return {std::istreambuf_iterator<char>{in}, {}};
  }
  [[nodiscard]] std::string exported(const std::string& of = "cards") const {
    const Finished finished = run({"--of", of, "--out", (folder_.path() / "t.csv").string()});
    EXPECT_EQ(finished.status, 0) << finished.err;
    return read("t.csv");
  }
  [[nodiscard]] Finished bring(std::string_view csv, std::vector<std::string> flags = {}) const {
    flags.insert(flags.end(), {"--import", folder_.write("t.csv", csv).string()});
    return run(flags);
  }
  /// Turns to a pack that builds on the first.
  void use_mod(const std::string& cards) {
    pack_ = "mod";
    folder_.write("mod/pack.json",
                  R"({ "pack": { "id": "mod", "format": 1, "depends": ["forge"] }, "cards": { )" +
                      cards + " } }");
  }

 private:
  [[nodiscard]] Finished run(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"table", (folder_.path() / pack_).string()});
    return run_cardtree(flags);
  }

  ScratchFolder folder_;
  std::string pack_ = "forge";
};

TEST_F(TableCommand, WritesNumbersInColumnsBesideTheText) {
  const std::string csv = exported();
  EXPECT_THAT(csv, testing::StartsWith("\xEF\xBB\xBFid,name,name.ko,type,cost,target,keywords,text,"
                                       "text.upgraded,apply.weak,attack,attack.per_level,attack#2,"
                                       "block,fingerprint\n"));
  EXPECT_THAT(csv, HasSubstr(R"("wall","'=Wall",,"skill",0,"none",,"Gain 9 Block.",)"));
  EXPECT_THAT(csv, HasSubstr(",1,6,3,2,,cards:"));
  EXPECT_THAT(exported("enemies"), HasSubstr(R"("rat","Rat",5,8,)"));
}

TEST_F(TableCommand, FindsNothingToChangeInAnyTableOfTheSample) {
  const ScratchFolder scratch;
  const std::string file = (scratch.path() / "t.csv").string();
  const std::string sample = CARDTREE_DATA_DIR "/sample";
  for (const char* of : {"cards", "relics", "potions", "enemies"}) {
    ASSERT_EQ(run_cardtree({"table", sample, "--of", of, "--lang", "ko", "--out", file}).status, 0);
    const Finished finished = run_cardtree({"table", sample, "--import", file, "--dry-run"});
    EXPECT_EQ(finished.err + finished.out, "nothing to change\n") << of;
  }
}

TEST_F(TableCommand, ChangesOnlyTheBytesOfTheChangedCells) {
  const std::string csv = with_text(exported(), ",6,3,2,", ",7,3,4,");
  EXPECT_THAT(bring(csv, {"--dry-run"}).out,
              HasSubstr("jab: attack 6 → 7\njab: attack#2 2 → 4\nwould change 2 cells in"));
  EXPECT_EQ(read(), kTableCards);
  EXPECT_EQ(bring(csv).status, 0);
  EXPECT_EQ(read(), with_text(with_text(kTableCards, "6 + 3", "7 + 3"), ": 2 }", ": 4 }"));
  const Finished again = bring(csv);
  EXPECT_EQ(again.err + again.out, "nothing to change\n");
}

TEST_F(TableCommand, FillsInDefaultsNamesAndLevels) {
  const Finished finished = bring(
      "id,name.ko,name,cost,keywords,block per level,attack.per_level,apply.weak\n"
      "wall,벽,'+Wall,2,Exhaust; retain,2,,\njab,,Jab,1,,,,3\n");
  ASSERT_EQ(finished.status, 0) << finished.err;
  for (const char* part :
       {R"("name": { "en": "+Wall", "ko": "벽" })", R"("cost": 2)", R"(["exhaust", "retain"])",
        R"("9 + 2 * level")", R"({ "en": "Jab" }, // quick)", R"({ "attack": 6 })",
        R"({ "apply": "weak", "stacks": 3 })"}) {
    EXPECT_THAT(read(), HasSubstr(part));
  }
}

TEST_F(TableCommand, ChangesEnemiesAndRelicsWithoutBeingToldWhich) {
  EXPECT_EQ(bring("id,hp,hp.up_to,attack\nrat,6,9,\nrat/bite,,,4\n").status, 0);
  EXPECT_EQ(bring("id;modifier.multiply\nlens;1,25\n").status, 0);
  EXPECT_EQ(
      read("forge/pack.json"),
      with_text(with_text(with_text(kTableRest, "5, 8", "6, 9"), ": 3", ": 4"), "1.5", "1.25"));
  EXPECT_THAT(bring("id,hp\nrat,10\n").err, HasSubstr("the range from 10 to 9 is empty"));
}

TEST_F(TableCommand, ReadsAFileAsASpreadsheetSavesIt) {
  for (const std::string& csv :
       {std::string{
            "sep=;\r\nMy cards;;\r\n;;\r\n; Block ;ID;Notes\r\n;12,0;Wall;\"a;\r\nb\"\r\n;;"},
        encoded_like(std::string_view{"\xFF\xFEi\0d\0", 6}, "id\tblock\r\nwall\t12\r\n"),
        std::string{"id,block,notes\rSkills\rid,block,notes\rwall, \"12\",caf\xE9\r"}}) {
    write_cards(kTableCards);
    const Finished finished = bring(csv);
    EXPECT_EQ(read(), with_text(kTableCards, ": 9", ": 12")) << finished.err;
  }
}

TEST_F(TableCommand, NamesEachWrongCellAndChangesNothing) {
  const Finished finished = bring(
      "id,cost,block,type\nwall,2,,skill\njab,1 + levle,4,attack\njab,1,,attack\njabb,1\n,3\n");
  EXPECT_EQ(finished.status, 1);
  for (const char* part :
       {"cell C2 (wall, block): the cell is empty", "cell B3 (jab, cost): unknown name 'levle'",
        "cell C3 (jab, block): 'jab' has no such value", "cell A4: 'jab' is also at A3",
        "cell A5: unknown card 'jabb'", "did you mean 'jab'",
        "cell A6: the row has values but no"}) {
    EXPECT_THAT(finished.err, HasSubstr(part));
  }
  EXPECT_EQ(read(), kTableCards);
}

TEST_F(TableCommand, RefusesAFileWhoseShapeIsInDoubt) {
  EXPECT_THAT(bring("id,cost,Cost\njab,1,2\n").err,
              HasSubstr("C1: the column 'Cost' is also at B1"));
  EXPECT_THAT(bring("id,cost\njab,2,5\n").err, HasSubstr("C2: the row is longer than the header"));
  EXPECT_THAT(bring("id,name\njab,\"Ja").err,
              HasSubstr("B2 (jab, name): its quote is never closed"));
  EXPECT_THAT(bring("name,cost\nJab,2\n").err, HasSubstr("has no header"));
  EXPECT_THAT(bring("PK\x03\x04").err, HasSubstr("is a workbook"));
  EXPECT_EQ(read(), kTableCards);
}

TEST_F(TableCommand, WarnsThatGeneratedTextIsNotImported) {
  const Finished finished = bring(with_text(exported(), "Gain 9", "Gain 20"));
  EXPECT_THAT(finished.err, HasSubstr("H3 (wall, text): this text is generated"));
  EXPECT_EQ(finished.out, "nothing to change\n");
}

TEST_F(TableCommand, AnOlderTableDoesNotUndoTheJson) {
  const std::string csv = with_text(exported(), ",6,3,", ",7,3,");
  const std::string newer = with_text(kTableCards, ": 9", ": 11");
  write_cards(newer);
  const std::string both = with_text(csv, ",9,cards", ",10,cards");
  EXPECT_THAT(bring(both).err, HasSubstr("the cell has become '10' and the pack's value '11'"));
  EXPECT_EQ(read(), newer);
  EXPECT_THAT(bring(csv).err, HasSubstr("keeps its '11'"));
  EXPECT_EQ(read(), with_text(newer, "6 + 3", "7 + 3"));
  EXPECT_EQ(bring(both, {"--force"}).status, 0);
  EXPECT_THAT(read(), HasSubstr(R"("block": 10)"));
}

TEST_F(TableCommand, ReadsTheFingerprintsOfAFrozenTable) {
  write_cards(with_text(kTableCards, ": 9", ": 11"));
  const Finished finished = bring(read(CARDTREE_SOURCE_DIR "/tests/table/frozen/cards.csv"));
  EXPECT_THAT(finished.err, HasSubstr("keeps its '11'"));
  EXPECT_EQ(finished.out, "nothing to change\n");
}

TEST_F(TableCommand, ChangesAnotherPackOnlyThroughPatches) {
  use_mod(R"("forge:jab": { "patch": { "cost": 2, "effects.+": { "draw": 1 } } })");
  EXPECT_THAT(exported(), testing::AllOf(HasSubstr("forge:jab"), testing::Not(HasSubstr("wall"))));
  const Finished finished = bring("id,cost,draw,attack#2\nforge:jab,3,2,5\nforge:wall,1,,\n");
  ASSERT_EQ(finished.status, 0) << finished.err;
  for (const char* part : {R"("cost": 3, "effects.+": { "draw": 2 })", R"("effects.1.attack": 5)",
                           R"("forge:wall": { "patch": { "cost": 1 } })"}) {
    EXPECT_THAT(read("mod/pack.json"), HasSubstr(part));
  }
  EXPECT_EQ(read(), kTableCards);
}

TEST_F(TableCommand, RefusesAValueThatAPatchHasMoved) {
  use_mod(R"("forge:jab": { "patch": { "effects.0": null } })");
  const std::string before = read("mod/pack.json");
  EXPECT_THAT(bring("id,attack\nforge:jab,5\n").err, HasSubstr("cell B2 (forge:jab, attack)"));
  EXPECT_EQ(read("mod/pack.json"), before);
}

}  // namespace
}  // namespace cardtree::test
