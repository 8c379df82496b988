#include <gmock/gmock.h>

#include "cardtree/bot.hpp"
#include "core/battle/playout.hpp"
#include "core/bots/policies.hpp"
#include "core/sim/simulate.hpp"
#include "tests/support/duel.hpp"
#include "tests/support/process.hpp"

// Battles that never end, whatever a bot does.
namespace cardtree::test {
namespace {

constexpr const char* kTurnThatNeverEnds = R"(
  "cards": {"wait": {"cost": 1, "effects": []}, "rest": {"cost": 1, "effects": [{"block": 1}]}},
  "battles": {"b": {"heroes": [{"hp": 9, "deck": ["wait", "rest"], "replacements": [{"on": "end_turn", "effects": []}]}],
                    "enemies": [{"hp": 9}]}})";

Encounter turn_that_never_ends() {
  return must(Encounter::link(must(load_sections(kTurnThatNeverEnds)), "b"));
}

TEST(EndlessTurn, EachBotGivesUpAndASimulationCountsItAsCapped) {
  const Encounter encounter = turn_that_never_ends();
  for (const BotKind kind : {BotKind::random, BotKind::greedy, BotKind::learned, BotKind::search}) {
    Battle battle = must(Battle::start(encounter, 0)).battle;
    const BotOptions options{.kind = kind, .playouts = 20, .training = 500};
    Bot bot{options, 0};
    int ends = 0;
    for (auto command = bot.next(battle); command && ends <= kEndCap; command = bot.next(battle)) {
      ends += command->kind == Command::Kind::end ? 1 : 0;
      must(battle.apply(*command));
    }
    EXPECT_EQ(ends, kEndCap);
    EXPECT_THAT(bots::why_given_up(battle), testing::HasSubstr("turn 1 did not end"));

    sim::Monitor monitor;
    const sim::Plan plan{.trial = {.encounter = encounter, .bot = options}, .battles = 2};
    EXPECT_EQ(sim::simulate(plan, {.first = 0, .end = 2}, 1, monitor).capped.count, 2);
  }
}

TEST(EndlessTurn, AStreakOfEndsOrPlaysIsCut) {
  const Battle battle = must(Battle::start(turn_that_never_ends(), 0)).battle;
  for (const auto& [kind, cap] :
       {std::pair{Command::Kind::end, kEndCap}, {Command::Kind::play, kPlayCap}}) {
    bots::Streak streak;
    int admitted = 0;
    while (admitted <= cap && streak.admits(battle, {.kind = kind})) {
      ++admitted;
    }
    EXPECT_EQ(admitted, cap);
  }
}

TEST(EndlessTurn, RunAndTestSayThatTheyGaveUp) {
  const ScratchFolder folder;
  folder.write("p/pack.json",
               std::string{R"({"pack": {"id": "p", "format": 1},)"} + kTurnThatNeverEnds + "}");
  const Finished run =
      run_cardtree({"run", "b", "--pack", folder.path() / "p", "--bot", "random", "--quiet"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, testing::HasSubstr("the bot gave up"));

  const Finished tested = run_cardtree({"test", folder.path() / "p", "--battles", "2", "--json",
                                        "--junit", folder.path() / "junit.xml"});
  EXPECT_EQ(must(parse_json(tested.out, "output"))["gave_up"].integer(), 2);
  EXPECT_THAT(tested.err, testing::HasSubstr("gave up on 2 of the random battles of 'b'"));
  EXPECT_THAT(run_process({"cat", folder.path() / "junit.xml"}).out,
              testing::AllOf(
                  testing::HasSubstr(R"(<testsuite name="p" tests="1" failures="0" errors="0">)"),
                  testing::HasSubstr("<system-err>")));
}

TEST(StopFlag, EndsASearchAndAPlayoutAtOnce) {
  const Battle start =
      must(Battle::start(must(Encounter::link(load_sample(), "old_road")), 0)).battle;
  const std::atomic<bool> stop{true};
  Bot bot{{.kind = BotKind::search, .playouts = 2'000'000'000}, 0};
  bot.stop_on(stop);
  EXPECT_EQ(bot.next(start), std::nullopt);

  Battle battle = start;
  Generator policy{1};
  must(play_out(battle, policy, kTurnCap, nullptr, {.flag = &stop}));
  EXPECT_EQ(battle.hash(), start.hash());
}

}  // namespace
}  // namespace cardtree::test
