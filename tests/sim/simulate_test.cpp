#include <gmock/gmock.h>

#include "core/battle/playout.hpp"
#include "core/sim/credit_counter.hpp"
#include "core/sim/formats/wording.hpp"
#include "tests/sim/odds.hpp"

namespace cardtree::sim {
namespace {

using testing::HasSubstr;

Plan full_plan(std::string_view battle, std::uint64_t battles) {
  Plan plan = plan_of(battle, battles);
  plan.breakdown = true;
  plan.comparisons.push_back(must(compare_copies(plan.trial, Comparison::Kind::with, "spark")));
  return plan;
}

Shard shard_of(const Plan& plan, std::uint64_t index, std::uint64_t parts) {
  const Json stored = to_json(play(plan, shard(plan.battles, index, parts)));
  return {.file = std::to_string(index) + ".json",
          .report = must(report_from_json(must(parse_json(to_string(stored), "shard"))))};
}

std::string refusal_of(std::vector<Shard> shards) {
  return to_string(merge(std::move(shards)).errors());
}

TEST(Simulation, FindsAKnownWinRate) {
  const Tally tally = play(plan_of("coin", 4000)).tally;
  EXPECT_NEAR(ratio(tally.wins, tally.battles), 0.25, 0.025);
  EXPECT_EQ(tally.hp.moments().sum, Int128{9} * tally.wins);
  EXPECT_EQ(tally.turns.mean(), 1);
  EXPECT_EQ(tally.cards.mean(), 1);
}

TEST(Simulation, RecordingTreesChangesNoFigure) {
  for (const char* battle : {"brawl", "shaky", "stalemate"}) {
    Plan plan = plan_of(battle, 60);
    const Json plain = to_json(play(plan));
    plan.breakdown = true;
    Json recorded = to_json(play(plan));
    recorded.erase("breakdown");
    EXPECT_EQ(to_string(plain), to_string(recorded)) << battle;
  }
}

TEST(Simulation, ThreadsAndShardsChangeNothing) {
  for (const char* battle : {"brawl", "shaky"}) {
    const Plan plan = full_plan(battle, 300);
    const std::string whole = to_string(to_json(play(plan)));
    EXPECT_EQ(to_string(to_json(play(plan, {.first = 0, .end = 300}, 5))), whole);
    std::vector<Shard> shards;
    for (const std::uint64_t index : {4U, 7U, 1U, 2U, 6U, 5U, 3U}) {
      shards.push_back(shard_of(plan, index, 7));
    }
    EXPECT_EQ(to_string(to_json(must(merge(shards)))), whole);
  }
}

TEST(Simulation, MayHaveMoreShardsThanBattles) {
  const Plan plan = plan_of("drill", 1);
  const Report merged =
      must(merge({shard_of(plan, 1, 3), shard_of(plan, 2, 3), shard_of(plan, 3, 3)}));
  EXPECT_EQ(to_string(to_json(merged)), to_string(to_json(play(plan))));
}

TEST(Simulation, CountsAndNamesBattlesAtTheTurnCap) {
  const Report report = play(plan_of("stalemate", 25));
  EXPECT_EQ(report.tally.capped.count, 25U);
  EXPECT_EQ(report.tally.wins, 0U);
  EXPECT_EQ(report.tally.turns.mean(), kTurnCap);
  EXPECT_THAT(to_text(report), HasSubstr("25 reached the turn cap"));
  EXPECT_THAT(to_text(report), HasSubstr("seeds: 0, 1000000000, "));
}

TEST(Simulation, StopsATurnThatNeverEnds) {
  Plan plan = plan_of("endless_turn", 1);
  const Tally fast = play(plan).tally;
  plan.breakdown = true;
  EXPECT_EQ(fast.capped.count, 1U);
  EXPECT_EQ(play(plan).tally.cards.most(), fast.cards.most());
}

TEST(Simulation, ThinkingBotsEndSuchATurn) {
  Plan plan = plan_of("endless_turn", 1);
  plan.trial.bot.kind = BotKind::greedy;
  EXPECT_GT(play(plan).tally.turns.most(), 1);
}

TEST(Simulation, CountsAndNamesFaults) {
  const Report report = play(plan_of("shaky", 200));
  const Tally& tally = report.tally;
  EXPECT_GT(tally.faulted.count, 20U);
  EXPECT_EQ(tally.wins + tally.faulted.count, 200U);
  ASSERT_EQ(tally.faults.size(), 1U);
  EXPECT_THAT(tally.faults.begin()->second.where, HasSubstr("pack.json:12:"));
  EXPECT_THAT(to_text(report), HasSubstr(tally.faults.begin()->first));
}

TEST(Breakdown, CreditsEachChangeToItsNearestCause) {
  Plan plan = plan_of("drill", 3);
  plan.breakdown = true;
  const Credits credits = play(plan).tally.credits;
  const Credit& jab = credits.at({"cards", "odds:jab"});
  const Credit& spark = credits.at({"relics", "odds:spark"});
  EXPECT_EQ(jab.acted, 6U);
  EXPECT_EQ(jab.damage, 30);
  EXPECT_EQ(spark.acted, 6U);
  EXPECT_EQ(spark.damage, 12);
  EXPECT_EQ(credits.at({"enemies", "odds:biter"}).harm, 21);
  EXPECT_EQ(credits.at({"relics", "odds:pebble"}).acted, 0U);
}

TEST(Breakdown, CreditsWhatFollowsAChoiceToTheCardThatAsked) {
  for (const BotKind bot : {BotKind::random, BotKind::greedy}) {
    Plan plan = plan_of("quiz", 4);
    plan.breakdown = true;
    plan.trial.bot.kind = bot;
    const Credits credits = play(plan).tally.credits;
    EXPECT_EQ(credits.at({"cards", "odds:ponder"}).acted, 4U);
    EXPECT_EQ(credits.at({"cards", "odds:ponder"}).damage, 20);
    EXPECT_FALSE(credits.contains({"rules", ""}));
  }
}

TEST(Breakdown, CountsAFaultedBattleOnce) {
  Plan plan = plan_of("shaky", 50);
  plan.breakdown = true;
  const Report by_playouts = play(plan);
  CreditCounter counter;
  for (BattleNumber number = 0; number < plan.battles; ++number) {
    const std::uint64_t seed = seed_of(plan.seed, number);
    Opening opening = must(Battle::start(plan.trial.encounter, seed));
    counter.read(opening.tree);
    Bot bot{plan.trial.bot, seed};
    while (const std::optional<Command> command = bot.next(opening.battle)) {
      const Result<ActionTree> tree = opening.battle.apply(*command);
      if (!tree) {
        break;
      }
      counter.read(*tree);
    }
    counter.close_battle(opening.battle.outcome() == Outcome::win);
  }
  ASSERT_FALSE(counter.credits().empty());
  for (const auto& [key, credit] : counter.credits()) {
    EXPECT_EQ(by_playouts.tally.credits.at(key).acted, credit.acted) << key.second;
  }
}

TEST(Breakdown, CountsBlock) {
  Plan plan = plan_of("brawl", 20);
  plan.breakdown = true;
  const Credit duck = play(plan).tally.credits.at({"cards", "odds:duck"});
  EXPECT_GT(duck.acted, 0U);
  EXPECT_EQ(duck.block, Int128{4} * duck.acted);
}

TEST(Comparisons, MeasureWhatACopyAdds) {
  Plan plan = plan_of("coin", 4000);
  plan.comparisons = {must(compare_copies(plan.trial, Comparison::Kind::with, "toss")),
                      must(compare_copies(plan.trial, Comparison::Kind::without, "toss")),
                      must(compare_copies(plan.trial, Comparison::Kind::with, "pebble"))};
  const Report report = play(plan);
  const std::vector<Pairing>& pairings = report.tally.pairings;
  EXPECT_NEAR(win_rate_gain(report, pairings[0]).value, 0.75 * 0.25, 0.025);
  EXPECT_EQ(pairings[1].gained.count, report.tally.wins);
  EXPECT_EQ(pairings[2].gained.count + pairings[2].lost.count, 0U);
  EXPECT_FALSE(win_rate_gain(report, pairings[2]).excludes_zero());
}

TEST(Comparisons, ShowThatEachBotBeatsTheOneBefore) {
  const std::filesystem::path pack{CARDTREE_SOURCE_DIR "/tests/reference"};
  const Content content = load_folder(pack);
  const auto gain = [&](const char* battle, BotKind bot, BotKind rival) {
    const Encounter encounter = must(Encounter::link(content, battle));
    const Report report = play(
        {.trial = {encounter, {.kind = bot, .playouts = 60, .training = 20'000}},
         .battles = 40,
         .comparisons = {{.kind = Comparison::Kind::bot, .other = {encounter, {.kind = rival}}}}});
    return report.tally.pairings.front().hp.mean(report.tally.battles);
  };
  EXPECT_GT(gain("battle_01", BotKind::greedy, BotKind::random).low, 0);
  EXPECT_GT(gain("battle_02", BotKind::learned, BotKind::greedy).low, 0);
  EXPECT_GT(gain("battle_02", BotKind::search, BotKind::greedy).low, 0);
}

TEST(Comparisons, RefuseWhatTheHeroesLack) {
  const Trial trial = plan_of("coin", 1).trial;
  EXPECT_THAT(to_string(compare_copies(trial, Comparison::Kind::without, "jab").errors()),
              HasSubstr("no hero brings \"jab\""));
  EXPECT_THAT(to_string(compare_copies(trial, Comparison::Kind::with, "nothing").errors()),
              HasSubstr("no card, relic or potion \"nothing\""));
}

TEST(Merge, RefusesGapsAndOverlaps) {
  const Plan plan = plan_of("coin", 30);
  EXPECT_THAT(refusal_of({shard_of(plan, 1, 3), shard_of(plan, 3, 3)}),
              HasSubstr("missing: no file has battles 11 to 20"));
  EXPECT_THAT(refusal_of({shard_of(plan, 1, 3), shard_of(plan, 2, 3)}), HasSubstr("21 to 30"));
  EXPECT_THAT(refusal_of({shard_of(plan, 1, 2), shard_of(plan, 2, 3), shard_of(plan, 3, 3)}),
              HasSubstr("1.json and 2.json overlap: both have battles 11 to 15"));
}

TEST(Merge, RefusesPartsOfOtherSimulations) {
  const Plan plan = plan_of("coin", 30);
  const auto refusal_with = [&](auto change) {
    Plan other = plan;
    change(other);
    return refusal_of({shard_of(plan, 1, 2), shard_of(other, 2, 2)});
  };
  EXPECT_THAT(refusal_with([](Plan& other) { other.seed = 1; }), HasSubstr("another seed"));
  EXPECT_THAT(refusal_with([](Plan& other) { other.battles = 31; }), HasSubstr("number of"));
  EXPECT_THAT(refusal_with([](Plan& other) { other.trial.bot.kind = BotKind::greedy; }),
              HasSubstr("another bot"));
  EXPECT_THAT(refusal_with([](Plan& other) { other = plan_of("drill", 30); }),
              HasSubstr("another battle"));
}

TEST(Merge, RefusesAShardThatWasStopped) {
  const Plan plan = plan_of("coin", 30);
  Monitor monitor;
  monitor.stop = true;
  const Range all{.first = 0, .end = 30};
  const Report stopped = make_report(plan, all, simulate(plan, all, 2, monitor), "en");
  EXPECT_THAT(refusal_of({{.file = "a.json", .report = stopped}}),
              HasSubstr("a.json was stopped after 0 of its 30 battles"));
}

TEST(Merge, RefusesADamagedShard) {
  const Json good = to_json(play(full_plan("brawl", 10)));
  for (const char* key : {"battles", "wins", "hp", "run", "faulted", "comparisons", "seed"}) {
    Json bad = good;
    bad.set(key, -1);
    EXPECT_FALSE(report_from_json(bad)) << key;
    bad.erase(key);
    EXPECT_FALSE(report_from_json(bad)) << key;
  }
}

TEST(Formats, KeepNamesAsText) {
  const Report report = play(full_plan("awkward", 5));
  const std::string page = to_html(report);
  EXPECT_THAT(page, HasSubstr("&#60;script&#62;alert(&#34;x&#34;)"));
  EXPECT_THAT(page, testing::Not(HasSubstr("<script")));
  EXPECT_THAT(page, HasSubstr("<title>&#60;/title&#62;"));
  EXPECT_THAT(to_csv(report), HasSubstr(R"(,"'=1+1",)"));
  EXPECT_THAT(to_csv(report), HasSubstr(R"(,"<script>alert(""x"")</script>, )"));
  EXPECT_EQ(to_text(report).find('\x1b'), std::string::npos);
}

TEST(Formats, QuoteTheCommandThatPlaysABattleAgain) {
  Report report = play(plan_of("coin", 1));
  report.packs = {"it's $(here)"};
  EXPECT_EQ(rerun_command(report, 2),
            R"(cardtree run odds:coin --pack 'it'\''s $(here)' --bot random --seed 2000000000)");
}

}  // namespace
}  // namespace cardtree::sim
