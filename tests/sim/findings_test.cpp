#include "core/sim/formats/findings.hpp"

#include <gmock/gmock.h>

#include "cardtree/replay.hpp"
#include "core/base/files.hpp"
#include "tests/sim/odds.hpp"
#include "tests/support/duel.hpp"
#include "tests/support/process.hpp"

namespace cardtree::sim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kFlawedSections = R"(
  "cards": {
    "poke": {"cost": 1, "target": "enemy", "effects": [{"attack": 5}]},
    "leech": {"playable": false, "triggers": [{"after": "draw_card", "if": "event.card == self",
                                               "effects": [{"lose_hp": 2, "to": "owner"}]}]},
    "ping": {"cost": 1, "target": "enemy", "effects": [{"attack": 2}, {"move_card": "discard_pile", "zone": "hand"}]},
    "pong": {"cost": 0, "effects": [{"change": "energy", "by": 1}, {"move_card": "discard_pile", "zone": "hand"}]},
    "bleed": {"cost": 0, "effects": [{"lose_hp": 1, "to": "source"}, {"move_card": "self", "zone": "hand"}]},
    "truce": {"cost": 0, "effects": [{"random": [{"effects": [{"tie": true}]}, {"effects": [{"flee": true}]},
                                                 {"effects": [{"lose": true}]}]}]}},
  "enemies": {"biter": {"hp": 20, "moves": {"bite": {"effects": [{"attack": 3}]}}}},
  "battles": {
    "loop": {"heroes": [{"hp": 30, "deck": ["ping", "pong", "poke"]}], "enemies": ["biter"]},
    "long": {"heroes": [{"hp": 500, "deck": ["bleed", "poke"]}], "enemies": ["biter"]},
    "burden": {"heroes": [{"hp": 30, "deck": {"poke": 2, "leech": 1}}], "enemies": ["biter"]},
    "truce": {"heroes": [{"hp": 30, "deck": ["truce"]}], "enemies": ["biter"]}},
  "rooms": {"loot": {"fight": "fights", "rewards": [{"offer": "leech"}, {"offer": "poke"}, {"choose_offer": true}]}},
  "runs": {"trip": {"heroes": [{"hp": 60, "deck": {"poke": 2}}], "map": ["loot", "loot"],
                    "pools": {"fights": ["biter"]}}})";

Plan flawed_plan(std::string_view battle, std::uint64_t battles) {
  return {.trial = {must(Encounter::link(must(test::load_sections(kFlawedSections)), battle)),
                    {.kind = BotKind::learned, .training = 1000}},
          .battles = battles,
          .findings = true};
}

std::vector<std::string> summaries(const Report& report) {
  std::vector<std::string> lines;
  for (const Finding& finding : findings_of(report)) {
    std::string& line = lines.emplace_back(to_string(finding.kind));
    for (const std::string& subject : finding.subjects) {
      line += " " + subject;
    }
  }
  return lines;
}

class FlawedPack : public testing::Test {
 protected:
  FlawedPack() {
    folder_.write("p/pack.json",
                  std::string{R"({"pack": {"id": "t", "format": 2},)"} + kFlawedSections + "}");
  }
  [[nodiscard]] std::string path(const std::string& name) const { return folder_.path() / name; }
  [[nodiscard]] test::Finished sim(std::vector<std::string> words) const {
    words.insert(words.begin(), {"sim", "--pack", path("p")});
    return test::run_cardtree(std::move(words));
  }

 private:
  test::ScratchFolder folder_;
};

TEST(Findings, NameTheCardsOfAnEndlessCombo) {
  EXPECT_THAT(summaries(play(flawed_plan("loop", 6))), ElementsAre("endless_combo t:ping t:pong"));
}

TEST(Findings, LeaveOutALoopThatUsesSomethingUp) {
  EXPECT_THAT(summaries(play(flawed_plan("long", 1))), IsEmpty());
}

