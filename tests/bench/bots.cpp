#include <fmt/core.h>

#include <ctime>
#include <string>
#include <vector>

#include "core/bots/policy.hpp"
#include "core/sim/simulate.hpp"
#include "tests/support/instructions.hpp"
#include "tests/support/loading.hpp"

// How well each bot plays, and at what cost. All bots play the same seeds, on one thread.
namespace cardtree::sim {
namespace {

constexpr const char* kReferencePack = CARDTREE_SOURCE_DIR "/tests/reference";

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct Played {
  Tally tally;
  double milliseconds_each = 0;
};

Played played_by(Trial trial, BotKind kind, std::uint64_t battles) {
  trial.bot.kind = kind;
  Monitor monitor;
  const double start = cpu_seconds();
  Tally tally = simulate({.trial = trial, .battles = battles}, {.end = battles}, 1, monitor);
  return {.tally = std::move(tally),
          .milliseconds_each = 1000 * (cpu_seconds() - start) / static_cast<double>(battles)};
}

/// "13.04 ±0.04", and the win rate if it is under 99%.
std::string cell_of(const Tally& tally) {
  const Estimate hp = tally.hp.moments().mean(tally.battles);
  const double wins = 100 * ratio(tally.wins, tally.battles);
  return fmt::format("{:.1f} ±{:.1f}{}", hp.value, hp.high - hp.value,
                     wins < 99 ? fmt::format(" ({:.0f}%)", wins) : "");
}

Trial trained_on(const Content& content, std::string_view battle) {
  Monitor monitor;
  const Trial trial{.encounter = test::must(Encounter::link(content, battle)),
                    .bot = {.kind = BotKind::learned}};
  return train({.trial = trial}, monitor).trial;
}

/// The count for the longer simulation less that for the shorter, which leaves out the start-up.
double instructions_for(const std::string& battle, const std::vector<std::string>& bot) {
  const auto count = [&](const char* battles) {
    std::vector<std::string> words{CARDTREE_PROGRAM, "sim", battle,      "--pack", kReferencePack,
                                   "--threads",      "1",   "--battles", battles};
    words.insert(words.end(), bot.begin(), bot.end());
    return test::instructions(words);
  };
  return count("600") - count("100");
}

double learned_over_random(const std::string& battle, const Trial& trial) {
  const test::ScratchFolder folder;
  const std::string policy = folder.write("policy", to_string(bots::to_json(*trial.policy)));
  return instructions_for(battle, {"--bot", "learned", "--policy", policy}) /
         instructions_for(battle, {"--bot", "random"});
}

void measure_reference_battles() {
  const Content content = test::load_folder(kReferencePack);
  fmt::print(
      "| Battle | random | greedy | learned | search | Training, s | learned ÷ random, "
      "instructions | search, ms a battle |\n");
  for (const Definition* battle : content.all(Section::battles)) {
    const double start = cpu_seconds();
    const Trial trial = trained_on(content, battle->full_id);
    const double training = cpu_seconds() - start;
    const bool is_solved = battle->id == "battle_01" || battle->id == "battle_02";
    const Played search = played_by(trial, BotKind::search, is_solved ? 4000 : 300);
    fmt::print("| `{}` | {} | {} | {} | {} | {:.1f} | {:.2f} | {:.1f} |\n", battle->id,
               cell_of(played_by(trial, BotKind::random, 10'000).tally),
               cell_of(played_by(trial, BotKind::greedy, 1000).tally),
               cell_of(played_by(trial, BotKind::learned, 10'000).tally), cell_of(search.tally),
               training, learned_over_random(battle->id, trial), search.milliseconds_each);
  }
}

void measure_reference_run() {
  const double start = cpu_seconds();
  const Trial trial = trained_on(test::load_folder(kReferencePack), "run_01");
  const double training = cpu_seconds() - start;
  const Played search = played_by(trial, BotKind::search, 100);
  fmt::print("| `run_01` | {} | {} | {} | {} | {:.1f} | {:.2f} | {:.1f} |\n",
             cell_of(played_by(trial, BotKind::random, 2000).tally),
             cell_of(played_by(trial, BotKind::greedy, 100).tally),
             cell_of(played_by(trial, BotKind::learned, 2000).tally), cell_of(search.tally),
             training, learned_over_random("run_01", trial), search.milliseconds_each);
}

/// The win rate of each bot against random play: from both seats of the duel, and in the siege.
void measure_sample_games() {
  const Trial duel = trained_on(test::load_folder("data/duel"), "duel");
  const Trial siege = trained_on(test::load_folder("data/siege"), "siege");
  fmt::print("\n| Bot | Duel, first | Duel, second | Siege |\n");
  for (const auto& [kind, battles] : {std::pair{BotKind::random, 500U},
                                      {BotKind::greedy, 100U},
                                      {BotKind::learned, 500U},
                                      {BotKind::search, 20U}}) {
    Trial first = duel;
    first.bot.enemy_kind = BotKind::random;
    Trial second = duel;
    second.bot.enemy_kind = kind;
    fmt::print("| `{}` | {:.0f}% | {:.0f}% | {:.0f}% |\n", to_string(kind),
               100 * ratio(played_by(first, kind, battles).tally.wins, battles),
               100 * ratio(played_by(second, BotKind::random, battles).tally.losses(), battles),
               100 * ratio(played_by(siege, kind, battles).tally.wins, battles));
  }
}

}  // namespace
}  // namespace cardtree::sim

int main() {
  cardtree::sim::measure_reference_battles();
  cardtree::sim::measure_reference_run();
  cardtree::sim::measure_sample_games();
}
