#include "tests/cli/program.hpp"

namespace cardtree::test {
namespace {

/// Checks a pack whose pack.json holds these sections, from its second line on.
Finished check_pack(const std::string& sections, std::vector<std::string> flags = {}) {
  const ScratchFolder folder;
  folder.write("pack.json", "{\"pack\": {\"id\": \"mine\", \"format\": 1},\n" + sections + "}");
  flags.insert(flags.begin(), {"check", folder.path()});
  return run_cardtree(flags);
}

TEST(Check, PassesTheShippedPacksWithNoWarning) {
  for (const char* pack : {CARDTREE_DATA_DIR "/sample", kYard}) {
    const Finished check = run_cardtree({"check", pack, "--strict"});
    EXPECT_EQ(check.status, 0);
    EXPECT_EQ(check.err, "");
    EXPECT_EQ(check.out, "no faults\n");
  }
}

TEST(Check, ReportsFaultsOfRulesLooksAndTextInOneRun) {
  const Finished check = check_pack(R"("cards": {"a": {"effects": [{"atack": 1}]},
"b": {"text": "Deal {nothing}.", "effects": [{"block": 1}]}},
"animations": {"late": {"parts": [{"ms": 100, "cue": 200}]}})");
  EXPECT_TRUE(fails(check, 1, "pack.json:2:30: error:"));
  EXPECT_TRUE(says(check.err, "attack"));
  EXPECT_TRUE(says(check.err, "pack.json:3:"));
  EXPECT_TRUE(says(check.err, "pack.json:4:54: error:"));
}

TEST(Check, GivesTheSameAsJson) {
  const Finished check = check_pack(R"("cards": {"a": {"cots": 1}})", {"--json"});
  const Json json = printed_json(check);
  EXPECT_EQ(check.status, 1);
  EXPECT_EQ(json["ok"].boolean(), false);
  EXPECT_EQ(json["errors"].integer(), 1);
  const Json fault = json["faults"].items().back();
  EXPECT_EQ(fault["severity"].text(), "error");
  EXPECT_EQ(fault["line"].integer(), 2);
  EXPECT_EQ(fault["column"].integer(), 17);
  EXPECT_TRUE(says(fault["hint"].text(), "cost"));
}

TEST(Check, AWarningFailsOnlyWhenStrict) {
  const std::string unused = R"("statuses": {"spare": {}},
"battles": {"b": {"heroes": [{"hp": 1}], "enemies": [{"hp": 1}]}})";
  EXPECT_TRUE(fails(check_pack(unused), 0, "warning:"));
  EXPECT_TRUE(fails(check_pack(unused, {"--strict"}), 1, "spare"));
}

TEST(Check, StartsEachBattle) {
  EXPECT_TRUE(fails(check_pack(R"("battles": {"b": {"heroes": [{"hp": 1}], "enemies": [{"hp": 1}],
"triggers": [{"after": "battle_start", "effects": [{"block": "1 / turn", "to": "units"}]}]}})"),
                    1, "pack.json:3:"));
}

TEST(Check, NamesAFolderThatIsNoPack) {
  const ScratchFolder folder;
  EXPECT_TRUE(fails(run_cardtree({"check", folder.path()}), 1, "holds no pack.json"));
  EXPECT_TRUE(fails(run_cardtree({"check", folder.path() / "gone"}), 1, "gone"));
  EXPECT_TRUE(fails(check_pack("\"cards\": {"), 1, "pack.json:2:"));
}

}  // namespace
}  // namespace cardtree::test
