#include "core/sim/int128.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "core/base/generator.hpp"

namespace cardtree::sim {
namespace {

constexpr std::uint64_t kFullWord = std::numeric_limits<std::uint64_t>::max();

TEST(Int128, CarriesAndBorrowsAcrossItsWords) {
  EXPECT_EQ(digits(Int128{kFullWord} + 1), "18446744073709551616");
  EXPECT_EQ(Int128{kFullWord} + 1 - 2, kFullWord - 1);
  EXPECT_EQ(digits(Int128{-1} - kFullWord), "-18446744073709551616");
  EXPECT_EQ(digits(Int128{kFullWord} * (kFullWord / 2)), "170141183460469231704017187605319778305");
  EXPECT_EQ(digits(Int128{-1'000'000'000'000} * 1'000'000'000'000), "-1" + std::string(24, '0'));
  EXPECT_EQ(digits(0), "0");
  EXPECT_EQ(digits(-7), "-7");
}

TEST(Int128, KeepsItsSignInOrderAndAsADouble) {
  const Int128 large = Int128{kFullWord} + 1;
  EXPECT_LT(-large, -1);
  EXPECT_LT(Int128{-1}, 0);
  EXPECT_LT(Int128{kFullWord}, large);
  EXPECT_EQ(static_cast<double>(large * -3), -3 * 0x1p64);
  EXPECT_EQ(static_cast<double>(Int128{-5}), -5);
}

TEST(Int128, DividesWhatItMultipliedTowardsZero) {
  Generator dice{1};
  for (int trial = 0; trial < 1000; ++trial) {
    const std::uint64_t divisor = (dice.next() >> dice.below(64)) | 1U;
    const Int128 quotient = dice.next() >> (1 + dice.below(63));
    const Int128 dividend = (quotient * divisor) + (dice.next() % divisor);
    ASSERT_EQ(dividend / divisor, quotient);
    ASSERT_EQ(-dividend / divisor, -quotient);
  }
  EXPECT_EQ(digits(Int128{kFullWord} * 1000 / 10), "1844674407370955161500");
}

}  // namespace
}  // namespace cardtree::sim
