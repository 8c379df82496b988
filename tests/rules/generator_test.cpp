#include "core/base/generator.hpp"

#include <gtest/gtest.h>

#include <array>
#include <map>

#include "tests/support/duel.hpp"

namespace cardtree::test {

TEST(Generator, GivesThePublishedSplitMix64Outputs) {
  Generator generator{1234567};
  EXPECT_EQ(generator.next(), 6457827717110365317U);
  EXPECT_EQ(generator.next(), 3203168211198807973U);
  EXPECT_EQ(generator.next(), 9817491932198370423U);
}

TEST(Generator, DrawsFromTheHighBitsOfThoseOutputs) {
  Generator generator{1234567};
  EXPECT_EQ(generator.below(100), 35U);
  EXPECT_EQ(generator.below(1), 0U);
  EXPECT_EQ(generator.below(100), 17U);
  EXPECT_EQ(generator.below_wide(1000), 423U);
}

TEST(Generator, ShufflesFromTheBack) {
  std::array items{0, 1, 2, 3};
  Generator{1234567}.shuffle(std::span<int>{items});
  EXPECT_EQ(items, (std::array{2, 3, 0, 1}));
}

TEST(Generator, ReachesEveryOrderAboutEquallyOften) {
  Generator generator{7};
  std::map<std::array<int, 3>, int> seen;
  for (int round = 0; round < 6000; ++round) {
    std::array items{0, 1, 2};
    generator.shuffle(std::span<int>{items});
    ++seen[items];
  }
  ASSERT_EQ(seen.size(), 6U);
  for (const auto& [order, times] : seen) {
    EXPECT_NEAR(times, 1000, 120);
  }
}

TEST(Generator, OneMoreEnemyRollLeavesTheShufflesAlone) {
  Duel::Setup setup{.cards = R"("a": {}, "b": {}, "c": {})",
                    .hero = R"("deck": {"a": 3, "b": 3, "c": 3}, "piles": {})"};
  Duel calm{setup};
  setup.enemies = R"({"hp": [5, 50], "moves": {"x": {}, "y": {}}})";
  Duel rolling{setup};
  for (int turn = 0; turn < 6; ++turn) {
    EXPECT_EQ(calm.hero().zone("hand"), rolling.hero().zone("hand"));
    calm.run("end");
    rolling.run("end");
  }
}

}  // namespace cardtree::test