TEST(Findings, NameTheRewardThatDoesHarm) {
  EXPECT_THAT(summaries(play(flawed_plan("trip", 120))), ElementsAre("not_worth_taking t:leech"));
}

TEST(Findings, SayWhenTheBotsDisagree) {
  Plan plan = flawed_plan("burden", 40);
  plan.comparisons.push_back(must(compare_copies(plan.trial, Comparison::Kind::without, "poke")));
  Report report = play(plan);
  report.second.push_back(play(second_opinion(plan, 40)));
  EXPECT_THAT(summaries(report), IsEmpty());

  Tally& other = report.second.front().tally;
  other.wins = 20;
  other.pairings.front().hp.sum = -other.pairings.front().hp.sum;
  EXPECT_THAT(summaries(report), ElementsAre("disagreement", "disagreement t:poke"));
  EXPECT_THAT(to_html(report), HasSubstr("100.00% by learned, and 50.00% by search"));
}

TEST(Simulation, CountsDrawsAndFlightsApart) {
  Plan plan = flawed_plan("truce", 90);
  plan.trial.bot = {};
  plan.findings = false;
  const Report report = must(report_from_json(to_json(play(plan))));
  const Tally& tally = report.tally;
  EXPECT_GT(std::min({tally.draws, tally.flights, tally.losses()}), 15);
  EXPECT_EQ(tally.draws + tally.flights + tally.losses(), 90);
  EXPECT_THAT(to_text(report), testing::ContainsRegex("% lost, .*% drawn, .*% fled"));
}

TEST_F(FlawedPack, AReportComesWithReplaysThatShowItsFindings) {
  const auto replay_of = [&](const char* battle, const std::string& file) {
    const test::Finished done = sim({battle, "--bot", "learned", "--training", "1000", "--battles",
                                     "30", "--confirm", "2", "--report", path("r.html")});
    EXPECT_EQ(done.status, 0) << done.err;
    EXPECT_THAT(done.out, HasSubstr(file));
    Replay replay = must(read_replay(path("r-replays/" + file)));
    EXPECT_TRUE(verify(replay));
    return replay;
  };
  const auto is_ping = [](const Replay::Step& step) {
    return step.command && step.command->card == "ping";
  };
  EXPECT_GE(std::ranges::count_if(replay_of("loop", "1-ping-combo.replay").steps, is_ping), 5);
  EXPECT_EQ(replay_of("burden", "1-leech-without.replay").overrides["adjust"]["t:leech"].integer(),
            -1);
}

TEST_F(FlawedPack, ShardsWithASavedPolicyMergeIntoTheSameReport) {
  must(make_folder(path("out")));
  ASSERT_EQ(
      sim({"trip", "--training", "1000", "--battles", "1", "--save-policy", path("out/p")}).status,
      0);
  const auto report = [&](const char* shard, const char* threads) {
    return sim({"trip", "--policy", path("out/p"), "--battles", "24", "--confirm", "3", "--json",
                "--shard", shard, "--threads", threads})
        .out;
  };
  must(write_atomically(path("out/1"), report("1/2", "1")));
  must(write_atomically(path("out/2"), report("2/2", "3")));
  const std::string whole = report("1/1", "2");
  EXPECT_THAT(whole, HasSubstr("second_opinion"));
  EXPECT_EQ(test::run_cardtree({"sim", "--merge", path("out/2"), path("out/1"), "--json"}).out,
            whole);
}

TEST_F(FlawedPack, FlagsThatNeedAGoodBotSaySo) {
  for (const char* flag : {"--replays", "--policy", "--save-policy"}) {
    const test::Finished done = sim({"loop", "--bot", "greedy", flag, path("x")});
    EXPECT_EQ(done.status, 2);
    EXPECT_THAT(done.err, HasSubstr("need --bot learned or --bot search"));
  }
}

}  // namespace
}  // namespace cardtree::sim
