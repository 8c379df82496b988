#include <gtest/gtest.h>

#include <set>

#include "cardtree/bot.hpp"
#include "core/battle/playout.hpp"
#include "tests/net/coop.hpp"

namespace cardtree::test {
namespace {

Battle veiled(std::uint64_t seed, std::string_view script = "") {
  Battle battle = must(Battle::start(coop_battle("veiled"), seed)).battle;
  for (const Command& command : must(parse_commands(script))) {
    must(battle.apply(command));
  }
  return battle;
}

/// All that a player, or a bot in the player's place, can get from a battle.
std::string all_that_shows(const Battle& battle) {
  std::string shown = to_string(battle.seen_state()) + battle.seen_hash();
  const Snapshot snapshot = battle.snapshot();
  for (const CardId card : snapshot.heroes[0].zone("draw_pile")) {
    shown += " " + std::to_string(static_cast<int>(card));
  }
  for (const Command& command : battle.legal_commands(0)) {
    shown += "\n" + to_string(command);
    if (command.copy) {
      for (const Preview::Number& number : battle.preview(*command.copy, command.target).numbers) {
        shown += " " + std::to_string(number.value) + "x" + std::to_string(number.times);
      }
    }
  }
  for (const BotKind kind : {BotKind::random, BotKind::greedy, BotKind::learned, BotKind::search}) {
    for (const std::uint64_t seed : {1U, 2U, 3U}) {
      shown += "\n" + to_string(Bot{{.kind = kind, .playouts = 30, .training = 300}, seed}.decide(
                          battle, 0));
    }
  }
  return shown;
}

TEST(Secrets, TheOrderOfTheDrawPileShowsInNoViewPreviewOrBot) {
  for (const char* script : {"", "play fork", "play fetch", "play fork; choose 1; play jab"}) {
    const std::string first = all_that_shows(veiled(0, script));
    for (std::uint64_t seed = 1; seed < 6; ++seed) {
      EXPECT_EQ(all_that_shows(veiled(seed, script)), first) << script;
    }
  }
}

TEST(Secrets, ThoseBattlesDoDiffer) {
  std::set<int> enemy_hp;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    enemy_hp.insert(veiled(seed, "play hunch").snapshot().enemies[0].hp);
  }
  EXPECT_GT(enemy_hp.size(), 1U);
}

TEST(Secrets, AThousandPlaysOnCopiesLeaveTheOriginalUnchanged) {
  const Battle original = must(Battle::start(coop_battle("pair"), 3)).battle;
  const Json before = original.state();
  Generator policy{1};
  Battle copy = original;
  for (int play = 0; play < 1000; ++play) {
    copy = original;
    copy.resample(policy.next());
    ASSERT_TRUE(copy.apply(random_command(copy, 0, policy), Detail::none));
  }
  static_cast<void>(Bot{{.kind = BotKind::search, .playouts = 50}, 0}.decide(original, 0));
  EXPECT_NE(copy.state(), before);
  EXPECT_EQ(original.state(), before);
}

}  // namespace
}  // namespace cardtree::test
