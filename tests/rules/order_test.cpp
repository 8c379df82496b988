#include <gmock/gmock.h>

#include "tests/support/duel.hpp"

namespace cardtree::test {
namespace {

/// `{"note": n}` appends a digit to the battle's `log`.
constexpr std::string_view kNotes = R"("variables": {"log": {"on": "battle"}},
  "actions": {"note": {"params": ["digit"], "effects": [{"set": "log", "value": "log * 10 + digit"}]}},)";

int log_of(const Duel& duel) {
  const Variables variables = duel.battle.snapshot().variables;
  return variables.contains("log") ? variables.at("log") : 0;
}

std::string noting(std::string_view keys, int digit) {
  return R"({"triggers": [{)" + std::string{keys} + R"(, "effects": [{"note": )" +
         std::to_string(digit) + "}]}]}";
}

}  // namespace

TEST(Order, IsPriorityThenHeroesThenStatusesThenRelicsFromTheOldest) {
  const std::string after = R"("after": "attack")";
  Duel duel{{.effects = R"([{"attack": 1}])",
             .sections = std::string{kNotes} + R"("statuses": {"b": )" + noting(after, 3) +
                         R"(, "a": )" + noting(after, 2) + R"(, "theirs": )" + noting(after, 6) +
                         R"(, "first": )" + noting(after + R"(, "priority": 1)", 1) +
                         R"(}, "relics": {"z": )" + noting(after, 4) + R"(, "y": )" +
                         noting(after, 5) + "}",
             .hero = R"("statuses": {"b": 1, "a": 1}, "relics": ["z", "y"])",
             .enemies = R"({"hp": 9, "statuses": {"theirs": 1, "first": 1}})"}};
  duel.run("play try 0");
  EXPECT_EQ(log_of(duel), 123456);
}

TEST(Order, DefersBehindTheEffectsWithTheFinishInBetween) {
  Duel duel{{.effects = R"([{"defer": [{"note": 5}]}, {"note": 2}])",
             .sections = std::string{kNotes} + R"("relics": {"now": )" +
                         noting(R"("after": "play_card")", 1) + R"(, "back": )" +
                         noting(R"("after": "play_card", "defer": true)", 3) + R"(, "finish": )" +
                         noting(R"("after": "finish_card")", 4) + "}",
             .hero = R"("relics": ["back", "now", "finish"])"}};
  duel.run("play try 0");
  EXPECT_EQ(log_of(duel), 12345);
}

TEST(Order, PutsABeforeTriggerAheadOfItsCauseAndLinksThem) {
  Duel duel{
      {.effects = R"([{"attack": 5}])",
       .sections =
           R"("relics": {"r": {"triggers": [{"before": "attack", "effects": [{"apply": "strength"}]}]}})",
       .hero = R"("relics": ["r"])"}};
  const ActionTree& tree = duel.run("play try 0");
  EXPECT_EQ(duel.shape("cast"), "cast(trigger(apply) attack)");
  EXPECT_EQ(tree.nodes.at(tree.nodes.at(3).cause).action->id, "attack");
  EXPECT_EQ(duel.enemy().hp, 24);
}

