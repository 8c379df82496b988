#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "tests/sim/odds.hpp"
#include "tests/support/background.hpp"
#include "tests/support/process.hpp"

namespace cardtree::sim {
namespace {

using test::Finished;
using test::run_cardtree;

constexpr const char* kStrongerJab = R"({"pack": {"id": "edit", "format": 1},
  "cards": {"odds:jab": {"patch": {"effects.0.attack": 9}}}})";

Finished sim_brawl(std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"sim", "brawl", "--pack", kOddsPack});
  return run_cardtree(flags);
}

Json printed(const Finished& finished) {
  EXPECT_EQ(finished.status, 0) << finished.err;
  return must(parse_json(finished.out, "output"));
}

TEST(SimCommand, NamesSeedsThatRunPlaysAgain) {
  for (const char* bot : {"random", "greedy", "learned", "search"}) {
    const Json extremes =
        printed(sim_brawl({"--battles", "40", "--seed", "5", "--bot", bot, "--playouts", "20",
                           "--training", "900", "--json"}))["extremes"];
    const auto again = [&](const char* key) {
      return printed(
          run_cardtree({"run", "brawl", "--pack", kOddsPack, "--bot", bot, "--playouts", "20",
                        "--training", "900", "--json", "--seed", extremes[key]["seed"].text()}));
    };
    EXPECT_EQ(again("best_win")["heroes"].items().at(0)["hp"], extremes["best_win"]["value"]);
    EXPECT_EQ(again("worst_loss")["enemies"].items().at(0)["hp"], extremes["worst_loss"]["value"]);
    EXPECT_EQ(again("longest")["turn"], extremes["longest"]["value"]);
  }
}

TEST(SimCommand, MeasuresAnEdit) {
  const test::ScratchFolder edit;
  edit.write("pack.json", kStrongerJab);
  const Json json = printed(
      sim_brawl({"--pack", edit.path(), "--against", kOddsPack, "--battles=300", "--json"}));
  const Json& comparison = json["comparisons"].items().at(0);
  EXPECT_EQ(comparison["edited"], Json::array({"odds:jab"}));
  EXPECT_EQ(comparison["win_rate_after"], json["win_rate"]);
  EXPECT_GT(comparison["win_rate_gain_ci"].items().at(0).real(), 0);
}

TEST(SimCommand, ShardsFromGnuParallelMergeIntoOneRun) {
  const test::ScratchFolder folder;
  const std::vector<std::string> flags{"--battles", "250", "--worth", "--breakdown", "--json"};
  std::vector<std::string> words{"parallel",       "--quote", "--results", folder.path() / "{}.out",
                                 CARDTREE_PROGRAM, "sim",     "brawl",     "--pack",
                                 kOddsPack};
  words.insert(words.end(), flags.begin(), flags.end());
  words.insert(words.end(), {"--shard", "{}/3", ":::", "1", "2", "3"});
  const Finished parallel = test::run_process(words);
  ASSERT_EQ(parallel.status, 0) << parallel.err;

  const Finished merged =
      run_cardtree({"sim", "--merge", folder.path() / "3.out", folder.path() / "1.out",
                    folder.path() / "2.out", "--json"});
  EXPECT_EQ(merged.status, 0) << merged.err;
  EXPECT_EQ(merged.out, sim_brawl(flags).out);
}

TEST(SimCommand, RefusesToMergeShardsOfOtherContent) {
  const test::ScratchFolder folder;
  folder.write("edit/pack.json", kStrongerJab);
  const auto first = folder.write("1.json", sim_brawl({"--shard", "1/2", "--json"}).out);
  const auto second = folder.write(
      "2.json", sim_brawl({"--pack", folder.path() / "edit", "--shard", "2/2", "--json"}).out);
  const Finished merged = run_cardtree({"sim", "--merge", first, second});
  EXPECT_EQ(merged.status, 1);
  EXPECT_THAT(merged.err, testing::HasSubstr("other content"));
}

TEST(SimCommand, ShowsProgressOnATerminalAndReportsOnCtrlC) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  test::Background sim{{CARDTREE_PROGRAM, "sim", "coin", "--pack", kOddsPack, "--battles",
                        "100000000000", "--threads", "1", "--json"},
                       ptsname(terminal)};
  std::string shown;
  test::wait_until("the time left", [&] {
    std::array<char, 256> bytes{};
    shown.append(bytes.data(), std::max<ssize_t>(0, read(terminal, bytes.data(), bytes.size())));
    return shown.find(" left") != std::string::npos;
  });
  sim.signal(SIGINT);
  const Finished finished = sim.finish();
  close(terminal);
  const Json json = must(parse_json(finished.out, "output"));
  EXPECT_EQ(finished.status, 130);
  EXPECT_EQ(json["complete"].boolean(), false);
  EXPECT_GT(json["battles"].integer(), 0);
}

TEST(SimCommand, WritesAPageWithTheBreakdown) {
  const test::ScratchFolder folder;
  const Finished finished = sim_brawl({"--battles", "20", "--report", folder.path() / "a.html"});
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(test::run_process({"grep", "-q", "odds:duck", folder.path() / "a.html"}).status, 0);
  EXPECT_EQ(sim_brawl({"--report", folder.path() / "absent" / "a.html"}).status, 1);
  EXPECT_EQ(sim_brawl({"--report", folder.path()}).out, "");
}

TEST(SimCommand, PlaysAComparisonOnceHoweverOftenItIsAskedFor) {
  const Json json = printed(sim_brawl({"--battles=2", "--worth", "--without", "jab", "--json"}));
  EXPECT_EQ(json["comparisons"].items().size(), 4U);
}

TEST(SimCommand, RefusesFlagsThatMakeNoSense) {
  for (const char* flag :
       {"--shard=0/2", "--shard=3/2", "--shard=1", "--battles=0", "--threads=0"}) {
    EXPECT_EQ(sim_brawl({flag}).status, 2) << flag;
  }
  EXPECT_EQ(sim_brawl({"--json", "--csv"}).status, 2);
  EXPECT_EQ(run_cardtree({"sim", "--merge", "a.json", "--seed", "1"}).status, 2);
}

}  // namespace
}  // namespace cardtree::sim
