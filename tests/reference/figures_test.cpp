#include <gtest/gtest.h>

#include <algorithm>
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

// CARDTREE_REFERENCE_BATTLES sets the number of runs too.
TEST(ReferenceRun, MatchesTheIndependentFiguresWithinFourStandardErrors) {
  const std::string pack = CARDTREE_SOURCE_DIR "/tests/reference";
  const char* asked = std::getenv("CARDTREE_REFERENCE_BATTLES");
  const std::string runs = asked != nullptr ? asked : "4000";
  const Finished run = run_cardtree({"sim", "run_01", "--pack", pack, "--runs", runs, "--json"});
  ASSERT_EQ(run.status, 0) << run.err;
  const Json ours = *parse_json(run.out, "sim");
  const Json theirs = (*read_json(pack + "/assets/expected-runs.json"))["runs"]["run_01"];

  const double count = std::stod(runs);
  const double errors = 4 * std::sqrt((1 / count) + (1 / *theirs["n"].real()));
  const auto expect_share = [&](double own, double share, std::string_view what) {
    EXPECT_NEAR(own, share, errors * std::sqrt(share * (1 - share))) << what;
  };
  const auto expect_mean = [&](const Json& own, const Json& figure, std::string_view what) {
    EXPECT_NEAR(own.real().value_or(-1), *figure["mean"].real(), errors * *figure["sd"].real())
        << what;
  };
  expect_share(*ours["win_rate"].real(), *theirs["win_rate"].real(), "wins");
  for (const Json::Member& figure : theirs["figures"].members()) {
    expect_mean(ours["figures"][figure.key]["mean"], figure.value, figure.key);
  }
  expect_mean(ours["turns_mean"], theirs["more_figures"]["turns"], "turns");
  expect_mean(ours["cards_mean"], theirs["more_figures"]["cards"], "cards");
  std::int64_t floor = 0;
  for (const Json& losses : theirs["losses_by_floor"].items()) {
    ++floor;
    double lost = 0;
    for (const Json& end : ours["ends"].items()) {
      lost += end["floor"].integer() == floor ? *end["runs"].real() : 0;
    }
    // No rate is exactly 0, so a floor on which the peer lost no run is given one.
    expect_share(lost / count, std::max(*losses.real(), 1.0) / *theirs["n"].real(),
                 "losses on floor " + std::to_string(floor));
  }
}

INSTANTIATE_TEST_SUITE_P(Each, ReferenceBattle,
                         testing::Values("battle_01", "battle_02", "battle_03", "battle_05",
                                         "battle_06", "battle_07", "battle_09"));

}  // namespace cardtree::test
