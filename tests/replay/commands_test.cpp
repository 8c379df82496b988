#include <gmock/gmock.h>

#include "tests/replay/yard.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

TEST(VerifyCommand, ChecksAFolderAndReportsToCi) {
  const Yard yard;
  std::filesystem::create_directories(yard.path("all/deep"));
  const auto hit = yard.replay_file("play jab 0", "all/deep/<hit>.json");
  const auto calm = yard.replay_file("play duck", "all/calm.json");
  yard.write("all/notes.json", "{}");
  yard.edit(R"("attack": 6)", R"("attack": 7)");
  EXPECT_EQ(run_cardtree({"verify", yard.path("all")}).status, 0);

  const Finished run = run_cardtree({"verify", yard.path("all"), "--pack", yard.pack(), "--json",
                                     "--junit", yard.path("junit.xml")});
  EXPECT_EQ(run.status, 1);
  const Json replays = must(parse_json(run.out, "out"))["replays"];
  ASSERT_EQ(replays.items().size(), 2);
  EXPECT_EQ(replays.items()[0]["file"].text(), calm);
  EXPECT_EQ(replays.items()[1]["file"].text(), hit);
  EXPECT_EQ(replays.items()[1]["difference"]["definitions"].items().at(0)["line"].integer(), 6);
  EXPECT_THAT(text_of(yard.path("junit.xml")), HasSubstr(R"(tests="2" failures="1")"));
  EXPECT_THAT(text_of(yard.path("junit.xml")), HasSubstr("&#60;hit&#62;.json"));
}

TEST(VerifyCommand, UpdateAcceptsTheNewBehaviour) {
  const Yard yard;
  const auto file = yard.replay_file("play jab 0");
  yard.edit(R"("attack": 6)", R"("attack": 7)");
  EXPECT_EQ(run_cardtree({"verify", file, "--pack", yard.pack(), "--update"}).status, 0);
  EXPECT_EQ(run_cardtree({"verify", file, "--pack", yard.pack()}).status, 0);
  EXPECT_THAT(text_of(file), HasSubstr("enemy 0 hp 40 -> 33"));
}

TEST(VerifyCommand, UpdateLeavesAloneWhatItCannotPlay) {
  const Yard yard;
  const std::string text = text_of(yard.replay_file("play duck"));
  yard.edit(R"("duck": { "cost": 1)", R"("duck": { "cost": 4)");
  for (const std::string& bytes :
       {text, text.substr(0, 400), swapped(text, R"("format": 1)", R"("format": 2)")}) {
    const auto file = yard.write("replay.json", bytes);
    EXPECT_EQ(run_cardtree({"verify", file, "--pack", yard.pack(), "--update"}).status, 1);
    EXPECT_EQ(text_of(file), bytes);
  }
}

TEST(VerifyCommand, FailsOnNothingToVerify) {
  const Yard yard;
  EXPECT_THAT(run_cardtree({"verify", yard.pack()}).err, HasSubstr("no replay in"));
  EXPECT_EQ(run_cardtree({"verify", yard.path("absent.json")}).status, 1);
  EXPECT_EQ(run_cardtree({"verify"}).status, 2);
}

TEST(ShrinkCommand, CutsDownWhatRunRecorded) {
  const Yard yard;
  yard.plant_fault();
  const Finished run =
      run_cardtree({"run", "drill", "--pack", yard.pack(), "--record", yard.path("bug.json"),
                    "--do", "play hail; end; end; play taunt 1; play jab 2; play duck"});
  ASSERT_EQ(run.status, 1);
  EXPECT_THAT(run_cardtree({"shrink", yard.path("bug.json")}).out, HasSubstr("3 of 6 commands"));
  EXPECT_THAT(run_cardtree({"verify", yard.path("bug-min.json")}).out,
              HasSubstr("2 commands, then the recorded fault"));
}

TEST(TestCommand, ARandomBattleThatFaultsPrintsACommandThatFaultsToo) {
  const Yard yard;
  yard.plant_fault();
  const Finished run = run_cardtree({"test", yard.pack(), "--record", yard.path("bug.json")});
  ASSERT_EQ(run.status, 1);
  const std::string lead = "reproduce it with: cardtree";
  const std::size_t start = run.err.find(lead) + lead.size();
  const std::string arguments = run.err.substr(start, run.err.find('\n', start) - start);
  const Finished again = run_process({"sh", "-c", "\"$0\"" + arguments, CARDTREE_PROGRAM});
  EXPECT_EQ(again.status, 1);
  EXPECT_THAT(again.err, HasSubstr("zero"));
  EXPECT_TRUE(must(read_replay(yard.path("bug.json"))).fault);
}

TEST(TestCommand, ListsWhatNeverRanAndStillTriesIt) {
  const Yard yard;
  yard.write("yard/more.json", R"x({
    "cards": {"dud": {"effects": [{"block": "1 / (turn - turn)"}]}},
    "relics": {"moss": {"triggers": [{"after": "heal", "effects": [{"block": 1}]}]}},
    "enemies": {"crow": {"hp": 5, "moves": {"caw": {"effects": []}}}}})x");
  const Finished run = run_cardtree({"test", yard.pack(), "--battles", "5", "--json"});
  const Json report = must(parse_json(run.out, "out"));
  std::vector<std::string> names;
  for (const Json& item : report["never_ran"].items()) {
    names.push_back(item["kind"].text() + ' ' + item["name"].text());
  }
  EXPECT_THAT(names, testing::ElementsAre("card dud", "move crow caw", "trigger moss after heal"));
  EXPECT_EQ(report["failed"].integer(), 1);
  EXPECT_THAT(run.err, HasSubstr("--only 'random: with cards.dud'"));
}

TEST(TestCommand, AFilterThatMatchesNothingFails) {
  EXPECT_EQ(run_cardtree({"test", Yard{}.pack(), "--only", "unheard of"}).status, 1);
}

}  // namespace
}  // namespace cardtree::test
