#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>

#include "tests/support/process.hpp"

#include "cardtree/json.hpp"

namespace cardtree::test {

class ReferenceBattle : public testing::TestWithParam<const char*> {};

// CARDTREE_REFERENCE_BATTLES=1000000 gives the full check.
TEST_P(ReferenceBattle, MatchesTheIndependentFiguresWithinFourStandardErrors) {
  const std::string pack = CARDTREE_SOURCE_DIR "/tests/reference";
  const char* asked = std::getenv("CARDTREE_REFERENCE_BATTLES");
  const std::string battles = asked != nullptr ? asked : "20000";
  const Finished run = run_cardtree(
      {"sim", GetParam(), "--pack", pack, "--bot", "random", "--battles", battles, "--json"});
  ASSERT_EQ(run.status, 0) << run.err;
  const Json ours = *parse_json(run.out, "sim");
  const Json theirs = (*read_json(pack + "/assets/expected.json"))["battles"][GetParam()];

  const double errors = 4 * std::sqrt(1 / std::stod(battles) + 1 / *theirs["n"].real());
  const double wins = *theirs["win_rate"].real();
  EXPECT_NEAR(*ours["win_rate"].real(), wins, errors * std::sqrt(wins * (1 - wins)));
  for (const std::string figure : {"hp", "turns", "cards"}) {
    EXPECT_NEAR(*ours[figure + "_mean"].real(), *theirs[figure + "_mean"].real(),
                errors * *theirs[figure + "_sd"].real())
        << figure;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, ReferenceBattle,
                         testing::Values("battle_01", "battle_02", "battle_03", "battle_05",
                                         "battle_06", "battle_07", "battle_09"));

}  // namespace cardtree::test
