#include <gtest/gtest.h>

#include "cardtree/bot.hpp"
#include "core/output/captions.hpp"
#include "core/testing/battery.hpp"
#include "core/testing/shown_numbers.hpp"
#include "tests/shown/generated_pack.hpp"
#include "tests/support/duel.hpp"

namespace cardtree::test {
namespace {

Encounter generated_battle(std::uint64_t seed) {
  return must(Encounter::link(must(load_sections(generated_pack(seed))), "b"));
}

TEST(GeneratedPacks, ShowTheNumbersThatTheyThenUse) {
  int on_cards = 0;
  int on_intents = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Battle battle = must(Battle::start(generated_battle(seed), seed)).battle;
    Bot bot{{.kind = BotKind::random}, seed};
    for (int step = 0; step < 30 && battle.outcome() == Outcome::ongoing; ++step) {
      const Command command = *bot.next(battle);
      const ShownNumbers shown = check_shown_numbers(battle, command);
      ASSERT_TRUE(shown.failures.empty()) << "pack " << seed << ", step " << step << ": "
                                          << to_string(shown.failures.front()) << "\n"
                                          << generated_pack(seed);
      (command.kind == Command::Kind::end ? on_intents : on_cards) += shown.compared;
      must(battle.apply(command, Detail::none));
    }
  }
  EXPECT_GT(on_cards, 500);
  EXPECT_GT(on_intents, 300);
}

TEST(GeneratedPacks, ShowTheSameWhateverTheSecrets) {
  int differing = 0;
  for (const std::uint64_t seed : {1U, 2U, 4U, 5U, 7U, 8U}) {
    const Encounter encounter = generated_battle(seed);
    const Writer writer{encounter.content(), "en"};
    const Battle battle = must(Battle::start(encounter, seed)).battle;
    Battle other = battle;
    other.resample(seed + 100);
    differing += other.hash() != battle.hash() ? 1 : 0;
    EXPECT_EQ(to_string(captions(other, writer)), to_string(captions(battle, writer)));
  }
  EXPECT_EQ(differing, 6);
}

TEST(GeneratedPacks, PassTheRandomBattery) {
  Reloader reloader;
  Coverage coverage;
  for (std::uint64_t seed = 100; seed < 108; ++seed) {
    const auto failure = play_checked(generated_battle(seed), seed, reloader, {}, coverage);
    EXPECT_FALSE(failure) << "pack " << seed << ": " << to_string(failure->errors.front());
  }
}

}  // namespace
}  // namespace cardtree::test
