#include "core/battle/playout.hpp"
#include "tests/run/run_player.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

const std::string kTwoFights = R"("map": ["fight", "fight"], "pools": {"fights": ["rat"]})";

std::string refusal_of(Battle battle, std::string_view command) {
  return to_string(battle.apply(*parse_command(command)).errors());
}

}  // namespace

TEST(Run, GoesFromTheMapToABattleToItsRewardsAndOn) {
  RunPlayer run{run_pack(kTwoFights)};
  EXPECT_EQ(run.stage(), RunStage::map);
  EXPECT_EQ(run.zone("deck"), "smite smite smite smite smite");
  EXPECT_THAT(refusal_of(run.battle, "end"), HasSubstr("move on with `go`"));
  run.play("go");
  EXPECT_EQ(run.stage(), RunStage::battle);
  EXPECT_EQ(run.shown.room->id, "fight");
  EXPECT_THAT(refusal_of(run.battle, "go"), HasSubstr("must be won first"));
  run.play("end; play smite");
  EXPECT_EQ(run.stage(), RunStage::victory);
  EXPECT_EQ(run.shown.outcome, Outcome::win);
  EXPECT_EQ(run.battle.outcome(), Outcome::ongoing);
  run.play("go");
  EXPECT_EQ(run.tree.changes.front().field, "clear");
  EXPECT_TRUE(run.shown.enemies.empty());
  EXPECT_EQ(run.hero().hp, 27);
  EXPECT_GT(run.hero().variable("gold"), 50);
  run.play("go; play smite");
  EXPECT_EQ(run.battle.outcome(), Outcome::win);
  EXPECT_EQ(run.battle.run()->floors, 2);
}

TEST(Run, IsLostInABattleOrInARoom) {
  RunPlayer bitten{run_pack(kTwoFights)};
  bitten.play("go; end; end; end; end; end; end; end; end; end; end");
  EXPECT_EQ(bitten.battle.outcome(), Outcome::loss);
  RunPlayer trapped{
      run_pack(R"("map": ["pit", "rest"])", R"("rooms": {"pit": {"effects": [{"lose_hp": 99}]}})")};
  trapped.play("go");
  EXPECT_EQ(trapped.battle.outcome(), Outcome::loss);
}

TEST(Run, CanBeEndedByAnEffect) {
  RunPlayer run{run_pack(R"("map": ["door", "rest"])",
                         R"("rooms": {"door": {"effects": [{"end_run": true}, {"heal": 9}]}})")};
  run.play("go");
  EXPECT_EQ(run.battle.outcome(), Outcome::win);
  EXPECT_EQ(run.hero().hp, 30);
}

TEST(Run, HasActsWithTheirOwnPoolsRulesAndStart) {
  RunPlayer run{run_pack(R"("map": ["fight"], "acts": [
      {"pools": {"fights": ["rat"]}, "modifiers": [{"on": "gain_gold", "set": 7}]},
      {"pools": {"fights": [["bat", "bat"]]}, "start": [{"gain_gold": 100}]}])")};
  run.play("go; play smite; go");
  EXPECT_EQ(run.battle.run()->act, 1);
  EXPECT_EQ(run.hero().variable("gold"), 157);
  run.play("go");
  EXPECT_EQ(run.shown.enemies.size(), 2U);
  EXPECT_EQ(run.shown.variables.at("act"), 2);
}

TEST(Run, StacksItsDifficultyLevels) {
  const std::string pack = run_pack(kTwoFights + R"(, "difficulties": [
      {"start": [{"lose_hp": 1}]}, {"start": [{"lose_hp": "10 * difficulty"}]},
      {"modifiers": [{"on": "lose_hp", "set": 0}]}])");
  const auto hp_at = [&](int level) {
    return RunPlayer{pack, 1, Json::object({{"difficulty", level}})}.hero().hp;
  };
  EXPECT_EQ((std::array{hp_at(0), hp_at(1), hp_at(2), hp_at(3)}), (std::array{30, 29, 9, 30}));
  EXPECT_THROW(hp_at(4), std::runtime_error);
}

