#include <gtest/gtest.h>

#include <stdexcept>

#include "core/battle/playout.hpp"
#include "core/rules/program.hpp"
#include "tests/support/duel.hpp"

namespace cardtree::test {
namespace {

/// Whether a `fixed` card with these effects is cast on a frozen state, against an enemy with the
/// status `odd`, which has these rules.
bool is_frozen(const std::string& effects, const std::string& rules) {
  const Duel duel{
      {.sections = R"("statuses": {"odd": {)" + rules + "}}",
       .cards = R"("volley": {"target": "enemy", "fixed": true, "effects": )" + effects + "}",
       .hero = R"("deck": {"volley": 1}, "statuses": {"strength": 1})",
       .enemies = R"({"hp": 30, "statuses": {"odd": 1}})"}};
  for (const rules::CardDef& card : duel.battle.encounter().program().cards) {
    if (card.fixed) {
      return card.body.needs_freezing;
    }
  }
  throw std::logic_error{"the card was not linked"};
}

}  // namespace

TEST(FixedCast, IsFrozenOnlyIfItMayChangeWhatItsAmountsRead) {
  const std::string twice = R"([{"repeat": 2, "effects": [{"attack": 3}]}])";
  const std::string saps =
      R"("triggers": [{"after": "hp_loss", "effects": [{"remove": "strength", "to": "event.source"}]}])";
  EXPECT_FALSE(is_frozen(twice, ""));
  EXPECT_FALSE(is_frozen(twice, R"("triggers": [{"after": "attack", "effects": [{"block": 1}]}])"));
  EXPECT_FALSE(is_frozen(R"([{"attack": 3}])", saps));
  EXPECT_TRUE(is_frozen(twice, saps));
  EXPECT_TRUE(is_frozen(R"([{"block": 3}, {"attack": "block"}])", ""));
  EXPECT_TRUE(is_frozen(twice, R"("modifiers": [{"on": "attack", "add": "owner.hp"}])"));
}

TEST(Pause, KeepsNothingOfWhatFollowsTheChoice) {
  Duel duel{{.effects = R"([{"ask": true}, {"attack": 5}])",
             .sections = R"("actions": {"ask": {"effects": [{"choose_one": [
               {"label": "a", "effects": []}, {"label": "b", "effects": []}]}]}})"}};
  duel.run("play try 0");
  ASSERT_NE(duel.battle.choice(), nullptr);
  EXPECT_EQ(duel.battle.outcome(), Outcome::ongoing);
  EXPECT_EQ(duel.enemy().hp, 30);
  EXPECT_EQ(duel.shape("cast"), "cast(ask)");
  duel.run("choose 1");
  EXPECT_EQ(duel.enemy().hp, 25);
}

TEST(Pause, ComesBeforeAFaultThatFollowsTheChoice) {
  Duel duel{{.effects = R"([{"ask": true}, {"attack": "5 / block"}])",
             .sections = R"("actions": {"ask": {"effects": [{"choose_one": [
               {"label": "a", "effects": []}, {"label": "b", "effects": [{"block": 1}]}]}]}})"}};
  duel.run("play try 0");
  EXPECT_NE(duel.refusal("choose 0").find("division by zero"), std::string::npos);
  duel.run("choose 1");
  EXPECT_EQ(duel.enemy().hp, 25);
}

TEST(Playout, ThatAnswersTheStartAtOnceEndsAsOneThatWaited) {
  const Duel duel{{.effects = R"([{"attack": 3}])",
                   .hero = R"("triggers": [{"after": "battle_start", "effects": [{"choose_one": [
                     {"label": "a", "effects": [{"lose_hp": 2}]}, {"label": "b", "effects": []}]}]}])"}};
  Battle waited = duel.battle;
  Battle at_once = duel.battle;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Generator policy{seed};
    Generator same{seed};
    ASSERT_TRUE(restart(waited, seed));
    EXPECT_EQ(waited.hash(), Battle::start(waited.encounter(), seed)->battle.hash());
    ASSERT_NE(waited.choice(), nullptr);
    ASSERT_TRUE(play_out(waited, policy) && play_anew(at_once, seed, same));
    EXPECT_EQ(at_once.hash(), waited.hash());
  }
}

}  // namespace cardtree::test
