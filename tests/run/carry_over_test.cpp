#include "tests/run/run_player.hpp"

namespace cardtree::test {
namespace {

/// Plays `try` and then kills the rat, and leaves that battle.
RunPlayer after_trying(const std::string& effects, const std::string& sections = "",
                       const std::string& hero = "") {
  RunPlayer run{run_pack(
      R"("map": ["den", "den", "den"], "pools": {"fights": ["rat"]})",
      R"("rooms": {"den": {"fight": "fights"}}, )" + sections,
      R"("gem": {}, "try": {"keywords": ["exhaust"], "vars": {"brief": 0, "kept": {"lasts": "run"}}, "effects": )" +
          effects + "}",
      R"("deck": ["try", "smite"], )" + hero)};
  run.play("go; play try; play smite; go");
  return run;
}

}  // namespace

TEST(CarryOver, DropsWhatABattleMade) {
  const RunPlayer run =
      after_trying(R"([{"create": "gem"}, {"copy": "self"}, {"upgrade": "hand"}, {"block": 5},
      {"apply": "strength"}, {"summon": "bat"}, {"grant": "retain", "card": "self"}, {"change": "self.brief", "by": 1}])");
  EXPECT_EQ(run.zone("deck"), "try smite");
  EXPECT_EQ(run.shown.cards.size(), 2U);
  EXPECT_EQ(run.shown.heroes.size(), 1U);
  EXPECT_EQ(run.hero().block, 0);
  EXPECT_TRUE(run.hero().statuses.empty());
  EXPECT_EQ(run.shown.cards[0].keywords.size(), 1U);
  EXPECT_TRUE(run.shown.cards[0].variables.empty());
}

TEST(CarryOver, KeepsLastingChangesToTheDeckFromABattle) {
  RunPlayer run =
      after_trying(R"([{"gain_card": "gem", "level": 1}, {"upgrade": "hand", "permanent": true},
      {"revoke": "exhaust", "card": "self", "permanent": true}, {"change": "self.kept", "by": "deck.count"}])");
  EXPECT_EQ(run.zone("deck"), "try smite+ gem+");
  EXPECT_TRUE(run.shown.cards[0].keywords.empty());
  run.play("go; play try; play smite; go");
  EXPECT_EQ(run.shown.cards[0].variables.at("kept"), 3 + 4);
  EXPECT_TRUE(run.shown.cards[0].keywords.empty());
}

TEST(CarryOver, LeavesOutACardThatABattleRemoved) {
  EXPECT_EQ(after_trying(R"([{"remove_card": "self"}])").zone("deck"), "smite");
}

TEST(CarryOver, KeepsVariablesOfEveryKindThatLastTheRun) {
  const RunPlayer run = after_trying(
      R"([{"create": "gem"}, {"gain_card": "gem", "as": "new"}, {"set": "pet", "value": "new.card"}, {"set": "foe", "value": "enemies.first"},
          {"change": "deeds", "by": 1}, {"change": "mood", "by": 1}, {"gain_max_hp": 3}])",
      R"("variables": {"pet": {"type": "card", "lasts": "run"}, "foe": {"type": "unit", "lasts": "run"},
                       "deeds": {"on": "battle", "lasts": "run", "default": 4}, "mood": {"on": "battle", "default": 2}})");
  EXPECT_EQ(run.hero().variable("pet"), 3);
  EXPECT_EQ(run.hero().variable("foe"), 0);
  EXPECT_EQ(run.shown.variables.at("deeds"), 5);
  EXPECT_EQ(run.shown.variables.at("mood"), 2);
  EXPECT_EQ(std::pair(run.hero().hp, run.hero().max_hp), std::pair(33, 53));
}

TEST(CarryOver, CountsPerRunAndUsesAPotionUp) {
  RunPlayer run = after_trying("[]", R"("potions": {"tea": {}}, "relics": {"abacus": {"triggers": [
      {"after": "play_card", "every": 3, "per": "run", "effects": [{"gain_gold": 1}]},
      {"after": "play_card", "every": 3, "effects": [{"gain_gold": 100}]}]}})",
                               R"("relics": ["abacus"], "potions": ["tea"])");
  run.play("go; play tea; play smite; go");
  EXPECT_EQ(run.hero().variable("gold"), 51);
  EXPECT_EQ(run.zone("potions"), "");
  EXPECT_EQ(run.zone("relics"), "abacus");
}

TEST(CarryOver, KeepsTheHpThatARelicsAuraGaveOnlyOnce) {
  RunPlayer run = after_trying(
      "[]",
      R"("relics": {"belt": {"modifiers": [{"on": "max_hp", "if": "event.target == owner", "add": 10}]}})",
      R"("relics": ["belt"])");
  run.play("go; play smite; go");
  EXPECT_EQ(std::pair(run.hero().hp, run.hero().max_hp), std::pair(40, 60));
}

TEST(CarryOver, LetsAStatusFromARoomLastThroughOneBattle) {
  RunPlayer run{run_pack(
      R"("map": ["altar", "fight", "rest"], "pools": {"fights": ["rat"]})",
      R"("rooms": {"altar": {"effects": [{"apply": "strength"}, {"grant": "innate", "card": "deck.first"}]}})")};
  run.play("go; go");
  EXPECT_EQ(run.hero().stacks("strength"), 1);
  run.play("play smite; go");
  EXPECT_EQ(run.hero().stacks("strength"), 0);
  EXPECT_EQ(run.shown.cards[0].keywords.size(), 1U);
}

TEST(CarryOver, AsksForALastingUpgradeOnTheLastKill) {
  RunPlayer run{run_pack(R"("map": ["fight", "rest"], "pools": {"fights": ["rat"]})", "",
                         R"("gem": {}, "lesson": {"target": "enemy", "effects": [{"attack": 9},
                            {"choose": "deck", "as": "c"}, {"upgrade": "c", "permanent": true}]})",
                         R"("deck": ["lesson", "gem"])")};
  run.play("go; play lesson");
  run.choose("gem");
  run.play("go");
  EXPECT_EQ(run.zone("deck"), "lesson gem+");
}

}  // namespace cardtree::test