TEST(Run, WaitsOnAChoiceAtItsStartWithTheMapInSight) {
  RunPlayer run{run_pack(kTwoFights + R"(, "start": [{"choose_one": [
      {"label": "Rich", "effects": [{"gain_gold": 9}]}, {"label": "Hale", "effects": [{"heal": 9}]}]}])")};
  EXPECT_EQ(run.battle.run()->map.size(), 2U);
  run.choose("Hale");
  EXPECT_EQ(run.hero().hp, 39);
}

TEST(Run, TurnsThePagesOfAnEventAndRewardsItsFight) {
  RunPlayer run{run_pack(R"("map": ["event", "rest"], "pools": {"events": ["well"]})",
                         R"("battles": {"guards": {"enemies": ["rat"]}}, "rooms": {
      "well": {"effects": [{"choose_one": [
        {"label": "Pay", "if": "gold >= 99", "effects": []}, {"label": "Climb", "effects": [{"visit": "depths"}]}]}]},
      "depths": {"effects": [{"fight": "guards"}], "rewards": [{"gain_gold": 5}]}})")};
  run.play("go");
  ASSERT_EQ(run.battle.choice()->options.size(), 1U);
  run.choose("Climb");
  EXPECT_EQ(run.shown.room->id, "depths");
  EXPECT_EQ(run.shown.battle->id, "guards");
  run.play("play smite; go");
  EXPECT_EQ(run.hero().variable("gold"), 55);
}

TEST(Run, LetsRulesHearItsSteps) {
  RunPlayer run{run_pack(R"("map": ["fight", "gift", "rest"], "pools": {"fights": ["rat"]})",
                         R"x("variables": {"log": {"lasts": "run"}},
      "rooms": {"gift": {"effects": [{"gain_card": "smite"}, {"spend_gold": 1}]}},
      "actions": {"note": {"params": ["n"], "effects": [{"set": "log", "value": "log * 10 + n"}]}},
      "relics": {"diary": {"triggers": [
        {"after": "enter_room", "effects": [{"note": "event.room == 'gift' ? 3 : 1"}]},
        {"after": "battle_end", "effects": [{"note": 2}]},
        {"after": "gain_card", "effects": [{"note": 4}]},
        {"after": "spend_gold", "effects": [{"note": "in_battle() ? 0 : 5"}]}]}})x",
                         "", R"("deck": {"smite": 1}, "relics": ["diary"])")};
  run.play("go; play smite; go; go");
  EXPECT_EQ(run.hero().variable("log"), 12345);
}

TEST(Run, SellsAtModifiedPricesAndRemovesOneCard) {
  RunPlayer run{run_pack(
      R"("map": ["shop", "rest"], "pools": {"cards": ["gem"]}, "start": [{"gain_gold": 50}],
                            "modifiers": [{"on": "price", "set": 7}])",
      "", R"("gem": {})")};
  run.play("go");
  EXPECT_EQ(run.shown.card(run.hero().zone("offers").at(0))->variables.at("price_tag"), 7);
  run.choose("gem");
  run.choose("smite");
  EXPECT_EQ(run.hero().variable("gold"), 100 - 7 - 60);
  EXPECT_EQ(run.zone("deck"), "smite smite smite smite gem");
  EXPECT_EQ(run.battle.choice()->options.size(), 1U);
}

TEST(Run, GivesEachHeroOfAPartyTheirOwnRest) {
  RunPlayer run{run_pack(R"("map": ["rest", "rest"])"), 1,
                Json::object({{"heroes", Json::array({"me", "me"})}})};
  run.play("hero 1 go");
  run.choose("smite");
  EXPECT_EQ(run.battle.choice()->hero, 1);
  run.choose("Sleep");
  EXPECT_EQ(run.zone("deck"), "smite+ smite smite smite smite");
  EXPECT_EQ(std::pair(run.hero(0).hp, run.hero(1).hp), std::pair(30, 46));
}

