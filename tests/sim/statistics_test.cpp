#include "core/sim/statistics.hpp"

#include <gtest/gtest.h>

#include "core/base/generator.hpp"

namespace cardtree::sim {
namespace {

TEST(Proportion, HasWilsonsInterval) {
  const Estimate rate = proportion(81, 263);
  EXPECT_NEAR(rate.low, 0.2553, 1e-4);
  EXPECT_NEAR(rate.high, 0.3662, 1e-4);
}

TEST(Proportion, IsUncertainEvenWhenAllAreAlike) {
  EXPECT_EQ(proportion(0, 20).low, 0);
  EXPECT_NEAR(proportion(0, 20).high, 0.1611, 1e-4);
  EXPECT_EQ(proportion(20, 20).high, 1);
}

TEST(PairedChange, CoversTheTruthNineteenTimesInTwenty) {
  Generator dice{1};
  int covered = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::uint64_t gained = 0;
    std::uint64_t lost = 0;
    for (int pair = 0; pair < 200; ++pair) {
      const std::uint32_t roll = dice.below(100);
      gained += roll < 15 ? 1U : 0U;
      lost += roll >= 95 ? 1U : 0U;
    }
    const Estimate change = paired_change(gained, lost, 200);
    covered += change.low <= 0.10 && 0.10 <= change.high ? 1 : 0;
  }
  EXPECT_NEAR(covered, 1900, 40);
}

TEST(Distribution, GivesMeanSpreadAndPercentiles) {
  Distribution values;
  for (const int value : {2, 4, 4, 4, 5, 5, 7, 9}) {
    values.add(value);
  }
  EXPECT_EQ(values.mean(), 5);
  EXPECT_NEAR(values.deviation(), 2.13809, 1e-5);
  EXPECT_EQ(values.least(), 2);
  EXPECT_EQ(values.percentile(50), 4);
  EXPECT_EQ(values.percentile(95), 9);
}

TEST(Moments, StayExactPastSixtyFourBits) {
  Moments moments;
  for (const std::int64_t value : {-100'000'000'000, -100'000'000'002, -100'000'000'004}) {
    moments.add(value);
  }
  EXPECT_EQ(digits(moments.squares), "30000000001200000000020");
  EXPECT_EQ(moments.mean(3).value, -100'000'000'002);
  EXPECT_EQ(moments.deviation(3), 2);
}

TEST(Distribution, KeepsLargeValuesExactInFewBins) {
  Distribution values;
  for (int step = 0; step < 100'000; ++step) {
    values.add(2'000'000'000 + (step % 2));
  }
  EXPECT_EQ(values.mean(), 2'000'000'000.5);
  EXPECT_NEAR(values.deviation(), 0.5, 1e-5);
  EXPECT_EQ(values.most(), 2'000'000'001);
  EXPECT_EQ(values.histogram().size(), 1U);
}

}  // namespace
}  // namespace cardtree::sim