TEST(Order, LandsAllOfABatchBeforeReactionsAndDeaths) {
  Duel duel{
      {.effects = R"([{"batch": [{"for": "enemies", "effects": [{"attack": 5, "to": "it"}]}]}])",
       .enemies = R"({"hp": 5, "statuses": {"thorns": 1}}, {"hp": 9, "statuses": {"thorns": 2}})"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.shape("cast"), "cast(batch(attack attack trigger(damage) trigger(damage) die))");
}

TEST(Order, MakesOneNodeOfSeveralTargets) {
  Duel duel{
      {.effects = R"([{"attack": 5, "to": "enemies", "as": "hit"}, {"block": "hit.hp_lost"}])",
       .enemies = R"({"hp": 3}, {"hp": 9, "statuses": {"vulnerable": 1}})"}};
  const ActionTree& tree = duel.run("play try 0");
  EXPECT_EQ(duel.shape("cast"), "cast(attack(die) block)");
  EXPECT_EQ(tree.targets(3).size(), 2U);
  EXPECT_EQ(duel.hero().block, 3 + 7);
}

TEST(Modifiers, RoundOnceAtTheEnd) {
  Duel duel{{.effects = R"([{"attack": 6}])",
             .hero = R"("statuses": {"strength": 1, "weak": 1})",
             .enemies = R"({"hp": 30, "statuses": {"vulnerable": 1}})"}};
  const ActionTree& tree = duel.run("play try 0");
  EXPECT_EQ(duel.enemy().hp, 30 - 7);  // 7 × 0.75 × 1.5 = 7.875
  const auto attack = std::ranges::find(tree.derivations, "amount", &Derivation::name);
  ASSERT_NE(attack, tree.derivations.end());
  EXPECT_EQ(attack->steps.size(), 4U);
}

TEST(Modifiers, NeverTakeAnAttackBelowZero) {
  Duel duel{
      {.effects = R"([{"attack": 2}])", .hero = R"("statuses": {"strength": -5, "weak": 1})"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.enemy().hp, 30);
}

TEST(Modifiers, OfAFixedCardAreThoseOfTheMomentOfItsCast) {
  const std::string effects =
      R"([{"apply": "vulnerable"}, {"block": 4}, {"attack": "10 + block"}])";
  Duel duel{{.effects = effects,
             .cards = R"("set": {"target": "enemy", "fixed": true, "effects": )" + effects + "}",
             .hero = R"("piles": {"hand": ["set", "try"]})",
             .enemies = R"("post", "post")"}};
  duel.run("play set 0; play try 1");
  EXPECT_EQ(duel.enemy(0).hp, 30 - 10);
  EXPECT_EQ(duel.enemy(1).hp, 30 - 27);
}

TEST(Triggers, KeepToTheirLimitAndSayWhy) {
  Duel duel{
      {.effects = R"([{"attack": 1}])",
       .sections =
           R"("relics": {"r": {"triggers": [{"after": "attack", "limit": 1, "per": "turn", "effects": [{"block": 2}]}]}})",
       .hero = R"("relics": ["r"])"}};
  const ActionTree& tree = duel.run("play try 0; play try 0");
  EXPECT_EQ(duel.hero().block, 2);
  ASSERT_EQ(tree.silences.size(), 1U);
  EXPECT_EQ(tree.silences[0].reason, "it has reached its limit of 1");
  duel.run("end; play try 0");
  EXPECT_EQ(duel.hero().block, 2);
}

TEST(Death, ComesAfterTheVictimsOwnReaction) {
  Duel duel{{.effects = R"([{"attack": 9}, {"attack": 9}, {"block": 4}])",
             .enemies = R"({"hp": 5, "statuses": {"thorns": 3}})"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.shape("cast"), "cast(attack(trigger(damage) die) block)");
  EXPECT_EQ(duel.battle.outcome(), Outcome::win);
  EXPECT_THAT(duel.refusal("end"), testing::HasSubstr("the battle is over"));
}

TEST(Death, OfTheHeroStopsTheCardWhichStillReachesAPile) {
  Duel duel{{.effects = R"([{"attack": 1}, {"attack": 1}])",
             .hero = R"("hp": 2)",
             .enemies = R"({"hp": 5, "statuses": {"thorns": 3}})"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.enemy().hp, 4);
  EXPECT_EQ(duel.battle.outcome(), Outcome::loss);
  EXPECT_EQ(duel.zone("discard_pile"), "try");
}

TEST(Death, OfTheLastEnemyIsNoWinIfItSummons) {
  Duel duel{
      {.effects = R"([{"attack": 9}])",
       .enemies = R"({"hp": 5, "triggers": [{"after": "die", "effects": [{"summon": "post"}]}]})"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.battle.outcome(), Outcome::ongoing);
  EXPECT_EQ(duel.enemy(1).hp, 30);
}

}  // namespace cardtree::test
