#include "cardtree/bot.hpp"
#include "cardtree/output.hpp"
#include "core/output/text.hpp"
#include "core/sim/formats/wording.hpp"
#include "core/testing/battery.hpp"
#include "tests/run/run_player.hpp"
#include "tests/sim/odds.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

/// The first room offers `key` and `junk`. Only a hero who holds `key` gets past the second.
const std::string kLockedRun = run_pack(R"("map": ["stall", "gate"])", R"x(
  "variables": {"steps": {"on": "battle", "lasts": "run"}},
  "rooms": {
    "stall": {"effects": [{"change": "steps", "by": 7}, {"offer": "key"}, {"offer": "junk"}, {"choose_offer": true}]},
    "gate": {"name": "<Gate>", "effects": [{"if": "not deck.any(it.id == 'key')", "then": [{"lose_hp": 99}]}]}})x",
                                        R"("key": {}, "junk": {})");

/// Has every kind of room that std has.
const std::string kWholeRun = run_pack(R"(
  "map": {"floors": 7, "rooms": {"fight": true, "elite": true, "boss": true, "rest": true,
                                 "shop": 30, "treasure": 15, "unknown": 20}},
  "pools": {"fights": ["rat", ["rat", "bat"]], "elites": [["rat", "rat"]], "bosses": ["bat"],
            "cards": ["smite", "junk"], "relics": ["purse"], "events": ["well"]})",
                                       R"(
  "relics": {"purse": {"triggers": [{"after": "enter_room", "effects": [{"gain_gold": 9}]}]}},
  "rooms": {"well": {"effects": [{"choose_one": [{"label": "Jump", "effects": [{"lose_hp": 4}]},
                                                 {"label": "Fight", "effects": [{"visit": "fight"}]}]}]}})",
                                       R"("junk": {})");

sim::Plan plan_for(const std::string& pack, std::uint64_t runs, BotOptions bot = {}) {
  return {.trial = {.encounter = RunPlayer::link(pack), .bot = bot}, .battles = runs};
}

TEST(RunSimulation, FindsKnownFiguresEndsAndWorth) {
  const sim::Report report = sim::play(plan_for(kLockedRun, 900));
  const Json json = sim::to_json(report);
  const auto wins = static_cast<std::int64_t>(report.tally.wins);
  EXPECT_EQ(json["runs"].integer(), 900);
  EXPECT_NEAR(*json["win_rate"].real(), 1.0 / 3, 0.06);
  EXPECT_EQ(json["figures"]["floors"]["mean"].real(), 2);
  EXPECT_EQ(json["figures"]["gold"]["mean"].real(), 50);
  EXPECT_EQ(json["figures"]["steps"]["mean"].real(), 7);
  EXPECT_DOUBLE_EQ(*json["figures"]["hp"]["mean"].real(), 30 * *json["win_rate"].real());
  EXPECT_NEAR(*json["figures"]["deck_size"]["mean"].real(), 5 + (2.0 / 3), 0.06);

  ASSERT_EQ(json["ends"].items().size(), 1);
  EXPECT_EQ(json["ends"].items()[0]["floor"].integer(), 2);
  EXPECT_EQ(json["ends"].items()[0]["name"].text(), "<Gate>");
  EXPECT_EQ(json["ends"].items()[0]["runs"].integer(), 900 - wins);

  ASSERT_EQ(json["offers"].items().size(), 2);
  const Json& key = json["offers"].items()[0];
  EXPECT_THAT(key["id"].text(), testing::EndsWith(":key"));
  EXPECT_EQ(key["offered"].integer(), 900);
  EXPECT_EQ(key["taken"].integer(), wins);
  EXPECT_EQ(key["worth"].real(), 1);
  EXPECT_NEAR(*json["offers"].items()[1]["worth"].real(), -0.5, 0.08);

  EXPECT_THAT(sim::to_text(report), HasSubstr("900 runs by the random bot"));
  EXPECT_THAT(sim::to_csv(report), HasSubstr(R"("figure","steps")"));
  EXPECT_THAT(sim::to_html(report), HasSubstr("&#60;Gate&#62;"));
}

TEST(RunSimulation, ThreadsShardsAndTreesChangeNothing) {
  sim::Plan plan = plan_for(kWholeRun, 30);
  const std::string whole = to_string(sim::to_json(sim::play(plan)));
  EXPECT_EQ(to_string(sim::to_json(sim::play(plan, {.first = 0, .end = 30}, 3))), whole);
  std::vector<sim::Shard> shards;
  for (const std::uint64_t index : {2U, 3U, 1U}) {
    const Json stored = sim::to_json(sim::play(plan, sim::shard(30, index, 3)));
    shards.push_back(
        {.report = must(sim::report_from_json(must(parse_json(to_string(stored), "shard"))))});
  }
  EXPECT_EQ(to_string(sim::to_json(must(sim::merge(shards)))), whole);

  plan.breakdown = true;
  Json recorded = sim::to_json(sim::play(plan));
  recorded.erase("breakdown");
  EXPECT_EQ(to_string(recorded), whole);
}

TEST(RunSimulation, PlaysTheRunThatTheBotPlaysCommandByCommand) {
  sim::Plan plan = plan_for(kWholeRun, 12);
  const Json played_out = sim::to_json(sim::play(plan));
  // An opening makes the simulation give each command on its own.
  plan.opening = must(parse_commands(R"(sandbox {"gain_gold": 0})"));
  const Json commanded = sim::to_json(sim::play(plan));
  for (const char* key : {"figures", "ends", "offers", "turns", "cards"}) {
    EXPECT_EQ(to_string(commanded[key]), to_string(played_out[key])) << key;
  }
}

