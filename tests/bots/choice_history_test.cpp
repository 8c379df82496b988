#include "core/bots/choice_history.hpp"

#include <gtest/gtest.h>

#include "tests/net/coop.hpp"

namespace cardtree::test {
namespace {

Battle as_seen(const Battle& battle) {
  return must(Battle::from_seen_state(battle.encounter(), battle.seen_state()));
}

/// Plays a script that ends in a choice, and retraces it from what a client is sent.
std::optional<Battle> retraced(Battle& battle, std::string_view script) {
  bots::ChoiceHistory history{as_seen(battle)};
  for (const Command& command : must(parse_commands(script))) {
    history.add(command, must(battle.apply(command)));
  }
  return history.reconstruct(as_seen(battle));
}

Battle studying(std::uint64_t seed) {
  return must(Battle::start(coop_battle("study"), seed)).battle;
}

TEST(ChoiceHistory, LeadsPastDrawsPeeksAndEarlierAnswersToABattleThatCanAnswer) {
  for (const char* script : {"play fork", "play fetch", "play sift", "play sift; choose 1"}) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
      Battle battle = studying(seed);
      std::optional<Battle> guess = retraced(battle, script);
      ASSERT_TRUE(guess) << script;
      EXPECT_EQ(guess->seen_state(), battle.seen_state()) << script;
      EXPECT_TRUE(guess->apply(must(parse_command("choose 0")))) << script;
    }
  }
}

TEST(ChoiceHistory, GivesNothingForAChoiceThatItsCommandsDoNotLeadTo) {
  Battle battle = studying(0);
  bots::ChoiceHistory history{as_seen(battle)};
  history.add(must(parse_command("play fetch")), {});
  must(battle.apply(must(parse_command("play fork"))));
  EXPECT_FALSE(history.reconstruct(as_seen(battle)));
}

}  // namespace
}  // namespace cardtree::test
