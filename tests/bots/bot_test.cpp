#include "cardtree/bot.hpp"

#include <gtest/gtest.h>

#include "core/battle/playout.hpp"
#include "core/bots/policies.hpp"
#include "tests/net/coop.hpp"

namespace cardtree::test {
namespace {

class EachBot : public testing::TestWithParam<BotKind> {
 protected:
  static Bot bot(std::uint64_t seed) {
    return {{.kind = GetParam(), .playouts = 16, .training = 500}, seed};
  }
};

TEST_P(EachBot, PlaysAPartyWithChoicesToTheEnd) {
  Battle battle = must(Battle::start(coop_battle("pair"), 1)).battle;
  Bot player = bot(1);
  int choices = 0;
  while (const auto command = player.next(battle)) {
    choices += command->kind == Command::Kind::choose ? 1 : 0;
    ASSERT_TRUE(battle.apply(*command)) << to_string(*command);
  }
  EXPECT_NE(battle.outcome(), Outcome::ongoing);
  EXPECT_GT(choices, 0);
}

TEST_P(EachBot, PlaysFromAClientsView) {
  Battle battle = must(Battle::start(coop_battle("pair"), 2)).battle;
  Bot player = bot(2);
  const auto view = [&] {
    return must(Battle::from_seen_state(battle.encounter(), battle.seen_state()));
  };
  while (const auto command = player.next(view())) {
    ASSERT_TRUE(battle.apply(*command)) << to_string(*command);
  }
  EXPECT_NE(battle.outcome(), Outcome::ongoing);
}

TEST_P(EachBot, PlaysEverySampleBattle) {
  const Content content = load_sample();
  for (const Definition* definition : content.all(Section::battles)) {
    Battle battle =
        must(Battle::start(must(Encounter::link(content, definition->full_id)), 0)).battle;
    Bot player{{.kind = GetParam(), .playouts = 1, .training = 200}, 0};
    while (const auto command = player.next(battle)) {
      ASSERT_TRUE(battle.apply(*command)) << definition->id << ": " << to_string(*command);
    }
    EXPECT_NE(battle.outcome(), Outcome::ongoing) << definition->id;
  }
}

INSTANTIATE_TEST_SUITE_P(Bots, EachBot,
                         testing::Values(BotKind::random, BotKind::greedy, BotKind::learned,
                                         BotKind::search),
                         [](const auto& test) { return std::string{to_string(test.param)}; });

TEST(RandomBot, TakesTheStepsOfAPlayout) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Battle commanded = must(Battle::start(coop_battle("pair"), seed)).battle;
    Battle played_out = commanded;
    Bot bot{{}, seed};
    while (const auto command = bot.next(commanded)) {
      must(commanded.apply(*command));
    }
    Generator policy = bots::dice_for(seed);
    ASSERT_TRUE(play_out(played_out, policy));
    EXPECT_EQ(played_out.hash(), commanded.hash());
  }
}

/// The card that it plays, with an idle card and a jab, against one enemy with these keys.
std::string greedy_play_against(const std::string& enemy) {
  const Json setup = must(
      parse_json(R"({"heroes": [{"hp": 40, "piles": {"hand": ["idle", "jab"]}}], "enemies": [{)" +
                     enemy + "}]}",
                 "setup"));
  const Battle battle =
      must(Battle::start(must(Encounter::link(coop_content(), "", setup)), 0)).battle;
  return Bot({.kind = BotKind::greedy}, 0).decide(battle, 0).card;
}

std::string thorny(int damage) {
  return R"("hp": 60, "triggers": [{"after": "attack", "if": "event.target == owner",
      "effects": [{"to": "event.source", "damage": )" +
         std::to_string(damage) + "}]}]";
}

TEST(GreedyBot, FellsAnEnemyThatWillRiseAgain) {
  EXPECT_EQ(greedy_play_against(R"("id": "post", "hp": 5, "max_hp": 60, "replacements": [
      {"on": "die", "if": "event.target == owner", "effects": [{"revive": 60}]}])"),
            "jab");
}

TEST(GreedyBot, FellsAnEnemyThatLeavesWorseBehind) {
  EXPECT_EQ(greedy_play_against(R"("hp": 5, "triggers": [{"before": "die",
      "if": "event.target == owner", "effects": [{"repeat": 2, "effects": [{"summon": "ogre"}]}]}])"),
            "jab");
}

TEST(GreedyBot, StrikesIntoThornsUnlessThatLosesTheBattle) {
  EXPECT_EQ(greedy_play_against(thorny(9)), "jab");
  EXPECT_EQ(greedy_play_against(thorny(40)), "idle");
}

TEST(ThinkingBots, TakeTheBetterBranchOfAChoice) {
  Battle battle = must(Battle::start(coop_battle("pair"), 0)).battle;
  must(battle.apply(must(parse_command("play fork"))));
  for (const BotKind kind : {BotKind::greedy, BotKind::search}) {
    EXPECT_EQ(to_string(Bot{{.kind = kind, .playouts = 100}, 0}.decide(battle, 0)), "choose 1");
  }
}

}  // namespace
}  // namespace cardtree::test