TEST(RunBots, TakeWhatPaysOffInALaterRoom) {
  for (const BotKind kind : {BotKind::greedy, BotKind::learned, BotKind::search}) {
    EXPECT_EQ(sim::play(plan_for(kLockedRun, 6, {.kind = kind, .playouts = 20, .training = 3000}))
                  .tally.wins,
              6);
  }
}

TEST(RunBots, FinishARunWithEveryKindOfRoom) {
  for (const BotKind kind : {BotKind::greedy, BotKind::search}) {
    EXPECT_EQ(sim::play(plan_for(kWholeRun, 2, {.kind = kind, .playouts = 8})).tally.wins, 2);
  }
}

TEST(RunOutput, SaysWhereTheRunStandsAndThatAWonBattleDoesNotEndIt) {
  RunPlayer player{run_pack(R"("map": ["fight", "rest"], "pools": {"fights": ["rat"]})")};
  EXPECT_THAT(battle_text(player.battle), HasSubstr("act 1 of 1, floor 0: map\n  go 0  fight\n"));
  player.play("go; play smite");
  const Json json = to_json(player.battle, player.battle.hash());
  EXPECT_EQ(json["result"].text(), "ongoing");
  EXPECT_EQ(json["run"]["stage"].text(), "victory");
  EXPECT_EQ(json["run"]["room"].text(), "fight");
}

TEST(RunOffers, WhatIsOnOfferOrWasSkippedHasNoActiveRules) {
  RunPlayer player{run_pack(
      R"("map": ["stall", "fight"], "pools": {"fights": ["rat"]})",
      R"("rooms": {"stall": {"effects": [{"offer": "aura"}, {"offer": "charm"}, {"gain_gold": 1}, {"choose_offer": true}]}})",
      R"("aura": {"zones": ["removed"], "triggers": [{"after": "battle_start", "effects": [{"lose_hp": 1, "to": "owner"}]}]},
         "charm": {"zones": ["any"], "triggers": [{"after": "battle_start", "effects": [{"lose_hp": 2, "to": "owner"}]},
                                                  {"after": "gain_gold", "effects": [{"lose_hp": 4, "to": "owner"}]}]})")};
  player.play("go; choose 2; go");
  ASSERT_EQ(player.stage(), RunStage::battle);
  EXPECT_EQ(player.hero().hp, 30);
}

TEST(RunGold, GoesToTheHeroesAlone) {
  const std::string run = R"("map": ["fight"], "pools": {"fights": ["rat"]}, "gold": 80)";
  RunPlayer player{run_pack(run)};
  player.play("go");
  EXPECT_EQ(player.hero().variables.at("gold"), 80);
  EXPECT_FALSE(player.shown.enemies.at(0).variables.contains("gold"));
  const RunPlayer rich{run_pack(run, "", "", R"("deck": ["smite"], "vars": {"gold": 99})")};
  EXPECT_EQ(rich.hero().variables.at("gold"), 99);
}

// CARDTREE_RANDOM_RUNS=10000 gives the full check.
TEST(RunReplays, RandomRunsRecordReloadAtEveryRoomAndVerify) {
  const char* asked = std::getenv("CARDTREE_RANDOM_RUNS");
  const std::uint64_t runs = asked != nullptr ? std::stoull(asked) : 3;
  const Encounter encounter = RunPlayer::link(kWholeRun);
  Reloader reloader;
  for (std::uint64_t seed = 0; seed < runs; ++seed) {
    Recording recording = must(Recording::start(encounter, seed));
    Bot bot{{.kind = BotKind::random}, seed};
    while (const std::optional<Command> command = bot.next(recording.battle())) {
      must(recording.apply(*command));
      if (recording.battle().run()->stage == RunStage::map) {
        const std::string hash = recording.battle().hash();
        recording = must(reloader.reload(recording));
        ASSERT_EQ(recording.battle().hash(), hash) << seed;
      }
    }
    ASSERT_NE(recording.battle().outcome(), Outcome::ongoing) << seed;
    ASSERT_EQ(to_string(verify(recording.replay()).errors()), "") << seed;
  }
}

TEST(RunBattery, FindsNothingWrongInEveryKindOfRoom) {
  const Encounter encounter = RunPlayer::link(kWholeRun);
  Reloader reloader;
  Coverage coverage;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const auto failure = play_checked(encounter, seed, reloader, {}, coverage);
    EXPECT_EQ(failure ? to_string(failure->errors) : "", "") << seed;
  }
}

TEST(RunBattery, CountsAVisitedRoomAsRun) {
  const Encounter encounter = RunPlayer::link(kLockedRun);
  Reloader reloader;
  Coverage coverage;
  ASSERT_FALSE(play_checked(encounter, 0, reloader, {}, coverage));
  std::string ran;
  for (const Coverage::Item& item :
       coverage.items(encounter.content(), *encounter.battle()->pack)) {
    ran += item.ran ? std::string{to_string(item.kind)} + " " + item.name + ";" : "";
  }
  EXPECT_EQ(ran, "room gate;room stall;");
}

}  // namespace
}  // namespace cardtree::test
