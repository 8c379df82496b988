#include <gmock/gmock.h>

#include "core/compiler/load.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

std::string faults_in(const std::string& sections) {
  const ScratchFolder folder;
  folder.write("pack.json", R"({ "pack": { "id": "t", "format": 1 }, )" + sections + "}");
  return to_string(
      inspect_packs(std::vector{folder.path()}, {.data_folder = CARDTREE_DATA_DIR}).faults);
}

std::string in_card(const std::string& keys) {
  return faults_in(R"("cards": { "c": { "target": "enemy", )" + keys + "} }");
}

std::string in_effect(const std::string& keys) { return in_card(R"("effects": [{)" + keys + "}]"); }

std::string in_trigger(const std::string& keys) {
  return in_card(R"("triggers": [{ "effects": [], )" + keys + "}]");
}

TEST(Slip, ThatWouldSilentlyMeanSomethingElseIsRefused) {
  EXPECT_THAT(in_effect(R"("if": "1 < hp < 3", "then": [])"), HasSubstr("cannot be chained"));
  EXPECT_THAT(in_effect(R"("stop": false)"), HasSubstr("takes only true"));
  EXPECT_THAT(in_effect(R"("random": [])"), HasSubstr("at least one branch"));
  EXPECT_THAT(in_effect(R"("random": [{"weight": -1, "effects": []}])"), HasSubstr("negative"));
  EXPECT_THAT(in_trigger(R"("after": "attack", "limit": 0)"), HasSubstr("must be at least 1"));
  EXPECT_THAT(faults_in(R"("zones": {"z": {"overflow": "z"}})"), HasSubstr("into itself"));
}

TEST(Slip, IsNotSeenInComparisonsThatAreBracketedOrJoined) {
  EXPECT_EQ(in_effect(R"j("if": "(hp < 3) == (block > 0) and 1 < hp or hp < 3", "then": [])j"), "");
}

TEST(Slip, ThatMayBeMeantGetsAWarning) {
  EXPECT_THAT(in_effect(R"("attack": "1 / 0")"), HasSubstr("warning: this always divides by zero"));
  EXPECT_THAT(faults_in(R"("variables": {"hp": {}})"), HasSubstr("warning: this hides the 'hp'"));
  EXPECT_THAT(faults_in(R"("relics": {"r": {"effects": [{"draw": 1}]}})"),
              HasSubstr("warning: a relic is not played"));
}

TEST(Slip, OfAimGetsAWarningUnlessTheEffectSaysWhom) {
  EXPECT_THAT(in_trigger(R"("after": "attack", "if": "source == owner")"),
              HasSubstr("write event.source"));
  EXPECT_EQ(in_trigger(R"("after": "attack", "if": "event.source == owner")"), "");

  const auto loop = [](const std::string& to) {
    return in_effect(R"("for": "enemies", "effects": [{"attack": 3)" + to + "}]");
  };
  EXPECT_THAT(loop(""), HasSubstr("the same target in every round"));
  EXPECT_EQ(loop(R"(, "to": "it")"), "");

  const auto mend = [](const std::string& to) {
    return faults_in(R"("cards": {"c": {"target": "ally", "effects": [{"heal": 3)" + to + "}]}}");
  };
  EXPECT_THAT(mend(""), HasSubstr("nothing goes to its target"));
  EXPECT_EQ(mend(R"(, "to": "target")"), "");

  const auto roar = [](const std::string& more) {
    return faults_in(
        R"("enemies": {"e": {"hp": 1, "moves": {"m": {"effects": [{"apply": "strength")" + more +
        "}]}}}}");
  };
  EXPECT_THAT(roar(""), HasSubstr("gives the buff 'strength' to the move's target"));
  EXPECT_EQ(roar(R"(, "to": "source")"), "");
  EXPECT_EQ(roar(R"(, "stacks": -2)"), "");
}

TEST(Slip, ThatMakesAnAmountNothingGetsAWarning) {
  EXPECT_THAT(in_effect(R"("attack": "2-6")"), HasSubstr("for a range, write random(2, 6)"));
  EXPECT_THAT(in_effect(R"("attack": -5)"), HasSubstr("'amount' is never less than 0"));
  EXPECT_THAT(in_effect(R"("attack": "x")"), HasSubstr(R"(give it "cost": "X")"));
  EXPECT_EQ(in_card(R"("cost": "X", "effects": [{"attack": "x"}, {"attack": "6 - 2"}])"), "");
}

TEST(Slip, OfFormGetsTheRightForm) {
  EXPECT_THAT(in_effect(R"("if": "hp < 3", "effects": [])"), HasSubstr("did you mean 'then'?"));
  EXPECT_THAT(faults_in(R"("cards": {"c": {"target": "all"}})"), HasSubstr(R"("to": "enemies")"));
  EXPECT_THAT(in_effect(R"("discard": 1)"), HasSubstr("hand.sample(1)"));
  EXPECT_THAT(in_effect(R"("exhaust": true)"), HasSubstr(R"(such as "self")"));
  EXPECT_THAT(in_effect(R"("block": 1, "to": "self")"), HasSubstr("write owner"));
  EXPECT_THAT(in_effect(R"("attack": [2, 6])"), HasSubstr("random(2, 6)"));
  EXPECT_THAT(in_effect(R"("attack": "150%")"), HasSubstr("write 1.5"));
  EXPECT_THAT(in_effect(R"("apply": {"weak": 2})"), HasSubstr(R"("stacks": 2)"));
  EXPECT_THAT(in_effect(R"("discard": "hand[0]")"), HasSubstr(".at(0)"));
  EXPECT_THAT(in_effect(R"j("attack": "len(hand)")j"), HasSubstr("hand.count"));
  EXPECT_THAT(in_effect(R"("attack": "hp\u00a0+ 3")"), HasSubstr("non-breaking"));
  EXPECT_THAT(in_trigger(R"("after": "death")"), HasSubstr("did you mean 'die'?"));
}

TEST(Slip, FromAnotherGamesHabitsGetsTheRightWord) {
  EXPECT_THAT(in_effect(R"("attack": 6, "to": "enemy")"), HasSubstr("did you mean 'enemies'?"));
  EXPECT_THAT(in_effect(R"("attack": 6, "times": 3)"), HasSubstr(R"({"repeat")"));
  EXPECT_THAT(in_effect(R"("attack": "hand.length")"), HasSubstr("did you mean 'count'?"));
  EXPECT_THAT(in_effect(R"j("discard": "hand.where(cost == 0)")j"), HasSubstr("'it.cost'"));
  EXPECT_THAT(in_card(R"("description": "x")"), HasSubstr("did you mean 'text'?"));
  EXPECT_THAT(in_card(R"("exhaust": true)"), HasSubstr(R"("keywords": ["exhaust"])"));
  EXPECT_THAT(in_trigger(R"("after": "start_of_turn")"), HasSubstr("did you mean 'turn_start'?"));
}

}  // namespace
}  // namespace cardtree::test
