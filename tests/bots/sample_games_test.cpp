#include <gtest/gtest.h>

#include <array>
#include <string>

#include "core/sim/simulate.hpp"
#include "tests/support/loading.hpp"

// The duel and the siege are heavy in a debug build, so each bot gets a few battles and little
// training. tests/bench/bots.cpp plays them in full.
namespace cardtree::test {
namespace {

/// The plan, with a policy that `learned` and `search` share.
sim::Plan briefly_trained(const std::string& game, int commands) {
  sim::Monitor monitor;
  const Encounter encounter = must(Encounter::link(load_folder("data/" + game), game));
  return sim::train({.trial = {encounter, {.kind = BotKind::learned, .training = commands}}},
                    monitor);
}

sim::Tally tally_of(sim::Plan plan, BotKind heroes, BotKind enemies) {
  const bool is_searched = heroes == BotKind::search || enemies == BotKind::search;
  plan.trial.bot = {.kind = heroes, .playouts = 40, .enemy_kind = enemies};
  plan.battles = is_searched ? 3 : 8;
  sim::Monitor monitor;
  return sim::simulate(plan, {.end = plan.battles}, 1, monitor);
}

constexpr std::array kThinkingBots{BotKind::greedy, BotKind::learned, BotKind::search};

TEST(SampleDuel, EachBotBeatsRandomPlayFromEitherSeat) {
  const sim::Plan plan = briefly_trained("duel", 50'000);
  for (const BotKind kind : kThinkingBots) {
    const sim::Tally first = tally_of(plan, kind, BotKind::random);
    const sim::Tally second = tally_of(plan, BotKind::random, kind);
    EXPECT_GT(first.wins, first.losses()) << to_string(kind);
    EXPECT_GT(second.losses(), second.wins) << to_string(kind);
  }
}

TEST(SampleSiege, EachBotKeepsMoreHpThanRandomPlay) {
  const sim::Plan plan = briefly_trained("siege", 50'000);
  const double at_random = tally_of(plan, BotKind::random, BotKind::random).hp.mean();
  for (const BotKind kind : kThinkingBots) {
    EXPECT_GT(tally_of(plan, kind, kind).hp.mean(), at_random) << to_string(kind);
  }
}

}  // namespace
}  // namespace cardtree::test
