#include "tests/cli/program.hpp"

namespace cardtree::test {
namespace {

TEST(Run, PrintsTheStateAndATreeForEachCommand) {
  const Json json = printed_json(run_drill({"--do", "play jab 0", "--json"}));
  EXPECT_EQ(json["result"].text(), "ongoing");
  EXPECT_EQ(json["turn"].integer(), 1);
  EXPECT_EQ(json["hash"].text().size(), 16);
  EXPECT_EQ(json["heroes"].items().at(0)["energy"].integer(), 2);
  EXPECT_EQ(json["heroes"].items().at(0)["hand"].items().size(), 4);
  EXPECT_EQ(json["enemies"].items().at(0)["id"].text(), "post");
  EXPECT_EQ(json["enemies"].items().at(0)["hp"].integer(), 19);

  ASSERT_EQ(json["trees"].items().size(), 2);
  const Json attack = find_action(find_action(json["trees"].items()[1], "cast"), "attack");
  EXPECT_EQ(attack["arguments"]["amount"].integer(), 8);
  EXPECT_EQ(attack["targets"], Json::array({"enemy 0"}));
  const Json change = attack["changes"].items().at(0);
  EXPECT_EQ(change["unit"].text(), "enemy 0");
  EXPECT_EQ(change["field"].text(), "hp");
  EXPECT_EQ(change["from"].integer(), 30);
  EXPECT_EQ(change["to"].integer(), 22);
  const Json trigger = find_action(attack, "trigger");
  EXPECT_EQ(trigger["cause"], attack["index"]);
  EXPECT_EQ(trigger["subject"]["full_id"].text(), "yard:spark");
  EXPECT_EQ(find_action(trigger, "damage")["results"]["hp_lost"].integer(), 3);
}

TEST(Run, ListsTheDeadToo) {
  const Json json = printed_json(run_drill({"--do", "play jab 1", "--json"}));
  EXPECT_EQ(json["enemies"].items().at(1)["hp"].integer(), 0);
  EXPECT_EQ(json["enemies"].items().at(1)["dead"].boolean(), true);
}

TEST(Run, PrintsTextByDefault) {
  const Finished run = run_drill({"--do", "play jab 0"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err, "");
  for (const char* part : {"\n    cast jab", "\n      attack 8 (hero 0 → enemy 0)",
                           "enemy 0 hp 30 → 22", "\n        trigger spark", "hp 19/30"}) {
    EXPECT_TRUE(says(run.out, part));
  }
}

TEST(Run, CaptionsTheHandInTheChosenLanguage) {
  EXPECT_TRUE(says(run_drill({"--quiet"}).out, "Jab (1): Deal 8 damage."));
  EXPECT_TRUE(says(run_drill({"--quiet", "--lang", "ko"}).out, "피해"));
  EXPECT_TRUE(says(run_drill({"--json", "--lang", "ko"}).out, "피해"));
}

TEST(Run, ShowsAPendingChoiceAndTakesItsAnswer) {
  EXPECT_TRUE(says(run_drill({"--do", "play fork"}).out, "0  Guard\n  1  Hex"));
  const Json asked = printed_json(run_drill({"--do", "play fork", "--json"}));
  EXPECT_EQ(asked["choice"]["options"].items().at(1)["label"].text(), "Hex");

  const Json answered = printed_json(run_drill({"--do", "play fork; choose 1", "--json"}));
  EXPECT_EQ(answered.find("choice"), nullptr);
  EXPECT_EQ(answered["enemies"].items().at(1)["statuses"], Json::object({{"weak", 2}}));
}

TEST(Run, TheSeedDecidesTheBattleAndIsZeroByDefault) {
  const std::string unseeded = run_cardtree({"run", "sample", "--bot", "random"}).out;
  EXPECT_EQ(unseeded, run_cardtree({"run", "sample", "--bot", "random", "--seed", "0"}).out);
  EXPECT_NE(unseeded, run_cardtree({"run", "sample", "--bot", "random", "--seed", "1"}).out);
}

TEST(Run, ABotsBattleIsRecordedAndCanBeGivenAgainAsCommands) {
  const ScratchFolder folder;
  const std::string file = folder.path() / "전투 1.json";
  const Json played =
      printed_json(run_cardtree({"run", "sample", "--bot", "greedy", "--record", file, "--json"}));
  EXPECT_NE(played["result"].text(), "ongoing");
  EXPECT_EQ(run_cardtree({"verify", file}).status, 0);

  std::string script;
  for (const Json& command : played["commands"].items()) {
    script += command.text() + ";";
  }
  EXPECT_EQ(printed_json(run_cardtree({"run", "sample", "--do", script, "--json"})), played);
}

TEST(Run, BadInputIsNamedAndPrintsNothing) {
  EXPECT_TRUE(fails(run_cardtree({"run", "nowhere"}), 1, "'nowhere'"));
  EXPECT_TRUE(fails(run_cardtree({"run", "drill", "--pack", "no/such"}), 1, "no/such"));
  EXPECT_TRUE(fails(run_drill({"--do", "dance"}), 1, "dance"));
  EXPECT_TRUE(fails(run_drill({"--do", "play jab 9"}), 1, "command 1, 'play jab"));
  EXPECT_TRUE(fails(run_drill({"--do", "choose 0"}), 1, "command 1, 'choose 0'"));
  EXPECT_TRUE(fails(run_drill({"--lang", "xx"}), 1, "unknown language 'xx'"));
  const Finished refused = run_drill({"--do", "end; play kick 0", "--json"});
  EXPECT_TRUE(fails(refused, 1, "command 2, 'play kick"));
  EXPECT_EQ(refused.out, "");
}

TEST(Run, AFaultInTheRulesNamesItsLineAndIsRecorded) {
  const ScratchFolder folder;
  const std::string file = folder.path() / "fault.json";
  EXPECT_TRUE(fails(run_drill({"--do", "play blunder", "--record", file}), 1, "pack.json:12:"));
  EXPECT_TRUE(std::filesystem::exists(file));
}

TEST(Run, ARefusedCommandSpoilsNoEarlierRecording) {
  const ScratchFolder folder;
  const std::string file = folder.write("kept.json", "kept");
  EXPECT_EQ(run_drill({"--do", "play kick", "--record", file}).status, 1);
  EXPECT_EQ(std::filesystem::file_size(file), 4);
}

TEST(Run, AnUnwritableRecordingIsAFailure) {
  const ScratchFolder folder;
  const std::string file = folder.write("plain", "") / "under a file.json";
  EXPECT_TRUE(fails(run_drill({"--record", file}), 1, "under a file.json"));
}

}  // namespace
}  // namespace cardtree::test