TEST(Run, RollsTheSameRewardsHoweverTheBattleWent) {
  const auto gold_after = [](std::string_view battle) {
    RunPlayer run{run_pack(kTwoFights)};
    run.play("go;" + std::string{battle} + "; play smite; go");
    return run.hero().variable("gold");
  };
  EXPECT_EQ(gold_after(""), gold_after(R"x(sandbox {"block": "random(1, 9)"}; end; end)x"));
}

TEST(Run, PlaysTheSameByCommandsAsInAPlayout) {
  const Encounter encounter = RunPlayer::link(run_pack(
      R"("map": {"floors": 6}, "acts": [{}, {}], "pools": {"fights": ["rat", "bat", ["rat", "bat"]],
         "elites": ["rat"], "bosses": ["rat"], "cards": ["gem", "smite"], "relics": ["ring"], "events": ["unknown_shop"]})",
      R"("relics": {"ring": {"modifiers": [{"on": "max_hp", "if": "event.target == owner", "add": 5}]}},
         "rooms": {"unknown_shop": {"effects": [{"visit": "shop"}]}})",
      R"("gem": {"keywords": ["exhaust"]})"));
  int wins = 0;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    RunPlayer run{encounter, seed};
    Battle played = run.battle;
    Generator policy{seed};
    while (const auto hero = run.battle.next_hero()) {
      run.apply(random_command(run.battle, *hero, policy));
    }
    policy = Generator{seed};
    ASSERT_TRUE(restart(played, seed) && play_out(played, policy));
    EXPECT_EQ(played.hash(), run.battle.hash());
    wins += run.battle.outcome() == Outcome::win ? 1 : 0;
  }
  EXPECT_GT(wins, 3);
}

TEST(Run, IsWhatAGauntletStandsFor) {
  const Content content = RunPlayer::must(load_sections(R"(
      "variables": {"kills": {"on": "battle", "lasts": "run"}},
      "cards": {"smite": {"target": "enemy", "effects": [{"attack": 9}, {"change": "kills", "by": 1}]}, "gem": {}},
      "battles": {"a": {"heroes": [{"hp": 5, "max_hp": 30, "deck": {"smite": 1}}], "enemies": [{"hp": 1}]}},
      "gauntlets": {"g": {"battles": ["a", "a"], "heal": 4, "rewards": {"cards": ["gem"]}}})"));
  RunPlayer run{*Encounter::link(content, "g"), 1};
  run.play("go; play smite; go");
  run.choose("gem");
  EXPECT_EQ(run.zone("deck"), "smite gem");
  EXPECT_EQ(run.hero().hp, 9);
  run.play("go; play smite");
  EXPECT_EQ(run.battle.outcome(), Outcome::win);
  EXPECT_EQ(run.shown.variables.at("kills"), 2);
}

TEST(Run, LeavesAPackWithoutRunsItsOwnNames) {
  Duel duel{{.effects = R"([{"block": "floor"}, {"block": "-source.status.strength"}])",
             .sections = R"("values": {"floor": {"base": 4}})",
             .hero = R"("vars": {"gold": -3}, "statuses": {"strength": -1},
                        "triggers": [{"after": "cast", "effects": [{"heal": "self.gold"}]}])"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.hero().block, 5);
  EXPECT_EQ(duel.hero().variable("gold"), -3);
}

TEST(Battle, LetsRulesHearItsVictory) {
  Duel duel{{.effects = R"([{"lose_hp": 9, "to": "source"}, {"attack": 99}])",
             .hero = R"("triggers": [{"after": "battle_end", "effects": [{"heal": 4}]}])"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.battle.outcome(), Outcome::win);
  EXPECT_EQ(duel.hero().hp, 35);
}

}  // namespace cardtree::test
