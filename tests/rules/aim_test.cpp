#include <gmock/gmock.h>

#include "tests/support/duel.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

constexpr const char* kThreePosts = R"("post", "post", "post")";
constexpr const char* kTaunt =
    R"("statuses": {"taunt": {"modifiers": [{"on": "targetable", "set": 0,
  "if": "event.target.side == owner.side and event.source.side != owner.side and not event.target.status.taunt"}]}})";

std::string enemy_row_of(const Duel& duel) {
  std::string row;
  for (const UnitId unit : duel.battle.snapshot().enemy_row) {
    row += std::to_string(unit.index);
  }
  return row;
}

}  // namespace

TEST(MoveUnit, PullsToTheFrontAndPushesNoFurtherThanTheBack) {
  Duel pull{{.effects = R"([{"move_unit": 0}, {"damage": 4, "to": "enemies.front"}])",
             .enemies = kThreePosts}};
  pull.run("play try 2");
  EXPECT_EQ(enemy_row_of(pull), "201");
  EXPECT_EQ(pull.enemy(2).hp, 26);

  Duel push{{.effects = R"([{"move_unit": "target.place + 1"}])", .enemies = kThreePosts}};
  push.run("play try 0");
  EXPECT_EQ(enemy_row_of(push), "102");
  push.run("play try 2");
  EXPECT_EQ(enemy_row_of(push), "102");
}

TEST(MoveUnit, CountsOnlyTheStanding) {
  Duel duel{
      {.effects =
           R"([{"die": true, "to": "enemies.front"}, {"move_unit": 1}, {"block": "target.place"}])",
       .enemies = R"("post", "post", "post", "post")"}};
  duel.run("play try 1");
  EXPECT_EQ(enemy_row_of(duel), "0213");
  EXPECT_EQ(duel.hero().block, 1);
}

TEST(MoveUnit, IsTakenBackWithACancelledCommand) {
  Duel duel{{.effects = R"([{"move_unit": 0}, {"choose": "enemies", "as": "other"}])",
             .enemies = kThreePosts}};
  const std::string before = duel.battle.hash();
  duel.run("play try 2; cancel");
  EXPECT_EQ(duel.battle.hash(), before);
}

TEST(Targetable, KeepsACardOffTheOthersUntilItsHolderFalls) {
  Duel duel{{.effects = R"([{"attack": 5}, {"damage": 1, "to": "enemies"}])",
             .sections = kTaunt,
             .enemies = R"("post", {"hp": 5, "statuses": {"taunt": 1}})"}};
  EXPECT_THAT(duel.refusal("play try 0"),
              HasSubstr("cannot be aimed at enemy 0; it can at enemy 1"));
  duel.run("play try 1; play try 0");
  EXPECT_EQ(duel.enemy(0).hp, 23);
}

TEST(Targetable, SteersAMovesAimWhileAnyoneIsLeftToAimAt) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Duel duel{{.effects = R"([{"summon": "wall"}, {"plan": true, "to": "target"}])",
               .sections = std::string{kTaunt} +
                           R"(, "heroes": {"wall": {"hp": 9, "statuses": {"taunt": 1}}})",
               .enemies = R"({"hp": 9, "moves": {"jab": {"effects": [{"attack": 2}]}}})",
               .seed = seed}};
    duel.run("play try 0; end");
    EXPECT_EQ(duel.hero(1).hp, 7);
  }
  Duel hidden{
      {.hero = R"("modifiers": [{"on": "targetable", "if": "event.target == owner", "set": 0}])",
       .enemies = R"({"hp": 9, "moves": {"jab": {"effects": [{"attack": 2}]}}})"}};
  hidden.run("end");
  EXPECT_EQ(hidden.hero().hp, 38);
}

TEST(Intends, LooksThroughFlowFormsAndActions) {
  Duel duel{
      {.effects =
           R"j([{"block": "enemies.count(it.intends('attack')) * 10 + target.intends('block')"}])j",
       .sections =
           R"("actions": {"maul": {"effects": [{"repeat": 2, "effects": [{"attack": 1}]}]}})",
       .enemies = R"({"hp": 9, "moves": {"m": {"effects": [{"block": 1}]}}},
               {"hp": 9, "moves": {"m": {"effects": [{"maul": true}]}}},
               {"hp": 9, "moves": {"m": {"effects": [{"damage": 1}]}}}, "post")"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.hero().block, 11);
}

TEST(Distinct, KeepsTheFirstOfEachInOrder) {
  Duel duel{
      {.effects =
           R"j([{"for": "[3, 1, 3, 2, 1].distinct", "effects": [{"set": "block", "value": "block * 10 + it"}]},
                            {"attack": "(hand + in_play).map(it.type).distinct.count"}])j"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.hero().block, 312);
  EXPECT_EQ(duel.enemy().hp, 29);
}

TEST(Preview, CountsNothingThatAStopCutsOff) {
  const Duel duel{{.enemies = R"({"hp": 9, "moves": {"m": {"effects": [
    {"block": 2}, {"if": "block > 1", "then": [{"stop": true}]}, {"attack": 7}]}}})"}};
  const Preview preview = duel.battle.preview_intent({Side::enemy, 0});
  ASSERT_EQ(preview.numbers.size(), 2U);
  EXPECT_EQ(preview.numbers[0].times, 1);
  EXPECT_EQ(preview.numbers[1].times, 0);
}

}  // namespace cardtree::test
